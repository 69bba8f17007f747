// Copies a backward slice of one case into another.

#ifndef LANEFUZZ_MUTATORS_COPYSLICE_H
#define LANEFUZZ_MUTATORS_COPYSLICE_H

#include "mutators/CaseEditor.h"

namespace lanefuzz {

/// Puts `root`, a result of a convertible type in the outermost block of
/// `donor`, in the place of an operand. About `size` of the operations that
/// lead to it are copied too. Their inputs are the old operand and other values
/// of the edited case.
bool copySlice(CaseEditor &editor, const Case &donor, mlir::Value root,
               unsigned size);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_COPYSLICE_H
