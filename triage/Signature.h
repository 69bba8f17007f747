// Names a failure, so that its repeats make one finding. A signature is only a
// name: `Recognizer` decides whether a failure is a known bug.

#ifndef LANEFUZZ_TRIAGE_SIGNATURE_H
#define LANEFUZZ_TRIAGE_SIGNATURE_H

#include "triage/Blame.h"

namespace lanefuzz {

/// Changes whenever the same failure would get another signature.
inline constexpr int64_t signatureVersion = 4;

/// A failure of the compiler is named for its message. Without reduction all
/// wrong code of one target shares a signature.
std::string unreducedSignatureOf(const Failure &failure);

/// Wrong code is named for what is blamed, and for what the reduced case cannot
/// do without. A failure that needs a device has the kind of its driver too.
std::string signatureOf(const Failure &reduced,
                        const std::optional<Blame> &blame);

/// Whether the text has the form of a signature.
bool isValidSignature(llvm::StringRef text);

/// For a failure that is the known bug of this name.
std::string signatureOfKnown(const Outcome &outcome, llvm::StringRef bug);

/// For a failure that only resembles a known bug, and must not share a folder
/// with it.
std::string signatureUnlike(llvm::StringRef signature, llvm::StringRef bug);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_SIGNATURE_H
