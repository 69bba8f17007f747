// What a case has that compilers tend to trip over, said without its spelling.
// The reducer must not add any, and a signature names those that are left.

#ifndef LANEFUZZ_TRIAGE_CASETRAITS_H
#define LANEFUZZ_TRIAGE_CASETRAITS_H

#include "ir/Case.h"
#include "ir/OpRow.h"

namespace lanefuzz {

/// One name for the spellings and close variants of an operation, such as "dpp"
/// for `amdgpu.dpp`, `rocdl.update.dpp` and `llvm.amdgcn.mov.dpp`.
std::string familyOf(llvm::StringRef opName);
inline std::string familyOf(const OpRow &row) { return familyOf(row.opName); }

class Uniformity;

/// Whether a cross-lane operation moves what is the same in all lanes.
bool movesUniformValue(mlir::Operation *op, const OpRow &row,
                       const Uniformity &uniformity);
/// Whether such a value leaves a branch or a loop that diverges.
bool mergesUniformValue(mlir::Operation *construct,
                        const Uniformity &uniformity);

struct CaseTraits {
  /// Whether the functions above hold for any operation.
  bool uniformSource = false, uniformMerge = false;
  /// The distance to a source lane is a whole wave or more.
  bool farOffset = false;

  bool isWithin(const CaseTraits &other) const {
    return uniformSource <= other.uniformSource &&
           uniformMerge <= other.uniformMerge && farOffset <= other.farOffset;
  }
};

/// The case must be supported.
CaseTraits traitsOf(const Case &program);

/// The operation that a reduced case is about: a cross-lane one if it has any,
/// and of several the least plain. Null if it has only control flow and memory.
mlir::Operation *subjectOf(const Case &program);

bool hasControlFlow(const Case &program);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_CASETRAITS_H
