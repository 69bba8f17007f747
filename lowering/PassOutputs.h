// Gets the LLVM IR after each pass of `opt` and `llc`.

#ifndef LANEFUZZ_LOWERING_PASSOUTPUTS_H
#define LANEFUZZ_LOWERING_PASSOUTPUTS_H

#include "lowering/Toolchain.h"

namespace lanefuzz {

struct PassOutput {
  /// Such as "llc" and "structurizecfg". Without a pass it is the tool's
  /// output.
  std::string tool, pass;
  /// The whole module, as the toolchain prints it.
  std::string text;
};

/// Runs the request's steps on LLVM IR, each once, and has the tools print. A
/// pass that changes nothing is left out, and so is all that follows a failure.
llvm::Expected<std::vector<PassOutput>> outputsOfPasses(Toolchain &toolchain,
                                                        CompileRequest request);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_PASSOUTPUTS_H
