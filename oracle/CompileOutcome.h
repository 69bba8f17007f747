// The verdict on a case that does not compile.

#ifndef LANEFUZZ_ORACLE_COMPILEOUTCOME_H
#define LANEFUZZ_ORACLE_COMPILEOUTCOME_H

#include "oracle/Outcome.h"

namespace lanefuzz {

inline Outcome outcomeOf(CompileFailure failure) {
  constexpr Verdict verdicts[] = {Verdict::Unsupported, Verdict::Crash,
                                  Verdict::InvalidOutput, Verdict::Hang};
  std::string where = failure.tool;
  if (!failure.pass.empty())
    where += " (" + failure.pass + ")";
  return {verdicts[int(failure.kind)], where + ": " + failure.reason,
          std::move(failure)};
}

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_COMPILEOUTCOME_H
