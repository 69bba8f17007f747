// The emulator of each backend.

#include "oracle/Emulators.h"

#include "exec/amdgpu/Emulator.h"
#include "exec/ptx/Interpreter.h"
#include "exec/spirv/Interpreter.h"

namespace lanefuzz {

llvm::Expected<std::unique_ptr<Executor>>
createEmulator(const Target &target, llvm::StringRef binary) {
  if (target.backend() == nvptxBackend)
    return ptx::createInterpreter(target, binary);
  if (target.backend() == spirvBackend)
    return spvm::createInterpreter(target, binary);
  return gcn::createEmulator(target, binary);
}

} // namespace lanefuzz
