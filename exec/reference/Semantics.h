// The meaning of an operation is one function, which takes one step for the
// active lanes of one wave.

#ifndef LANEFUZZ_EXEC_REFERENCE_SEMANTICS_H
#define LANEFUZZ_EXEC_REFERENCE_SEMANTICS_H

#include "exec/reference/Lane.h"
#include "exec/reference/LaneSet.h"
#include "launch/Target.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

/// An operation on vectors takes a step for each element.
struct Step {
  mlir::Operation *op;
  const Target &target;
  const LaneSet &active;
  /// The thread that is lane 0 of this wave.
  unsigned firstThread;
  unsigned element;

  /// Each operand and each result, indexed by lane. A step writes the active
  /// lanes alone.
  llvm::SmallVector<const Lane *, 4> in;
  llvm::SmallVector<Lane *, 2> out;

  /// Set by a step whose behaviour is undefined, such as "divides by zero".
  llvm::StringRef undefined;
};

using Meaning = void (*)(Step &);
/// By the name of the operation.
using Meanings = llvm::StringMap<Meaning>;

void addArithMeanings(Meanings &meanings);
void addAmdMeanings(Meanings &meanings);
void addGpuMeanings(Meanings &meanings);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_SEMANTICS_H
