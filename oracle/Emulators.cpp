// The emulator of each backend.

#include "oracle/Emulators.h"

#include "exec/amdgpu/Emulator.h"
#include "exec/ptx/Interpreter.h"

namespace lanefuzz {

llvm::Expected<std::unique_ptr<Executor>>
createEmulator(const Target &target, llvm::StringRef binary) {
  if (target.backend == Backend::Nvptx)
    return ptx::createInterpreter(target, binary);
  return gcn::createEmulator(target, binary);
}

} // namespace lanefuzz
