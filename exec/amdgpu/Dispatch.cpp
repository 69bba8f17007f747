// Lays out a kernel's arguments, and gives each wave its first registers.

#include "exec/amdgpu/Dispatch.h"

#include "support/Error.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace llvm::support::endian;

namespace lanefuzz::gcn {

static constexpr unsigned maxWorkgroupSize = 1024;

/// Keys for `Garbage::fork`. A wave's key is its index.
enum DispatchGarbage { PaddingPart = maxWorkgroupSize, KernargPart };

static auto explicitParameters(const Kernel &kernel) {
  return make_filter_range(
      kernel.metadata.parameters,
      [](const Parameter &parameter) { return !parameter.isHidden(); });
}

static bool fits(const Parameter &parameter, const Argument &argument) {
  if (argument.kind == Argument::Kind::Buffer)
    return parameter.kind == "global_buffer" && parameter.size == 8;
  // A vector of three elements is padded to four.
  return parameter.kind == "by_value" &&
         PowerOf2Ceil(parameter.size) == PowerOf2Ceil(argument.bytes.size()) &&
         parameter.size >= argument.bytes.size();
}

Error checkLaunch(const Kernel &kernel, const Launch &launch) {
  if (launch.threads == 0 ||
      launch.threads > std::min(kernel.metadata.maxThreads, maxWorkgroupSize))
    return makeError("the kernel does not allow this workgroup size");
  if (!llvm::equal(explicitParameters(kernel), launch.arguments, fits))
    return makeError("the arguments do not match the kernel's parameters");

  // An older LLVM compiles an intrinsic that it does not know as a call.
  if (!kernel.undefinedSymbol.empty())
    return makeError("the compiler left {0} undefined", kernel.undefinedSymbol);

  const kernel_descriptor_t &descriptor = kernel.descriptor;
  if (descriptor.kernarg_preload != 0)
    return makeError("preloaded kernel arguments");
  if (descriptor.kernel_code_properties &
      KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK)
    return makeError("a dynamic stack");
  if (descriptor.compute_pgm_rsrc2 &
      COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO)
    return makeError("the workgroup info register");
  return Error::success();
}

Dispatch::Dispatch(const Kernel &kernel, const Launch &launch,
                   std::vector<Argument> &arguments)
    : memory(Garbage(launch.garbageSeed).fork(PaddingPart)), kernel(kernel),
      threads(launch.threads), kernargs(kernel.descriptor.kernarg_size),
      kernargAddress(memory.map(kernargs, /*writable=*/false)),
      packetAddress(memory.map(packet, /*writable=*/false)),
      queueAddress(memory.map(queue, /*writable=*/false)) {
  Garbage(launch.garbageSeed).fork(KernargPart).fill<uint8_t>(kernargs);
  writeKernargs(arguments);
  writePacketAndQueue();
}

/// Offsets and remainders are 0, and the runtime's services are absent.
uint64_t Dispatch::hiddenArgument(StringRef kind) const {
  return StringSwitch<uint64_t>(kind)
      .Case("hidden_group_size_x", threads)
      .StartsWith("hidden_group_size_", 1)
      .StartsWith("hidden_block_count_", 1)
      .Case("hidden_grid_dims", 1)
      .Case("hidden_private_base", privateAperture)
      .Case("hidden_shared_base", sharedAperture)
      .Case("hidden_queue_ptr", queueAddress)
      .Default(0);
}

void Dispatch::writeKernargs(std::vector<Argument> &arguments) {
  auto argument = arguments.begin();
  for (const Parameter &parameter : kernel.metadata.parameters) {
    uint8_t *place = kernargs.data() + parameter.offset;
    if (parameter.isHidden()) {
      uint64_t value = hiddenArgument(parameter.kind);
      std::copy_n(reinterpret_cast<const uint8_t *>(&value),
                  std::min(parameter.size, 8U), place);
      continue;
    }
    if (argument->kind == Argument::Kind::Buffer)
      write64le(place, memory.map(argument->bytes, /*writable=*/true));
    else
      llvm::copy(argument->bytes, place);
    ++argument;
  }
}

void Dispatch::writePacketAndQueue() {
  constexpr unsigned kernelDispatchType = 2;
  write16le(&packet[0], kernelDispatchType);
  write16le(&packet[2], /*dimensions=*/1);
  for (unsigned axis = 0; axis < 3; ++axis) {
    unsigned extent = axis == 0 ? threads : 1;
    write16le(&packet[4 + 2 * axis], extent);  // of the workgroup
    write32le(&packet[12 + 4 * axis], extent); // of the grid
  }
  write32le(&packet[24], kernel.descriptor.private_segment_fixed_size);
  write32le(&packet[28], kernel.descriptor.group_segment_fixed_size);
  write64le(&packet[40], kernargAddress);

  write32le(&queue[64], sharedAperture);
  write32le(&queue[68], privateAperture);
}

void Dispatch::setScalarRegisters(Wave &wave, unsigned index) const {
  const kernel_descriptor_t &descriptor = kernel.descriptor;
  // In the order of their bits in the kernel's properties.
  auto pair = [](uint64_t value) {
    return SmallVector<uint32_t, 4>{Lo_32(value), Hi_32(value)};
  };
  const SmallVector<uint32_t, 4> userSgprs[] = {
      to_vector<4>(scratchResource(wave.size)),
      pair(packetAddress),
      pair(queueAddress),
      pair(kernargAddress),
      pair(0),              // dispatch id
      pair(scratchAddress), // flat scratch init
      {descriptor.private_segment_fixed_size},
  };
  unsigned next = 0;
  for (auto [bit, dwords] : enumerate(userSgprs))
    if (descriptor.kernel_code_properties >> bit & 1)
      for (uint32_t dword : dwords)
        wave.sgprs[next++] = dword;

  // The ids of the only workgroup are 0.
  if (wave.has(ChipFeature::ArchitectedSgprs)) {
    wave.sgprs[Ttmp0 + 7] = wave.sgprs[Ttmp0 + 9] = 0;
    wave.sgprs[Ttmp0 + 8] = index << 25;
    return;
  }
  // The count may be padded beyond the user SGPRs that are enabled.
  uint32_t rsrc2 = descriptor.compute_pgm_rsrc2;
  next = AMDHSA_BITS_GET(rsrc2, COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  for (unsigned axis = 0; axis < 3; ++axis)
    if (rsrc2 & (COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << axis))
      wave.sgprs[next++] = 0;
  if (!wave.has(ChipFeature::ArchitectedFlatScratch) &&
      (rsrc2 & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT))
    wave.sgprs[next] = wave.scratchOffset;
}

void Dispatch::enter(Wave &wave, unsigned index) const {
  const kernel_descriptor_t &descriptor = kernel.descriptor;
  wave.pc = codeAddress + kernel.entry;
  wave.allocateScratch(descriptor.private_segment_fixed_size, index);
  setScalarRegisters(wave, index);

  constexpr uint32_t rounding = COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32 |
                                COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_16_64;
  constexpr uint32_t denormals = COMPUTE_PGM_RSRC1_FLOAT_DENORM_MODE_32 |
                                 COMPUTE_PGM_RSRC1_FLOAT_DENORM_MODE_16_64;
  uint32_t nans = wave.has(ChipFeature::IeeeMode)
                      ? COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP |
                            COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE
                      : 0;
  wave.hasDefaultFloatMode =
      (descriptor.compute_pgm_rsrc1 & (rounding | denormals | nans)) ==
      (denormals | nans);

  unsigned firstThread = index * wave.size;
  unsigned lanes = std::min(wave.size, threads - firstThread);
  wave.setExec(maskTrailingOnes<LaneMask>(lanes));
  for (unsigned lane = 0; lane < lanes; ++lane)
    wave.vgpr(0)[lane] = firstThread + lane;
  // Unless y and z are packed into v0, they are in v1 and v2.
  if (!wave.has(ChipFeature::PackedTid)) {
    unsigned lastAxis =
        AMDHSA_BITS_GET(descriptor.compute_pgm_rsrc2,
                        COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
    for (unsigned axis = 1; axis <= lastAxis; ++axis)
      std::fill_n(wave.vgpr(axis).begin(), lanes, 0);
  }
}

} // namespace lanefuzz::gcn
