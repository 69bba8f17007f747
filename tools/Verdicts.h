// What `check`, `reduce` and `replay` share: how they print a verdict, and how
// verdicts add up to an exit status.

#ifndef LANEFUZZ_TOOLS_VERDICTS_H
#define LANEFUZZ_TOOLS_VERDICTS_H

#include "support/Error.h"
#include "tools/Commands.h"
#include "triage/CheckResult.h"

namespace lanefuzz {

llvm::json::Object toJSON(llvm::StringRef file, const CheckResult &checked);
void printJson(llvm::StringRef file, const CheckResult &checked);
void printText(llvm::StringRef file, const CheckResult &checked);

/// Works out the exit status.
struct Standing {
  void note(Verdict verdict, bool strict) {
    found |= isFinding(verdict, strict);
    checked |= wasChecked(verdict);
  }

  CommandResult status() const {
    if (!checked)
      return makeError("nothing could be checked");
    return found ? ExitFinding : ExitNothingFound;
  }

  bool found = false, checked = false;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_VERDICTS_H
