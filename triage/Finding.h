// A finding: a failure, reduced and named so that the same bug is seen once.

#ifndef LANEFUZZ_TRIAGE_FINDING_H
#define LANEFUZZ_TRIAGE_FINDING_H

#include "oracle/Oracle.h"
#include "triage/Reducer.h"

namespace lanefuzz {

/// The version of `finding.json`.
inline constexpr int64_t findingFormat = 1;

struct Finding {
  /// The name of its folder.
  std::string signature;
  Verdict verdict;
  Config config;
  std::string reason;
  /// The pass or the tool in which the compiler failed, if it did.
  std::optional<std::string> blame;
  /// The rows of the table that the case uses, constants aside.
  Strings rows;
  uint64_t operations = 0;
  bool reduced = false;
  bool stoodIn = false;
  /// The unverified hardware rules that the failing run depended on.
  Strings rules;

  /// As in `Outcome`.
  Strings ranOn;
  std::optional<std::string> device;
  /// The devices on which one of the programs went wrong as well.
  std::set<std::string> confirmedOn;

  /// How many programs came down to this, and on which targets.
  uint64_t hits = 1;
  std::map<std::string, uint64_t> hitsByTarget;

  /// The contents of `case.mlir`, `original.mlir` and `compiler.log`.
  std::string caseText, originalText, log;
};

/// A finding whose case is the failure as it stands.
Finding describeFailure(const Failure &failure);

/// Reduces a failure, and confirms the result alone.
llvm::Expected<Finding> triage(const Failure &failure, Oracle &oracle,
                               const PartialConfig &fixed);

/// The contents of `finding.json`.
llvm::json::Object toJSON(const Finding &finding);
bool fromJSON(const llvm::json::Value &value, Finding &finding,
              llvm::json::Path path);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_FINDING_H
