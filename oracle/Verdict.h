// What lanefuzz can say of a case.

#ifndef LANEFUZZ_ORACLE_VERDICT_H
#define LANEFUZZ_ORACLE_VERDICT_H

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringRef.h"

namespace lanefuzz {

/// The most severe comes first.
enum class Verdict {
  Miscompile,
  Crash,
  InvalidOutput,
  Hang,
  ExecutorMismatch,
  SpecGap,
  Agree,
  Undefined,
  Unsupported,
};

inline auto allVerdicts() {
  return llvm::enum_seq_inclusive(Verdict::Miscompile, Verdict::Unsupported,
                                  llvm::force_iteration_on_noniterable_enum);
}

inline llvm::StringRef verdictName(Verdict verdict) {
  constexpr llvm::StringLiteral names[] = {
      "miscompile",        "crash",    "invalid-output", "hang",
      "executor-mismatch", "spec-gap", "agree",          "undefined",
      "unsupported"};
  return names[int(verdict)];
}

inline std::optional<Verdict> parseVerdict(llvm::StringRef name) {
  for (Verdict verdict : allVerdicts())
    if (verdictName(verdict) == name)
      return verdict;
  return std::nullopt;
}

/// With `strict`, a gap in the specification counts too.
inline bool isFinding(Verdict verdict, bool strict = false) {
  return verdict < (strict ? Verdict::Agree : Verdict::SpecGap);
}

/// Whether the case was compiled and judged at all.
inline bool wasChecked(Verdict verdict) { return verdict <= Verdict::Agree; }

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_VERDICT_H
