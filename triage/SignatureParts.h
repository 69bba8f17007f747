// What the signatures of all kinds of case are built with.

#ifndef LANEFUZZ_TRIAGE_SIGNATUREPARTS_H
#define LANEFUZZ_TRIAGE_SIGNATUREPARTS_H

#include "oracle/Outcome.h"

namespace lanefuzz {

/// The symptom and `words`, readable, and a hash of them and of `key`.
std::string sign(const Outcome &outcome, Strings words,
                 llvm::StringRef key = "");

/// Mnemonics, types and line numbers do not make another bug.
std::string plainMessage(const CompileFailure &failure);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_SIGNATUREPARTS_H
