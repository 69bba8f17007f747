// Reductions of floats across lanes, whose order is not specified.

#ifndef LANEFUZZ_EXEC_REFERENCE_CORE_FLOATLANES_H
#define LANEFUZZ_EXEC_REFERENCE_CORE_FLOATLANES_H

#include "exec/reference/core/Lanes.h"

#include "llvm/ADT/APFloat.h"

namespace lanefuzz {

/// `kind` has "add", "sub", "min" or "max" in it. The result is specified only
/// if every order gives it: for normal numbers and +0, which in a sum must be
/// whole and small enough for each partial sum to be exact.
Lane reduceFloats(llvm::StringRef kind, const llvm::fltSemantics &format,
                  const Lane *values, const LaneSet &lanes);

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_CORE_FLOATLANES_H
