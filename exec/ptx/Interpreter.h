// Runs the kernels of a PTX module without a GPU.

#ifndef LANEFUZZ_EXEC_PTX_INTERPRETER_H
#define LANEFUZZ_EXEC_PTX_INTERPRETER_H

#include "launch/Launch.h"
#include "launch/Target.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace lanefuzz::ptx {

/// `text` is PTX for 64-bit addresses. No reference to it is
/// kept. Fails if it is malformed or for a later generation than `target`.
llvm::Expected<std::unique_ptr<Executor>>
createInterpreter(const Target &target, llvm::StringRef text);

/// The earliest target that runs the module's `.target`.
llvm::Expected<const Target *> targetOfPtx(llvm::StringRef text);

struct InstructionCoverage {
  unsigned known, total;
};

/// Counts the instruction names of the PTX ISA, and those of which the
/// interpreter knows at least one form.
InstructionCoverage instructionCoverage();

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_INTERPRETER_H
