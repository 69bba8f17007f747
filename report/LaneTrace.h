// Finds by experiment where the lanes of a wrong output come from: it changes
// one argument in one lane, and sees which lanes of the output change with it,
// in the reference and in the emitted code.

#ifndef LANEFUZZ_REPORT_LANETRACE_H
#define LANEFUZZ_REPORT_LANETRACE_H

#include "oracle/Outcome.h"
#include "report/Text.h"

namespace lanefuzz {

/// Lanes are counted within the first wave that has a wrong one.
struct LaneTrace {
  /// For each lane of the output, the lanes in which a change of the argument
  /// changes it. Nothing if some experiment could not tell.
  struct Dependence {
    Port argument;
    std::vector<std::optional<Numbers>> should, did;
    /// Whether it affects a branch or a loop. A lane can then depend on it in
    /// another lane without reading anything there.
    bool affectsControlFlow;
  };

  struct Source {
    Port argument;
    unsigned lane;
  };
  struct SourcePair {
    std::optional<Source> should, did;
  };

  /// The lane that `lane` should read, and the one that it did read. Each is
  /// set only if the experiments found exactly one source, and at least one of
  /// the two is not `lane` itself.
  SourcePair sourcesOf(unsigned lane) const;

  /// The lane's index into the values of the mismatch.
  size_t indexOf(unsigned lane) const {
    return (firstThread + lane) * elements + element;
  }

  unsigned firstThread = 0, lanes = 0;
  /// Of a vector or a memref, the first element that is wrong is traced.
  unsigned element = 0, elements = 1;
  Numbers wrong;
  /// The wrong lanes that change with the garbage in registers and scratch, and
  /// those whose result is never stored.
  Numbers garbage, unstored;
  std::vector<Dependence> dependences;
};

/// The outcome must have a mismatch. `emulator` may be null. If it does not
/// give the wrong values of the mismatch, only the reference is traced.
LaneTrace traceLanes(const Case &program, const Outcome &outcome,
                     llvm::StringRef kernel, Executor *emulator);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_LANETRACE_H
