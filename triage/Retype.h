// The reducer's edit that changes a type throughout a case.

#ifndef LANEFUZZ_TRIAGE_RETYPE_H
#define LANEFUZZ_TRIAGE_RETYPE_H

#include "triage/Edits.h"

namespace lanefuzz {

/// Turns every value of one type into an i32, which is one register on every
/// target. An operation that has no such form makes the case unsupported.
Edits findSimplerTypes(const EditSite &site);

/// How many values have a type that this edit would change.
unsigned countUnusualTypes(const Case &program);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_RETYPE_H
