// What the emulator needs of an unlinked ELF code object: the code, and each
// kernel's descriptor, entry point and parameters.

#ifndef LANEFUZZ_EXEC_AMDGPU_CODEOBJECT_H
#define LANEFUZZ_EXEC_AMDGPU_CODEOBJECT_H

#include "exec/amdgpu/Metadata.h"
#include "launch/Target.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"

#include <set>

namespace lanefuzz::gcn {

struct Kernel {
  KernelMetadata metadata;
  llvm::amdhsa::kernel_descriptor_t descriptor;
  /// Where its instructions lie in the code.
  uint64_t entry = 0;
  uint64_t size = 0;
  /// If not empty, a symbol that it refers to and that the object lacks.
  std::string undefinedSymbol;
};

struct CodeObject {
  /// The .text section.
  std::vector<uint8_t> code;
  /// The offsets in the code that a linker would patch.
  std::set<uint64_t> relocations;
  llvm::StringMap<Kernel> kernels;

  bool isRelocated(uint64_t offset, unsigned size) const {
    auto next = relocations.lower_bound(offset);
    return next != relocations.end() && *next < offset + size;
  }
};

llvm::Expected<CodeObject> readCodeObject(const Target &target,
                                          llvm::StringRef bytes);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_CODEOBJECT_H
