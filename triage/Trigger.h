// What sets a finding off, in a form that can be sought in other programs
// without compiling them.

#ifndef LANEFUZZ_TRIAGE_TRIGGER_H
#define LANEFUZZ_TRIAGE_TRIGGER_H

#include "ir/Case.h"

#include <set>

namespace lanefuzz {

/// Short statements about a case, such as "dpp in a loop" or "pass cse". They
/// are stored with findings, so their wording must stay.
using Trigger = std::set<std::string>;

/// Every statement that a trigger can have and that holds for a case.
Trigger statementsAbout(const Case &program);
/// Those, and some that take longer to find, for the `needs` of a known bug.
Trigger detailedStatementsAbout(const Case &reduced);

/// Whether each statement of `wanted` is among `statements`. One that starts
/// with "no " must not be.
bool allHold(const Trigger &wanted, const Trigger &statements);

/// Those that bear on the subject of a reduced case. A program for which they
/// all hold is likely to fail in the same way.
Trigger triggerOf(const Case &reduced);

/// Adds `trigger` unless a wider one is there, and drops those that it covers.
void addTrigger(std::vector<Trigger> &triggers, const Trigger &trigger);

/// Reads the key, if it is there.
bool mapTriggers(llvm::json::ObjectMapper &object, llvm::StringLiteral key,
                 std::vector<Trigger> &triggers);
llvm::json::Value toJSON(const std::vector<Trigger> &triggers);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_TRIGGER_H
