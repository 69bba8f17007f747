// Starts, self-tests and restarts the runner process of a device.

#include "exec/device/Device.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace lanefuzz::device {

using Kind = Request::Kind;

double startupTimeoutOf(const RunnerOptions &options) {
  return std::max(options.timeoutSeconds, 60.0);
}

MaybeError Device::open() {
  using namespace std::chrono;
  auto deadline =
      steady_clock::now() + duration<double>(std::exchange(waitSeconds, 0));
  while (true) {
    Reply reply =
        runner->ask({Kind::Open, description.index}, startupTimeoutOf(options));
    busy = reply.cause == FailureCause::Busy;
    if (reply.succeeded()) {
      waitSeconds = 3 * options.timeoutSeconds;
      return std::nullopt;
    }
    if (!busy)
      return "it cannot be opened: " + reply.result.reason;
    if (steady_clock::now() >= deadline)
      return "it is busy: " + reply.result.reason;
    std::this_thread::sleep_for(50ms);
  }
}

MaybeError Device::runSelfTest() {
  double timeout = startupTimeoutOf(options);
  Reply reply = runner->ask({Kind::Load, 0, selfTest.image()}, timeout);
  if (!reply.succeeded())
    return "it cannot load the self-test: " + reply.result.reason;
  for (const PackedProgram &program : selfTest.programs)
    for (const TestLaunch &testLaunch : program.testLaunches) {
      reply = runner->ask({Kind::Run, 0, "", testLaunch.launch}, timeout);
      if (!testLaunch.accepts(reply.result))
        return "it fails the self-test @" + program.name + ": " +
               (reply.succeeded() ? "wrong results" : reply.result.reason);
    }
  return std::nullopt;
}

MaybeError Device::start() {
  bool isRunning = runner && runner->isUsable();
  if (rejection || (isRunning && !busy))
    return rejection;
  if (!isRunning)
    runner.emplace(options, target);
  MaybeError problem = open();
  if (busy)
    return problem;
  rejection = problem ? problem : runSelfTest();
  if (rejection)
    stop();
  return rejection;
}

bool Device::loadAgain() {
  loadFailure.reset();
  setUpProblem.reset();
  if (MaybeError problem = start()) {
    loadFailure = {LaunchResult::Status::Unsupported,
                   (busy ? "the device is skipped, since "
                         : "the device is no longer used, since ") +
                       *problem};
    return true;
  }
  Reply reply = runner->ask({Kind::Load, 0, image}, startupTimeoutOf(options));
  if (!reply.succeeded())
    loadFailure = reply.result;
  if (reply.cause == FailureCause::SetupError)
    setUpProblem = description.name +
                   " is not set up for this code: " + reply.result.reason;
  if (!runner->isUsable())
    stop();
  return reply.succeeded();
}

bool Device::load(std::string newImage) {
  image = std::move(newImage);
  return loadAgain();
}

LaunchResult Device::run(const Launch &launch) {
  if (!loadFailure && !runner)
    loadAgain();
  if (loadFailure)
    return *loadFailure;
  Reply reply = runner->ask({Kind::Run, 0, "", launch}, options.timeoutSeconds);
  // A kernel that hangs holds the device until its process is gone.
  if (!runner->isUsable())
    stop();
  return reply.result;
}

} // namespace lanefuzz::device
