// Names a failure, so that one bug makes one finding.

#ifndef LANEFUZZ_TRIAGE_SIGNATURE_H
#define LANEFUZZ_TRIAGE_SIGNATURE_H

#include "triage/Blame.h"

namespace lanefuzz {

/// Changes whenever the same failure would get another signature.
inline constexpr int64_t signatureVersion = 3;

/// A failure of the compiler is known by its message, reduced or not. Without
/// reduction all wrong code of one target shares a signature.
std::string unreducedSignatureOf(const Failure &failure);

/// Whether the bug is in how branches and loops are compiled, whatever is in
/// them.
bool isAboutControlFlow(const Case &reduced, const Blame &blame);

/// Wrong code is known by what is blamed, and by what the reduced case cannot
/// do without. A failure that needs a device has the kind of its driver too.
std::string signatureOf(const Failure &reduced,
                        const std::optional<Blame> &blame);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_SIGNATURE_H
