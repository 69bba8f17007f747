// report.md, ready to paste into a bug tracker.

#ifndef LANEFUZZ_REPORT_REPORT_H
#define LANEFUZZ_REPORT_REPORT_H

#include "report/StepOutputs.h"
#include "triage/Finding.h"

namespace lanefuzz {

/// `finding` has its other files and its evidence already.
std::string writeReport(StepOutputs &outputs, const Finding &finding);

/// The known bug that it is or resembles, and its verdict on each toolchain.
std::string describeVersions(const Finding &finding);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_REPORT_H
