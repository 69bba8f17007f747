// Cases that hold chosen forms of one row and nothing else, for probing a
// toolchain and for sweeps.

#ifndef LANEFUZZ_GEN_SINGLEOPCASE_H
#define LANEFUZZ_GEN_SINGLEOPCASE_H

#include "ir/Case.h"
#include "ir/OpRow.h"

namespace lanefuzz {

struct OpForm {
  llvm::SmallVector<int64_t> immediates;
  /// For a row that reads a lane: the constant that leads to that lane.
  unsigned offset = 1;
};

/// The usual or least immediates.
OpForm defaultForm(const OpRow &row);

/// The pairs of T and U that a row has on a target, among the types that the
/// generator uses; a pair with i32 comes first. The row must be generic.
std::vector<std::pair<mlir::Type, mlir::Type>>
typesOfRow(const OpRow &row, const Target &target, mlir::MLIRContext &context);

/// Whether a case of the row is defined with some lanes off.
bool allowsLanesOff(const OpRow &row, const Target &target);

/// Each form takes the same inputs, and gives its own results. With `lanesOff`
/// they run under a branch that some lanes do not take.
Case makeSingleOpCase(const OpRow &row, std::pair<mlir::Type, mlir::Type> types,
                      llvm::ArrayRef<OpForm> forms, bool lanesOff,
                      const Config &config);

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_SINGLEOPCASE_H
