// The faults that the benchmark plants. Each is a rewrite of the printed
// assembly that stands for a mistake in a pass, from ones that spoil every use
// of an operation to ones that need a rare form of it.

#ifndef LANEFUZZ_BENCH_FAULTS_H
#define LANEFUZZ_BENCH_FAULTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace lanefuzz::bench {

struct Fault {
  llvm::StringRef target, name;
  /// As `std::regex_replace` takes them.
  const char *pattern, *replacement;
};

/// The faults of one target are adjacent.
llvm::ArrayRef<Fault> allFaults();

} // namespace lanefuzz::bench

#endif // LANEFUZZ_BENCH_FAULTS_H
