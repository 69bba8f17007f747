// The emulator of each backend.

#include "oracle/Emulators.h"

#include "exec/amdgpu/Emulator.h"

namespace lanefuzz {

llvm::Expected<std::unique_ptr<Executor>>
createEmulator(const Target &target, llvm::StringRef binary) {
  return gcn::createEmulator(target, binary);
}

} // namespace lanefuzz
