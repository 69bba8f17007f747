// A process of `lanefuzz-runner --serve`, seen from its parent.

#ifndef LANEFUZZ_EXEC_DEVICE_RUNNER_H
#define LANEFUZZ_EXEC_DEVICE_RUNNER_H

#include "exec/device/Protocol.h"
#include "launch/Target.h"
#include "support/Child.h"

namespace lanefuzz::device {

/// Where the serving process finds its channel.
inline constexpr int serverDescriptor = 3;

struct RunnerOptions {
  /// The path of `lanefuzz-runner`.
  std::string program;
  /// For one launch, on the wall clock: a hung GPU costs no CPU time.
  double timeoutSeconds = 20;
};

class Runner {
public:
  Runner(const RunnerOptions &options, const Target &target);

  /// If the process dies or takes longer than this, the reply says so, and
  /// `isUsable` turns false.
  Reply ask(const Request &request, double timeoutSeconds);

  /// False after a fault too, which leaves a driver in no state to go on.
  bool isUsable() const { return usable; }

private:
  Reply explainExit();

  Child child;
  bool usable = true;
};

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_RUNNER_H
