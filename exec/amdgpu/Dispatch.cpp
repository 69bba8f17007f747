// Lays out a kernel's arguments, and gives each wave its first registers.

#include "exec/amdgpu/Dispatch.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace llvm::support::endian;

namespace lanefuzz::gcn {

/// A key for `Garbage::fork`, above the indices of the waves.
static constexpr uint64_t kernargPart = 1025;

/// What a lane gets beyond its fixed size if the compiler cannot bound the
/// stack.
static constexpr unsigned dynamicStackBytes = 16 << 10;

/// A kernel with preloaded arguments starts with code that loads them itself,
/// for firmware that does not. Firmware that does skips it.
static constexpr unsigned preloadHeaderBytes = 256;

KernelSignature signatureOf(const Kernel &kernel) {
  using Kind = KernelSignature::Parameter::Kind;
  const KernelMetadata &metadata = kernel.metadata;
  KernelSignature signature{metadata.name, {}, {}, metadata.maxThreads};
  for (const Parameter &parameter : metadata.parameters) {
    bool isPointer = parameter.kind == "global_buffer" && parameter.size == 8;
    if (!parameter.isHidden())
      signature.parameters.push_back(
          {isPointer ? Kind::Pointer : Kind::Scalar, parameter.size});
  }
  if (const auto &size = metadata.requiredThreads; size.size() == 3)
    signature.requiredThreads = Dim3(size[0], size[1], size[2]);
  return signature;
}

Dispatch::Dispatch(Image &image, const Kernel &kernel,
                   common::LaunchState &state)
    : kernel(kernel), launch(state.launch),
      kernargs(kernel.descriptor.kernarg_size) {
  if (image.hasVariables) {
    writableImage = image.bytes;
    writableImage.resize(image.size);
  }
  common::Memory &memory = state.memory;
  memory.map("the code object",
             image.hasVariables ? writableImage : image.bytes,
             image.hasVariables);
  kernargAddress =
      memory.map("the kernel's arguments", kernargs, /*writable=*/false);
  packetAddress = memory.map("the dispatch packet", packet, /*writable=*/false);
  queueAddress = memory.map("the queue", queue, /*writable=*/false);
  state.garbage.fork(kernargPart).fill<uint8_t>(kernargs);
  writeKernargs(state);
  writePacketAndQueue();
}

static unsigned dimensionsOf(const Launch &launch) {
  unsigned count = 3;
  while (count > 1 && launch.grid[count - 1] == 1 &&
         launch.threads[count - 1] == 1)
    --count;
  return count;
}

/// Offsets and remainders are 0, and the runtime's services are absent.
uint64_t Dispatch::hiddenArgument(StringRef kind) const {
  unsigned axis = std::min(unsigned(kind.back() - 'x'), 2U);
  return StringSwitch<uint64_t>(kind)
      .StartsWith("hidden_group_size_", launch.threads[axis])
      .StartsWith("hidden_block_count_", launch.grid[axis])
      .Case("hidden_grid_dims", dimensionsOf(launch))
      .Case("hidden_dynamic_lds_size", launch.dynamicSharedBytes)
      .Case("hidden_private_base", privateAperture)
      .Case("hidden_shared_base", sharedAperture)
      .Case("hidden_queue_ptr", queueAddress)
      .Default(0);
}

void Dispatch::writeKernargs(common::LaunchState &state) {
  size_t index = 0;
  for (const Parameter &parameter : kernel.metadata.parameters) {
    uint64_t value = 0;
    ArrayRef<uint8_t> bytes(reinterpret_cast<const uint8_t *>(&value), 8);
    if (parameter.isHidden())
      value = hiddenArgument(parameter.kind);
    else if (launch.arguments[index].kind == Argument::Kind::Scalar)
      bytes = launch.arguments[index++].bytes;
    else
      value = state.mapArgument(index++);
    llvm::copy(bytes.take_front(parameter.size),
               kernargs.begin() + parameter.offset);
  }
}

unsigned Dispatch::scratchBytesPerLane() const {
  const kernel_descriptor_t &descriptor = kernel.descriptor;
  bool isDynamic = descriptor.kernel_code_properties &
                   KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK;
  return descriptor.private_segment_fixed_size +
         (isDynamic ? dynamicStackBytes : 0);
}

void Dispatch::writePacketAndQueue() {
  constexpr unsigned kernelDispatchType = 2;
  write16le(&packet[0], kernelDispatchType);
  write16le(&packet[2], dimensionsOf(launch));
  for (unsigned axis = 0; axis < 3; ++axis) {
    write16le(&packet[4 + 2 * axis], launch.threads[axis]);
    write32le(&packet[12 + 4 * axis], launch.threads[axis] * launch.grid[axis]);
  }
  write32le(&packet[24], scratchBytesPerLane());
  write32le(&packet[28], kernel.descriptor.group_segment_fixed_size +
                             launch.dynamicSharedBytes);
  write64le(&packet[40], kernargAddress);

  write32le(&queue[64], sharedAperture);
  write32le(&queue[68], privateAperture);
}

void Dispatch::setUserSgprs(Wave &wave) const {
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
      {scratchBytesPerLane()},
  };
  unsigned next = 0;
  for (auto [bit, dwords] : enumerate(userSgprs))
    if (descriptor.kernel_code_properties >> bit & 1)
      for (uint32_t dword : dwords)
        wave.sgprs[next++] = dword;

  unsigned length =
      AMDHSA_BITS_GET(descriptor.kernarg_preload, KERNARG_PRELOAD_SPEC_LENGTH);
  size_t offset =
      AMDHSA_BITS_GET(descriptor.kernarg_preload, KERNARG_PRELOAD_SPEC_OFFSET);
  ArrayRef<uint8_t> preloaded =
      ArrayRef(kernargs)
          .drop_front(std::min(4 * offset, kernargs.size()))
          .take_front(size_t(4) * std::min(length, Vcc - next));
  llvm::copy(preloaded, reinterpret_cast<uint8_t *>(&wave.sgprs[next]));
}

void Dispatch::setSystemSgprs(Wave &wave) const {
  const Workgroup &workgroup = wave.workgroup;
  auto [x, y, z] = workgroup.id;
  if (wave.has(ChipFeature::ArchitectedSgprs)) {
    wave.sgprs[Ttmp0 + 7] = z << 16 | (y & 0xffff);
    wave.sgprs[Ttmp0 + 8] = wave.index << 25;
    wave.sgprs[Ttmp0 + 9] = x;
    return;
  }
  // The count may be padded beyond the user SGPRs that are enabled.
  uint32_t rsrc2 = kernel.descriptor.compute_pgm_rsrc2;
  unsigned next =
      AMDHSA_BITS_GET(rsrc2, COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  for (unsigned axis = 0; axis < 3; ++axis)
    if (rsrc2 & (COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << axis))
      wave.sgprs[next++] = workgroup.id[axis];
  // Whether it is the first wave, and how many there are.
  if (rsrc2 & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO)
    wave.sgprs[next++] = uint32_t(wave.index == 0) << 31 |
                         divideCeil(workgroup.threads, wave.size);
  if (!wave.has(ChipFeature::ArchitectedFlatScratch) &&
      (rsrc2 & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT))
    wave.sgprs[next] = wave.scratchOffset;
}

void Dispatch::setWorkitemIds(Wave &wave) const {
  unsigned lastAxis = std::min<unsigned>(
      AMDHSA_BITS_GET(kernel.descriptor.compute_pgm_rsrc2,
                      COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID),
      2);
  bool isPacked = wave.has(ChipFeature::PackedTid);
  bool isLinear = launch.threads.x == wave.workgroup.threads;
  Wave::Register &first = wave.vgpr(0);
  for (unsigned lane = 0; lane < wave.threads; ++lane) {
    unsigned thread = wave.threadOf(lane);
    Index3 id = isLinear ? Index3{thread} : launch.threads.at(thread);
    first[lane] = id[0];
    for (unsigned axis = 1; axis <= lastAxis; ++axis)
      if (isPacked)
        first[lane] |= id[axis] << 10 * axis;
      else
        wave.vgpr(axis)[lane] = id[axis];
  }
}

static FloatMode floatModeOf(uint32_t rsrc1, const Target &target) {
  // Rounding and denormals lie in the same order in both registers.
  FloatMode mode{rsrc1 >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT &
                 (FloatMode::RoundingBits | FloatMode::DenormalBits)};
  if (rsrc1 & COMPUTE_PGM_RSRC1_GFX9_PLUS_FP16_OVFL)
    mode.bits |= FloatMode::SaturatesHalves;
  if (!target.has(ChipFeature::IeeeMode))
    return mode;
  if (rsrc1 & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
    mode.bits |= FloatMode::Dx10Clamp;
  if (rsrc1 & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
    mode.bits |= FloatMode::Ieee;
  return mode;
}

void Dispatch::enter(Wave &wave) const {
  const kernel_descriptor_t &descriptor = kernel.descriptor;
  wave.site = kernel.entry / 4;
  wave.pc = codeAddress + kernel.entry +
            (descriptor.kernarg_preload != 0 ? preloadHeaderBytes : 0);
  wave.allocateScratch(scratchBytesPerLane());
  setUserSgprs(wave);
  setSystemSgprs(wave);
  setWorkitemIds(wave);
  wave.setExec(maskTrailingOnes<LaneMask>(wave.threads));
  wave.replaysAccesses = kernel.needsXnack;
  if (wave.has(ChipFeature::Agprs))
    wave.allocatedVgprs =
        8 *
        (1 + AMDHSA_BITS_GET(descriptor.compute_pgm_rsrc1,
                             COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT));
  wave.sharesCacheWithWorkgroup =
      !wave.has(ChipFeature::WgpMode) ||
      !(descriptor.compute_pgm_rsrc1 & COMPUTE_PGM_RSRC1_GFX10_PLUS_WGP_MODE);

  wave.mode = floatModeOf(descriptor.compute_pgm_rsrc1, wave.target);
}

} // namespace lanefuzz::gcn
