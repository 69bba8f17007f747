// What the emulator needs of an ELF code object, linked or not: its image in
// memory, and each kernel's descriptor, entry point and parameters.

#ifndef LANEFUZZ_EXEC_AMDGPU_CODEOBJECT_H
#define LANEFUZZ_EXEC_AMDGPU_CODEOBJECT_H

#include "exec/amdgpu/Image.h"
#include "exec/amdgpu/Metadata.h"
#include "launch/Target.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"

namespace lanefuzz::gcn {

struct Kernel {
  KernelMetadata metadata;
  llvm::amdhsa::kernel_descriptor_t descriptor;
  /// Where its instructions lie in the image.
  uint64_t entry = 0;
  uint64_t size = 0;
  /// It runs only with XNACK on.
  bool needsXnack = false;
};

struct CodeObject {
  std::unique_ptr<llvm::MemoryBuffer> file;
  Image image;
  /// In the order of the metadata.
  std::vector<Kernel> kernels;
  /// For each dword of the image, whether it is in a function that is no
  /// kernel.
  llvm::BitVector isInCallee;
};

llvm::Expected<CodeObject> readCodeObject(const Target &target,
                                          llvm::StringRef bytes);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_CODEOBJECT_H
