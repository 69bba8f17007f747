// The findings that a user already knows of, as `--known` names them.

#ifndef LANEFUZZ_TRIAGE_KNOWN_H
#define LANEFUZZ_TRIAGE_KNOWN_H

#include "lowering/Toolchain.h"
#include "triage/Expectation.h"

namespace lanefuzz {

class KnownFindings {
public:
  /// Reads findings, and the cases of a corpus that are expected to fail on
  /// this toolchain. One that has no signature of today's version is reduced
  /// anew.
  static llvm::Expected<KnownFindings> load(const Strings &paths,
                                            Toolchain &toolchain);

  void add(const Expectation &expectation);

  bool contains(const std::string &signature) const {
    return signatures.contains(signature);
  }

  /// Whether a campaign should pass over this program, which is likely to hit a
  /// known finding. Some such programs get through, since another bug may hide
  /// among them. The answer depends on the program alone.
  bool avoids(const Case &program) const;
  /// Whether it is likely to hit one.
  bool matches(const Case &program) const;

private:
  std::set<std::string> signatures;
  /// By the target on which they were hit.
  std::map<const Target *, std::vector<Trigger>> triggers;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KNOWN_H
