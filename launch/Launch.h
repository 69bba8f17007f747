// A kernel launch and its result. This is all that an executor knows of a case.

#ifndef LANEFUZZ_LAUNCH_LAUNCH_H
#define LANEFUZZ_LAUNCH_LAUNCH_H

#include "launch/CoverageFeature.h"

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace lanefuzz {

struct Argument {
  /// A buffer lies in global memory, and the kernel gets its address.
  enum class Kind { Buffer, Scalar };

  Kind kind;
  /// Little-endian.
  std::vector<uint8_t> bytes;
};

/// Hardware rules on which the sources are silent or in conflict, by name. For
/// each, an emulator has a default behaviour and a less likely alternative.
using UnverifiedRules = std::set<std::string>;

/// One workgroup of `threads` threads along x.
struct Launch {
  std::string kernel;
  unsigned threads = 0;
  std::vector<Argument> arguments;

  /// An emulator fills uninitialized registers and memory from this seed.
  uint64_t garbageSeed = 0;
  /// An emulator gives up after this many instructions in one wave.
  uint64_t instructionBudget = 0;
  /// The rules for which an emulator is to use the alternative behaviour.
  UnverifiedRules alternativeRules;
  /// Whether an emulator is to report the features of what it runs.
  bool traces = false;
};

struct LaunchResult {
  enum class Status {
    Finished,
    /// The code did what would trap on a GPU, or wrote outside its buffers.
    Fault,
    Hang,
    /// The code breaks a rule of the ISA that hardware does not enforce, such
    /// as a required wait.
    Invalid,
    /// The executor does not know an instruction or a feature.
    Unsupported,
  };

  Status status = Status::Finished;
  /// Why it did not finish.
  std::string reason;
  /// The launch's arguments, with the final contents of the buffers.
  std::vector<Argument> arguments;
  UnverifiedRules rulesUsed;
  /// In ascending order.
  std::vector<Feature> features;
};

/// Runs the kernels of one binary.
class Executor {
public:
  virtual ~Executor() = default;
  virtual LaunchResult run(const Launch &launch) = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_LAUNCH_H
