// The results of a replay as JUnit XML, which CI servers read.

#ifndef LANEFUZZ_TOOLS_JUNIT_H
#define LANEFUZZ_TOOLS_JUNIT_H

#include "triage/Expectation.h"

namespace lanefuzz {

struct Replayed {
  std::string file, name;
  Status status;
  std::string message;
};

/// A known failure counts as skipped, and a fixed one as passed.
std::string toJUnit(llvm::ArrayRef<Replayed> results);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_JUNIT_H
