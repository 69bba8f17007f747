// Explains a finding in terms of lanes.

#ifndef LANEFUZZ_TRIAGE_EXPORT_EXPLANATION_H
#define LANEFUZZ_TRIAGE_EXPORT_EXPLANATION_H

#include "triage/export/Suspect.h"

namespace lanefuzz {

/// Plain text. `trace` and `suspect` may be null.
std::string explain(Exhibit &exhibit, const LaneTrace *trace,
                    const Suspect *suspect);

/// The `lanes` of `finding.json`.
llvm::json::Object describeWave(const Exhibit &exhibit, const LaneTrace &trace);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_EXPORT_EXPLANATION_H
