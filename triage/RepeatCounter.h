// Counts further failures of a new bug without reducing them.

#ifndef LANEFUZZ_TRIAGE_REPEATCOUNTER_H
#define LANEFUZZ_TRIAGE_REPEATCOUNTER_H

#include "triage/Finding.h"

namespace lanefuzz {

class RepeatCounter {
public:
  /// A failure has been reduced to this new finding.
  void note(const Finding &finding, const Outcome &outcome, const Blame &blame);

  /// The signature of a finding that has been reduced to a few times, if the
  /// failure has what sets that off and changes without the part that is blamed
  /// for it. Now and then it gives nothing all the same, as a check.
  llvm::Expected<std::optional<std::string>>
  findRepeated(const Failure &failure, const Judge &judge,
               Toolchain &toolchain);

private:
  struct NewBug {
    Verdict symptom;
    bool stopsCompiler;
    const Backend *backend;
    Blame blame;
    std::vector<Trigger> triggers;
    unsigned reductions = 0, repeats = 0;
  };

  /// By signature.
  std::map<std::string, NewBug> bugs;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REPEATCOUNTER_H
