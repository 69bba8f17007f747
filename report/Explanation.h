// Explains a finding in terms of lanes.

#ifndef LANEFUZZ_REPORT_EXPLANATION_H
#define LANEFUZZ_REPORT_EXPLANATION_H

#include "report/Suspect.h"

namespace lanefuzz {

/// Plain text. `trace` and `suspect` may be null.
std::string explain(StepOutputs &outputs, const LaneTrace *trace,
                    const Suspect *suspect);

/// The `lanes` of `finding.json`.
llvm::json::Object describeWave(const StepOutputs &outputs,
                                const LaneTrace &trace);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_EXPLANATION_H
