// Carries edge coverage from the compile server to libFuzzer. An LLVM that is
// built with -fsanitize=fuzzer-no-link counts edges in the process that runs
// it, and libFuzzer looks only at the counters of its own.

#ifndef LANEFUZZ_TOOLS_LIBFUZZER_EDGERELAY_H
#define LANEFUZZ_TOOLS_LIBFUZZER_EDGERELAY_H

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace lanefuzz {

/// It serves the children that are forked after it has been made.
class EdgeRelay {
public:
  /// Finds the counters of the program and of its shared libraries.
  EdgeRelay();
  ~EdgeRelay();
  EdgeRelay(const EdgeRelay &) = delete;
  EdgeRelay &operator=(const EdgeRelay &) = delete;

  size_t countEdges() const { return shared.size(); }

  /// In a child: hands over what it has counted since the last call.
  void send();
  /// In the parent: adds what has been handed over to its own counters.
  void receive();

private:
  std::vector<llvm::MutableArrayRef<uint8_t>> sections;
  llvm::MutableArrayRef<uint8_t> shared;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_LIBFUZZER_EDGERELAY_H
