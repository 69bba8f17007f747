// A verdict on a case in one configuration, with its evidence.

#ifndef LANEFUZZ_ORACLE_OUTCOME_H
#define LANEFUZZ_ORACLE_OUTCOME_H

#include "exec/reference/Reference.h"
#include "launch/Launch.h"
#include "lowering/Toolchain.h"
#include "oracle/Verdict.h"

namespace lanefuzz {

/// An output that differs from the reference.
struct Mismatch {
  Port port;
  ThreadValues expected;
  PortValues actual;
  /// The state of the lanes that count: defined, or else disputed.
  State level;

  bool isWrong(size_t index) const {
    return expected[index].state == level &&
           expected[index].bits != actual[index];
  }
};

/// Output lanes by their state in the reference.
struct LaneCounts {
  uint64_t defined = 0, disputed = 0, unspecified = 0;

  LaneCounts &operator+=(const LaneCounts &other) {
    defined += other.defined;
    disputed += other.disputed;
    unspecified += other.unspecified;
    return *this;
  }
};

/// A failure that did not repeat when its case was compiled alone.
struct Intermittent {
  /// Whether its batch failed again. If not, it shows only sometimes.
  bool repeatsInBatch;
  /// The batch, as a file of cases and as `mlir-opt` got it.
  std::string cases, module;
};

struct Outcome {
  Verdict verdict = Verdict::Agree;
  /// One line. It is empty for `agree`.
  std::string reason;

  std::optional<CompileFailure> compileFailure;
  std::optional<Intermittent> intermittent;
  /// The set of inputs on which the run went wrong.
  std::optional<unsigned> inputSet;
  std::optional<Mismatch> mismatch;
  /// The unverified hardware rules that the run depended on.
  UnverifiedRules rules;

  /// The device without which the verdict would be another.
  std::optional<std::string> device;
  /// The devices on which it goes wrong as well as on the emulator.
  Strings confirmedOn;

  /// What ran the code on some set of inputs: "emulator", then devices.
  Strings ranOn;
  /// The devices that ran it on none, with the reason.
  std::map<std::string, std::string> declinedBy;

  /// Whether lanefuzz stood in for a `gpu.ballot` that the toolchain lacks.
  bool stoodIn = false;

  /// Over all sets of inputs.
  LaneCounts lanes;
  bool ranWithLanesOff = false;
  /// Of what the emulator ran, in ascending order, if it was asked to trace.
  std::vector<Feature> features;

  bool isCompilerHang() const {
    return verdict == Verdict::Hang && compileFailure;
  }
};

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_OUTCOME_H
