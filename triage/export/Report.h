// report.md, ready to paste into a bug tracker.

#ifndef LANEFUZZ_TRIAGE_EXPORT_REPORT_H
#define LANEFUZZ_TRIAGE_EXPORT_REPORT_H

#include "triage/Finding.h"
#include "triage/export/Exhibit.h"

namespace lanefuzz {

/// `finding` has its other files and its evidence already.
std::string writeReport(Exhibit &exhibit, const Finding &finding);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_EXPORT_REPORT_H
