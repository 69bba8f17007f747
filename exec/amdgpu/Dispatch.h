// What the runtime and the hardware set up before a kernel's first instruction,
// by the AMDHSA conventions in LLVM's "User Guide for AMDGPU Backend".

#ifndef LANEFUZZ_EXEC_AMDGPU_DISPATCH_H
#define LANEFUZZ_EXEC_AMDGPU_DISPATCH_H

#include "exec/amdgpu/CodeObject.h"
#include "exec/amdgpu/Wave.h"

namespace lanefuzz::gcn {

KernelSignature signatureOf(const Kernel &kernel);

class Dispatch {
public:
  /// Maps the image and the arguments. The launch must fit the kernel's
  /// signature.
  Dispatch(Image &image, const Kernel &kernel, common::LaunchState &state);
  Dispatch(const Dispatch &) = delete;
  Dispatch &operator=(const Dispatch &) = delete;

  /// Puts a wave at the kernel's entry.
  void enter(Wave &wave) const;

  const Kernel &kernel;

private:
  void writeKernargs(common::LaunchState &state);
  void writePacketAndQueue();
  uint64_t hiddenArgument(llvm::StringRef kind) const;
  unsigned scratchBytesPerLane() const;
  void setUserSgprs(Wave &wave) const;
  void setSystemSgprs(Wave &wave) const;
  void setWorkitemIds(Wave &wave) const;

  const Launch &launch;
  /// A copy of the image, if the kernel can change it.
  std::vector<uint8_t> writableImage;
  std::vector<uint8_t> kernargs;
  /// An hsa_kernel_dispatch_packet_t and an amd_queue_t.
  std::array<uint8_t, 64> packet{};
  std::array<uint8_t, 256> queue{};
  uint64_t kernargAddress, packetAddress, queueAddress;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_DISPATCH_H
