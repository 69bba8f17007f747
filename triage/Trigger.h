// What sets a finding off, in a form that can be sought in other programs
// without compiling them.

#ifndef LANEFUZZ_TRIAGE_TRIGGER_H
#define LANEFUZZ_TRIAGE_TRIGGER_H

#include "ir/Case.h"

#include <set>

namespace lanefuzz {

/// Short statements about a case, such as "dpp in a loop" or "pass cse". They
/// are stored with findings, and belong to the version of the signatures.
using Trigger = std::set<std::string>;

/// Every statement that holds for a case.
Trigger statementsAbout(const Case &program);

/// Those that bear on the subject of a reduced case. A program for which they
/// all hold is likely to fail in the same way. If any subject would do, they
/// bear on its branches and loops.
Trigger triggerOf(const Case &reduced, bool subjectMatters);

/// Adds `trigger` unless a wider one is there, and drops those that it covers.
void addTrigger(std::vector<Trigger> &triggers, const Trigger &trigger);

/// Reads the key "triggers", if it is there.
bool mapTriggers(llvm::json::ObjectMapper &object,
                 std::vector<Trigger> &triggers);
llvm::json::Value toJSON(const std::vector<Trigger> &triggers);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_TRIGGER_H
