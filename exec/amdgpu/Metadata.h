// The MessagePack note of a code object, which lays out the kernels' arguments.

#ifndef LANEFUZZ_EXEC_AMDGPU_METADATA_H
#define LANEFUZZ_EXEC_AMDGPU_METADATA_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz::gcn {

struct Parameter {
  /// Such as global_buffer, by_value or hidden_group_size_x.
  std::string kind;
  uint32_t offset = 0;
  uint32_t size = 0;

  bool isHidden() const { return kind.starts_with("hidden_"); }
};

struct KernelMetadata {
  std::string name;
  std::string descriptorSymbol;
  uint32_t maxThreads = 0;
  uint32_t waveSize = 0;
  /// Along x, y and z. Empty if any size will do.
  std::vector<uint32_t> requiredThreads;
  std::vector<Parameter> parameters;
};

struct Metadata {
  /// Such as amdgcn-amd-amdhsa--gfx942:xnack-.
  std::string target;
  std::vector<KernelMetadata> kernels;
};

llvm::Expected<Metadata> readMetadata(llvm::StringRef note);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_METADATA_H
