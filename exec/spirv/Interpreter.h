// Runs the compute shaders of a SPIR-V module without a Vulkan driver.

#ifndef LANEFUZZ_EXEC_SPIRV_INTERPRETER_H
#define LANEFUZZ_EXEC_SPIRV_INTERPRETER_H

#include "launch/Launch.h"
#include "launch/Target.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace lanefuzz::spvm {

/// `binary` is a little-endian module for Vulkan. Its bytes are copied. Fails
/// if it is malformed, but does not validate it. Argument n of a launch, scalar
/// or not, is the buffer with descriptor set 0 and binding n. Push constants
/// are the last argument.
llvm::Expected<std::unique_ptr<Executor>>
createInterpreter(const Target &target, llvm::StringRef binary);

struct InstructionCoverage {
  unsigned known, total;
};

/// Of the instructions that a compute shader can execute, GLSL.std.450's too.
InstructionCoverage instructionCoverage();

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_INTERPRETER_H
