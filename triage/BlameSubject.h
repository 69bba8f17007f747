// What blame by experiment needs to know of a failure, whatever its case is.

#ifndef LANEFUZZ_TRIAGE_BLAMESUBJECT_H
#define LANEFUZZ_TRIAGE_BLAMESUBJECT_H

#include "triage/Blame.h"

namespace lanefuzz {

struct BlameSubject {
  Pipeline pipeline;
  const Outcome &outcome;
  /// Judges the case in another pipeline.
  std::function<llvm::Expected<Outcome>(const Pipeline &)> judge;
  /// What the toolchain compiles, and its kind.
  std::string input;
  IrKind from;
  /// Whether no conversion of MLIR can be at fault.
  bool restsOnIntrinsics;
};

llvm::Expected<Blame> findBlame(const BlameSubject &subject,
                                Toolchain &toolchain);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAMESUBJECT_H
