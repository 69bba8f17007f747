// Keeps the result of a launch, and turns bad accesses into faults.

#include "exec/common/LaunchState.h"

using namespace llvm;

namespace lanefuzz::common {

LaunchState::LaunchState(const Launch &launch)
    : launch(launch), garbage(launch.garbageSeed), memory(garbage),
      undefinedValues({launch.garbageSeed}) {
  result.arguments = launch.arguments;
  if (launch.threads == 0 || launch.threads > maxThreads)
    unsupported("a workgroup of " + Twine(launch.threads) + " threads");
}

void LaunchState::stop(Status status, const Twine &reason) {
  if (stopped())
    return;
  result.status = status;
  result.reason = reason.str();
}

LaunchResult LaunchState::finish() {
  result.features = tracer.features();
  return std::move(result);
}

bool LaunchState::usesAlternative(const std::string &rule) {
  result.rulesUsed.insert(rule);
  return launch.alternativeRules.contains(rule);
}

uint64_t LaunchState::load(uint64_t address, unsigned size) {
  uint64_t value = 0;
  if (!memory.read(address, {reinterpret_cast<uint8_t *>(&value), size}))
    fault("read outside the buffers");
  return value;
}

void LaunchState::store(uint64_t address, unsigned size, uint64_t value) {
  if (!memory.write(address, {reinterpret_cast<uint8_t *>(&value), size}))
    fault("write outside the buffers");
}

bool LaunchState::checkAlignment(uint64_t address, unsigned size) {
  if (address % size == 0)
    return true;
  fault("misaligned access");
  return false;
}

} // namespace lanefuzz::common
