// Finds out whether a failure rests on an unverified hardware rule.

#ifndef LANEFUZZ_ORACLE_ALTERNATIVERULES_H
#define LANEFUZZ_ORACLE_ALTERNATIVERULES_H

#include "oracle/Outcome.h"

namespace lanefuzz {

/// A finding stands only if it is one under each behaviour of each unverified
/// rule that any of the runs depends on. Otherwise `outcome` becomes a
/// spec-gap. Its rules must be those that the failing run used.
void tryAlternativeRules(
    Outcome &outcome, Launch launch, Executor &executor,
    llvm::function_ref<Verdict(const LaunchResult &)> judge);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_ALTERNATIVERULES_H
