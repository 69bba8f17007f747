// Says what a verdict assumes beyond the documentation, and where the failure
// was seen.

#ifndef LANEFUZZ_REPORT_ASSUMPTIONS_H
#define LANEFUZZ_REPORT_ASSUMPTIONS_H

#include "oracle/Outcome.h"

namespace lanefuzz {

/// Paragraphs and lists, for the end of an explanation.
Strings describeAssumptions(const Case &program, const Outcome &outcome);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_ASSUMPTIONS_H
