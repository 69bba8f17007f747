// What a toolchain can compile, out of the table of operations. The generator
// uses nothing else.

#ifndef LANEFUZZ_GEN_SUPPORTEDOPS_H
#define LANEFUZZ_GEN_SUPPORTEDOPS_H

#include "ir/Case.h"
#include "ir/OpRow.h"

#include <set>

namespace lanefuzz {

/// For one target and one selector. By default nothing is lacking.
struct SupportedOps {
  /// Rows by their name, and parts of a row as `formOf` spells them.
  std::set<std::string, std::less<>> lacking;

  bool has(const OpRow &row) const;
  bool has(const OpRow &row, mlir::Type t) const;
  bool has(const OpRow &row, llvm::ArrayRef<int64_t> immediates) const;
  /// Whether enough is left to write programs from. The generator needs that.
  bool suffices(const Target &target) const;
  bool covers(const Case &program) const;

  static std::string formOf(const OpRow &row, mlir::Type t);
  /// The row with any but the default value of an attribute.
  static std::string formOf(const OpRow &row, const Immediate &immediate);

private:
  /// Printing a form is slow, and few operations lack any.
  bool hasAllOf(const OpRow &row) const;
};

/// What a probe finds of the linked toolchain, apart from its crashes. It is
/// hard-coded so that generating needs no probe, and a test compares it with
/// the probe.
const SupportedOps &linkedOps(const Target &target);

/// Whether `gpu.subgroup_reduce` is left to NVIDIA's `redux`. MLIR makes one
/// only of a uniform reduction of the whole warp's i32, and not of every kind.
bool reducesByRedux(const Pipeline &pipeline);
bool hasRedux(const OpRow &reduction);

/// Whether the case's pipeline can lower each of its reductions. The case must
/// be supported.
bool lowersReductions(const Case &program);

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_SUPPORTEDOPS_H
