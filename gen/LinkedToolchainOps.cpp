// What the conversions of the linked MLIR do not lower.

#include "gen/SupportedOps.h"

#include "ir/OpTable.h"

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

static SupportedOps collect(const Backend &backend) {
  const MissingLowering missingLowerings[] = {
      {amdgpuBackend, "gpu.rotate"},
      {nvptxBackend, "gpu.rotate"},
      {nvptxBackend, "gpu.shuffle", {"i8", "i16", "f16", "bf16"}},
      {nvptxBackend, "gpu.subgroup_broadcast"},
      {spirvBackend, "gpu.subgroup_broadcast"},
      {spirvBackend, "gpu.subgroup_reduce", {"cluster_stride", "uniform"}},
      {spirvBackend, "gpu.subgroup_reduce and"},
      {spirvBackend, "gpu.subgroup_reduce or"},
      {spirvBackend, "gpu.subgroup_reduce xor"}};
  SupportedOps supported;
  for (const MissingLowering &missing : missingLowerings)
    for (const OpRow &row : rowsOf(missing.name.split(' ').first)) {
      if (missing.backend != backend ||
          (missing.name != row.opName && missing.name != row.name()))
        continue;
      if (missing.parts.empty())
        supported.lacking.insert(row.name());
      for (StringRef part : missing.parts)
        supported.lacking.insert((row.name() + " : " + part).str());
    }
  return supported;
}

const SupportedOps &linkedOps(const Target &target) {
  static std::map<const Backend *, SupportedOps> known;
  auto [entry, isNew] = known.try_emplace(&target.backend());
  if (isNew)
    entry->second = collect(target.backend());
  return entry->second;
}

} // namespace lanefuzz
