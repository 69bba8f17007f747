// Keeps a tested process at hand for a device.

#include "exec/device/Device.h"

#include <algorithm>

namespace lanefuzz::device {

using Kind = Request::Kind;

double patienceOf(const RunnerOptions &options) {
  return std::max(options.timeoutSeconds, 60.0);
}

Problem Device::openAndTest() {
  double patience = patienceOf(options);
  Reply reply = runner->ask({Kind::Open, description.index}, patience);
  if (!reply.succeeded())
    return "it cannot be opened: " + reply.result.reason;
  reply = runner->ask({Kind::Load, 0, selfTest.image()}, patience);
  if (!reply.succeeded())
    return "it cannot load the self-test: " + reply.result.reason;
  for (const PackedProgram &program : selfTest.programs)
    for (const Trial &trial : program.trials) {
      reply = runner->ask({Kind::Run, 0, "", trial.launch}, patience);
      if (!trial.isMetBy(reply.result))
        return "it fails the self-test @" + program.name + ": " +
               (reply.succeeded() ? "wrong results" : reply.result.reason);
    }
  return std::nullopt;
}

Problem Device::start() {
  if (distrust || (runner && runner->isUsable()))
    return distrust;
  runner.emplace(options, target);
  distrust = openAndTest();
  if (distrust)
    stop();
  return distrust;
}

void Device::loadAgain() {
  refusal.reset();
  setUpProblem.reset();
  if (Problem problem = start()) {
    refusal = {LaunchResult::Status::Unsupported,
               "the device is given up, since " + *problem};
    return;
  }
  Reply reply = runner->ask({Kind::Load, 0, image}, patienceOf(options));
  if (!reply.succeeded())
    refusal = reply.result;
  if (reply.obstacle == Obstacle::BrokenSetUp)
    setUpProblem = description.name +
                   " is not set up for this code: " + reply.result.reason;
  if (!runner->isUsable())
    stop();
}

bool Device::load(std::string newImage) {
  image = std::move(newImage);
  loadAgain();
  return !refusal;
}

LaunchResult Device::run(const Launch &launch) {
  if (!refusal && !runner)
    loadAgain();
  if (refusal)
    return *refusal;
  Reply reply = runner->ask({Kind::Run, 0, "", launch}, options.timeoutSeconds);
  // A kernel that hangs holds the device until its process is gone.
  if (!runner->isUsable())
    stop();
  return reply.result;
}

} // namespace lanefuzz::device
