// Finds the faulty instruction, where the evidence allows it.

#ifndef LANEFUZZ_REPORT_FAULTLOCATION_H
#define LANEFUZZ_REPORT_FAULTLOCATION_H

#include "report/LaneTrace.h"
#include "report/Listing.h"
#include "report/StepOutputs.h"

namespace lanefuzz {

struct FaultLocation {
  /// Why it is blamed, as a sentence that introduces the instruction.
  std::string description;
  /// The output that has it, or that lacks it.
  IrKind kind;
  /// The instruction, which may occur more than once.
  std::vector<ListingLine> lines;
  /// Ways to state the fault to FileCheck, the best first. Each is a list of
  /// directives, such as "CHECK-NOT: v_subrev_u32_dpp".
  std::vector<Strings> checks;
  /// An output that is known to be free of the fault.
  std::optional<llvm::StringRef> goodOutput;
};

/// `trace` may be null.
std::optional<FaultLocation> locateFault(StepOutputs &outputs,
                                         const LaneTrace *trace);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_FAULTLOCATION_H
