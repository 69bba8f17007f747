// Explains a finding in terms of lanes.

#ifndef LANEFUZZ_REPORT_EXPLANATION_H
#define LANEFUZZ_REPORT_EXPLANATION_H

#include "report/FaultLocation.h"

namespace lanefuzz {

/// Plain text. `trace` and `fault` may be null.
std::string explain(StepOutputs &outputs, const LaneTrace *trace,
                    const FaultLocation *fault);

/// The `lanes` of `finding.json`.
llvm::json::Object describeWave(const StepOutputs &outputs,
                                const LaneTrace &trace);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_EXPLANATION_H
