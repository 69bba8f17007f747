// The closing tables that `fuzz` and `import` share.

#ifndef LANEFUZZ_TOOLS_SUMMARYTABLES_H
#define LANEFUZZ_TOOLS_SUMMARYTABLES_H

#include "campaign/Tally.h"
#include "triage/FindingStore.h"

namespace lanefuzz {

/// Such as "2 miscompile, 98 agree".
std::string describeVerdicts(const Tally &tally);

/// Known ones aside.
size_t countFindings(const FindingStore &store, bool strict);

/// A line for each tally, then the commonest reasons for `unsupported`.
void printTallies(const std::map<std::string, Tally> &tallies);

/// For each target, what guidance has kept and the cells that are not reached.
void printCoverage(const std::map<std::string, Tally> &tallies);

/// How many programs a patch or a pass changes, and how many it fixes.
void printChanges(const Tally &total, llvm::StringRef folder);

/// The five commonest, each after its count and `label`.
void printReasons(const Counts &reasons, llvm::StringRef label);

void printFindings(const FindingStore &store);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_SUMMARYTABLES_H
