// What `check`, `reduce` and `replay` share: how they print a verdict, and how
// verdicts add up to an exit status.

#ifndef LANEFUZZ_TOOLS_VERDICTS_H
#define LANEFUZZ_TOOLS_VERDICTS_H

#include "support/Error.h"
#include "tools/StatusFile.h"
#include "triage/CheckCases.h"
#include "triage/Finding.h"

namespace lanefuzz {

llvm::json::Object toJSON(llvm::StringRef file, const CheckResult &checked);
void printText(llvm::StringRef file, const CheckResult &checked);

/// Counts the verdicts of a command, and works out its exit status.
class VerdictCounts {
public:
  explicit VerdictCounts(bool strict) : strict(strict) {}

  void add(Verdict verdict, bool isKnown = false);

  bool hasNewFinding() const { return found; }
  CommandResult status() const;
  /// Such as "3 results: 1 miscompile, 1 agree, 1 unsupported".
  std::string describe() const;

private:
  bool strict, found = false;
  std::map<Verdict, unsigned> counts;
  unsigned known = 0;
};

/// Reports an error about one file, which does not keep the others from being
/// read. Returns whether there was none.
bool succeeded(llvm::Error error, bool &badInput);

/// Says which known bug a finding is or resembles, if any.
void printKnownBug(const Finding &finding);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_VERDICTS_H
