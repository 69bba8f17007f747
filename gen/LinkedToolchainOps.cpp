// What the conversions of the linked MLIR do not lower.

#include "gen/SupportedOps.h"

#include "ir/OpTable.h"

#include "mlir/AsmParser/AsmParser.h"

using namespace llvm;

namespace lanefuzz {

namespace {

struct MissingLowering {
  const Backend &backend;
  /// An operation with all its rows, or one row.
  StringRef name;
  /// Types and attributes. If there are none, no form of it is lowered.
  SmallVector<StringRef, 4> parts;
};

} // namespace

/// `part` is one of the row's attributes, or a type.
static bool hasPart(const OpRow &row, StringRef part, const Target &target) {
  if (is_contained(
          map_range(row.immediates, std::mem_fn(&Immediate::attribute)), part))
    return true;
  static mlir::MLIRContext builtinOnly(mlir::MLIRContext::Threading::DISABLED);
  mlir::Type type = mlir::parseType(part, &builtinOnly);
  return row.hasTypes(target, type, type);
}

static SupportedOps collect(const Target &target) {
  const MissingLowering missingLowerings[] = {
      {amdgpuBackend, "gpu.rotate"},
      {amdgpuBackend, "gpu.subgroup_id"},
      {amdgpuBackend, "gpu.subgroup_reduce", {"i64", "f64", "vector<2xi32>"}},
      {nvptxBackend, "gpu.rotate"},
      {nvptxBackend, "gpu.shuffle", {"i8", "i16", "f16", "bf16"}},
      {nvptxBackend, "gpu.subgroup_broadcast"},
      {nvptxBackend, "gpu.subgroup_id"},
      {nvptxBackend, "gpu.subgroup_reduce", {"i64", "f64", "vector<2xi32>"}},
      {nvptxBackend, "gpu.subgroup_size"},
      {spirvBackend, "gpu.subgroup_broadcast"},
      {spirvBackend,
       "gpu.subgroup_reduce",
       {"cluster_stride", "uniform", "vector<2xi16>", "vector<2xi32>",
        "vector<4xi8>"}},
      {spirvBackend, "gpu.subgroup_reduce and"},
      {spirvBackend, "gpu.subgroup_reduce or"},
      {spirvBackend, "gpu.subgroup_reduce xor"}};
  SupportedOps supported;
  for (const MissingLowering &missing : missingLowerings)
    for (const OpRow &row : rowsOf(missing.name.split(' ').first)) {
      if (missing.backend != target.backend() || !row.runsOn(target) ||
          (missing.name != row.opName && missing.name != row.name()))
        continue;
      if (missing.parts.empty())
        supported.lacking.insert(row.name());
      for (StringRef part : missing.parts)
        if (hasPart(row, part, target))
          supported.lacking.insert((row.name() + " : " + part).str());
    }
  return supported;
}

const SupportedOps &linkedOps(const Target &target) {
  static std::map<const Backend *, SupportedOps> known;
  auto [entry, isNew] = known.try_emplace(&target.backend());
  if (isNew)
    entry->second = collect(target);
  return entry->second;
}

} // namespace lanefuzz
