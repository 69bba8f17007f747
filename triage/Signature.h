// Names a failure, so that failures of one kind make one finding.

#ifndef LANEFUZZ_TRIAGE_SIGNATURE_H
#define LANEFUZZ_TRIAGE_SIGNATURE_H

#include "triage/Reducer.h"

namespace lanefuzz {

/// Changes whenever the same failure would get another signature.
inline constexpr int64_t signatureVersion = 1;

/// A failure of the compiler is known by its message, reduced or not. Wrong
/// code is known by the rows that are left after reduction. Without reduction
/// all wrong code of one target shares a signature. A failure that needs a
/// device has the kind of its driver too.
std::string signatureOf(const Failure &failure, bool reduced);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_SIGNATURE_H
