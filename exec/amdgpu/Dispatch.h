// What the runtime and the hardware set up before a kernel's first instruction,
// by the AMDHSA conventions in LLVM's "User Guide for AMDGPU Backend".

#ifndef LANEFUZZ_EXEC_AMDGPU_DISPATCH_H
#define LANEFUZZ_EXEC_AMDGPU_DISPATCH_H

#include "exec/amdgpu/CodeObject.h"
#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

/// Fails if the launch does not fit the kernel, or if the kernel asks for a
/// set-up that is not emulated.
llvm::Error checkLaunch(const Kernel &kernel, const Launch &launch);

class Dispatch {
public:
  /// The launch must have passed `checkLaunch`. The kernel works on the buffers
  /// of `arguments`, a copy of the launch's.
  Dispatch(const Kernel &kernel, const Launch &launch,
           std::vector<Argument> &arguments);
  Dispatch(const Dispatch &) = delete;
  Dispatch &operator=(const Dispatch &) = delete;

  /// Puts the workgroup's wave number `index` at the kernel's entry.
  void enter(Wave &wave, unsigned index) const;

  Memory memory;

private:
  void writeKernargs(std::vector<Argument> &arguments);
  void writePacketAndQueue();
  uint64_t hiddenArgument(llvm::StringRef kind) const;
  void setScalarRegisters(Wave &wave, unsigned index) const;

  const Kernel &kernel;
  unsigned threads;
  std::vector<uint8_t> kernargs;
  /// An hsa_kernel_dispatch_packet_t and an amd_queue_t.
  std::array<uint8_t, 64> packet{};
  std::array<uint8_t, 256> queue{};
  uint64_t kernargAddress, packetAddress, queueAddress;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_DISPATCH_H
