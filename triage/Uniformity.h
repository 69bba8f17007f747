// Which values of a case a compiler can tell to be the same in all lanes.

#ifndef LANEFUZZ_TRIAGE_UNIFORMITY_H
#define LANEFUZZ_TRIAGE_UNIFORMITY_H

#include "ir/Case.h"

namespace lanefuzz {

/// An estimate that serves to tell cases apart. No verdict rests on it.
class Uniformity {
public:
  explicit Uniformity(const Case &program);

  /// Among the lanes that compute it together.
  bool isUniform(mlir::Value value) const { return !varying.contains(value); }
  /// Whether lanes can diverge at a branch or a loop.
  bool diverges(mlir::Operation *construct) const;
  /// Whether they can at one around `op`.
  bool isUnderDivergence(mlir::Operation *op) const;

private:
  void visit(mlir::Operation *op, const Target &target);
  void follow(mlir::ValueRange values);

  llvm::DenseSet<mlir::Value> varying;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_UNIFORMITY_H
