// Where a campaign's programs come from.

#ifndef LANEFUZZ_CAMPAIGN_SOURCE_H
#define LANEFUZZ_CAMPAIGN_SOURCE_H

#include "ir/Case.h"
#include "ir/KernelCase.h"

namespace lanefuzz {

struct ProgramSource {
  /// Tells the streams of different sources apart in a summary.
  std::string name;
  std::function<Case(mlir::MLIRContext &, const Target &, uint64_t number)>
      make;
  /// How many programs a target has. Null if they never end.
  std::function<uint64_t(const Target &)> size;
};

/// Kernels in LLVM IR, without end, for the targets whose backend uses LLVM.
struct KernelSource {
  std::string name;
  std::function<KernelCase(mlir::MLIRContext &, const Target &,
                           uint64_t number)>
      make;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_SOURCE_H
