// What a toolchain cannot compile, of all that the table claims. The generator
// keeps clear of it.

#ifndef LANEFUZZ_GEN_REPERTOIRE_H
#define LANEFUZZ_GEN_REPERTOIRE_H

#include "ir/Case.h"
#include "ir/OpRow.h"

#include <set>

namespace lanefuzz {

/// For one target and one selector. By default nothing is lacking.
struct Repertoire {
  /// Rows by their name, and single types of a row as `formOf` spells them.
  std::set<std::string> lacking;

  bool has(const OpRow &row) const { return !lacking.contains(row.name()); }
  bool has(const OpRow &row, mlir::Type t) const;
  /// Whether enough is left to write programs from. The generator needs that.
  bool suffices(const Target &target) const;
  bool covers(const Case &program) const;

  static std::string formOf(const OpRow &row, mlir::Type t);
};

/// Whether `gpu.subgroup_reduce` is left to NVIDIA's `redux`. MLIR makes one
/// only of a uniform reduction of the whole warp's i32, and not of every kind.
bool reducesByRedux(const Pipeline &pipeline);
bool hasRedux(const OpRow &reduction);

/// Whether the case's pipeline can lower each of its reductions. The case must
/// be supported.
bool lowersReductions(const Case &program);

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_REPERTOIRE_H
