// Turns a driver's launch back into one that an emulator takes.

#include "tests/device/StandIn.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include <unistd.h>

namespace lanefuzz::test {

bool misbehaves(std::string_view how) {
  const char *chosen = std::getenv("STAND_IN");
  return chosen && chosen == how;
}

static bool isVictim(const std::string &kernel) {
  const char *victim = std::getenv("STAND_IN_VICTIM");
  return kernel.find(victim ? victim : "victim") != std::string::npos;
}

bool StandInModule::holdsVictim() const {
  return std::ranges::any_of(
      kernels, [](const auto &entry) { return isVictim(entry.first); });
}

StandInKernel *StandInModule::find(const std::string &name) {
  auto found = kernels.find(name);
  return found == kernels.end() ? nullptr : &found->second;
}

uint64_t StandInGpu::allocate(size_t size) {
  blocks[nextAddress].resize(size);
  return std::exchange(nextAddress, nextAddress + (uint64_t(1) << 32));
}

uint8_t *StandInGpu::at(uint64_t address, size_t size) {
  for (auto &[start, bytes] : blocks)
    if (address >= start && address - start < bytes.size() &&
        size <= bytes.size() - (address - start))
      return &bytes[address - start];
  return nullptr;
}

void StandInGpu::enqueue(const StandInKernel &kernel, Dim3 grid, Dim3 threads,
                         uint32_t sharedBytes, void **parameters) {
  pending = &kernel;
  launch = {kernel.name, threads, {}, /*garbageSeed=*/77, 100'000'000};
  launch.grid = grid;
  launch.dynamicSharedBytes = sharedBytes;
  for (size_t size : kernel.parameterSizes) {
    const auto *bytes = static_cast<const uint8_t *>(*parameters++);
    launch.arguments.push_back({Argument::Kind::Scalar, {bytes, bytes + size}});
  }

  for (const KernelSignature &signature : kernel.emulator->kernels())
    if (signature.name == kernel.name)
      for (auto [parameter, argument] :
           llvm::zip(signature.parameters, launch.arguments))
        if (parameter.kind == KernelSignature::Parameter::Kind::Pointer &&
            argument.bytes == std::vector<uint8_t>(8))
          argument = {Argument::Kind::Null, {}};
}

void StandInGpu::run() {
  // A parameter that points into an allocation is a buffer, which reaches up to
  // the next such parameter or to the end of the allocation.
  std::map<uint64_t, size_t> buffers;
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    const std::vector<uint8_t> &bytes = launch.arguments[index].bytes;
    uint64_t address = 0;
    if (bytes.size() == sizeof address)
      std::memcpy(&address, bytes.data(), sizeof address);
    if (at(address, 1))
      buffers[address] = index;
  }
  for (auto [address, index] : buffers) {
    auto &[start, block] = *std::prev(blocks.upper_bound(address));
    uint64_t end = start + block.size();
    if (auto next = buffers.upper_bound(address); next != buffers.end())
      end = std::min(end, next->first);
    uint8_t *bytes = at(address, end - address);
    launch.arguments[index] = {Argument::Kind::Buffer,
                               {bytes, bytes + (end - address)}};
  }

  LaunchResult result = pending->emulator->run(launch);
  faulted |= result.status != LaunchResult::Status::Finished;
  if (faulted)
    return;
  if (isVictim(launch.kernel) && misbehaves("wrong"))
    result.arguments[buffers.rbegin()->second].bytes[0] ^= 1;
  for (auto [address, index] : buffers)
    std::ranges::copy(result.arguments[index].bytes, at(address, 1));
}

bool StandInGpu::synchronize() {
  if (pending && isVictim(launch.kernel)) {
    faulted |= misbehaves("fault");
    while (misbehaves("hang"))
      pause();
    if (misbehaves("crash")) {
      std::fputs("Memory access fault by the stand-in\n", stderr);
      std::abort();
    }
  }
  if (pending)
    run();
  pending = nullptr;
  return !faulted;
}

} // namespace lanefuzz::test
