// A GPU made of an emulator, behind the stand-ins for the CUDA and HIP
// libraries. The environment tells it how to misbehave:
//
//   STAND_IN=no-device      There is no GPU.
//   STAND_IN=busy           CUDA's GPU is busy for a process's first 3 tries.
//   STAND_IN=old-runtime    HIP is of ROCm 6.2.
//   STAND_IN=reject         It rejects a module that holds the victim.
//   STAND_IN=no-binary      HIP finds no code for its GPU in such a module.
//   STAND_IN=fault          The victim faults, and so does all that follows.
//   STAND_IN=crash          The victim ends the process.
//   STAND_IN=hang           The victim never ends.
//   STAND_IN=wrong          The victim's last buffer has a wrong bit.
//   STAND_IN_LOCK=file      CUDA is in exclusive mode, and a process holds the
//                           GPU by a lock on this file.
//   STAND_IN_FIRST=path     CUDA's GPU stays busy for the first process, which
//                           is the one that creates this folder.
//   STAND_IN_VICTIM=text    The victim is each kernel with this in its name.
//                           The default is "victim".

#ifndef LANEFUZZ_TESTS_DEVICE_STANDIN_H
#define LANEFUZZ_TESTS_DEVICE_STANDIN_H

#include "launch/Launch.h"

#include <map>
#include <memory>

namespace lanefuzz::test {

bool misbehaves(std::string_view how);

struct StandInKernel {
  std::string name;
  Executor *emulator;
  std::vector<size_t> parameterSizes;
  bool needsHostcall = false;
  /// Until CUDA is asked for more.
  unsigned maxDynamicShared = 48 * 1024;
};

struct StandInModule {
  std::unique_ptr<Executor> emulator;
  std::map<std::string, StandInKernel> kernels;

  bool holdsVictim() const;
  /// Null if there is none.
  StandInKernel *find(const std::string &name);
};

class StandInGpu {
public:
  uint64_t allocate(size_t size);
  bool release(uint64_t address) { return blocks.erase(address); }
  /// Null unless the whole range is allocated.
  uint8_t *at(uint64_t address, size_t size);

  /// As on a GPU, nothing runs before the host waits for it.
  void enqueue(const StandInKernel &kernel, Dim3 grid, Dim3 threads,
               uint32_t sharedBytes, void **parameters);
  /// Returns false if a kernel has ever faulted.
  bool synchronize();

private:
  void run();

  std::map<uint64_t, std::vector<uint8_t>> blocks;
  uint64_t nextAddress = 0x7e57'0000'0000;
  const StandInKernel *pending = nullptr;
  Launch launch;
  bool faulted = false;
};

} // namespace lanefuzz::test

#endif // LANEFUZZ_TESTS_DEVICE_STANDIN_H
