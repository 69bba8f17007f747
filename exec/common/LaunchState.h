// A launch in progress: its memory, its garbage, and how it ends.

#ifndef LANEFUZZ_EXEC_COMMON_LAUNCHSTATE_H
#define LANEFUZZ_EXEC_COMMON_LAUNCHSTATE_H

#include "exec/common/FeatureTracer.h"
#include "exec/common/Memory.h"
#include "launch/Launch.h"

#include "llvm/ADT/Twine.h"

namespace lanefuzz::common {

constexpr unsigned maxThreads = 1024;

class LaunchState {
public:
  /// The run has stopped already if the launch has no threads or too many.
  explicit LaunchState(const Launch &launch);
  LaunchState(const LaunchState &) = delete;
  LaunchState &operator=(const LaunchState &) = delete;

  /// The copy of an argument that the kernel works on.
  llvm::MutableArrayRef<uint8_t> argument(size_t index) {
    return result.arguments[index].bytes;
  }

  /// Each of these ends the run. The first reason is kept.
  void fault(const llvm::Twine &reason) { stop(Status::Fault, reason); }
  void hang(const llvm::Twine &reason) { stop(Status::Hang, reason); }
  void unsupported(const llvm::Twine &reason) {
    stop(Status::Unsupported, reason);
  }

  bool stopped() const { return result.status != Status::Finished; }

  /// Counts an instruction in `executed`, and ends the run past the budget.
  bool countInstruction(uint64_t &executed) {
    if (executed++ < launch.instructionBudget)
      return true;
    hang("exceeded the instruction budget");
    return false;
  }

  /// A new value for what the specification leaves undefined.
  uint64_t undefined() { return undefinedValues.next(); }

  /// Notes that the run depends on an unverified rule, and says whether to use
  /// its less likely behaviour.
  bool usesAlternative(const std::string &rule);

  /// Little-endian accesses of up to 8 bytes, which fault outside the buffers.
  uint64_t load(uint64_t address, unsigned size);
  void store(uint64_t address, unsigned size, uint64_t value);
  /// Faults unless `address` is a multiple of `size`.
  bool checkAlignment(uint64_t address, unsigned size);

  LaunchResult finish();

  const Launch &launch;
  const Garbage garbage;
  Memory memory;
  /// Stays empty unless the launch traces.
  FeatureTracer tracer;

private:
  using Status = LaunchResult::Status;

  void stop(Status status, const llvm::Twine &reason);

  Random undefinedValues;
  LaunchResult result;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_LAUNCHSTATE_H
