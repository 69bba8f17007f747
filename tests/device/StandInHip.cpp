// A libamdhip64.so with one gfx942, which runs the AMDGPU emulator. Like HIP it
// takes only linked code.

#include "exec/amdgpu/CodeObject.h"
#include "exec/amdgpu/Emulator.h"
#include "exec/device/HipApi.h"
#include "tests/device/StandIn.h"

#include "llvm/BinaryFormat/ELF.h"

#include <cstring>

using namespace lanefuzz;
using namespace lanefuzz::device::hip;
using namespace lanefuzz::test;

static constexpr Result invalidValue = 1, invalidImage = 200,
                        illegalState = 401, notFound = 500,
                        illegalAddress = 700;

static StandInGpu gpu;

/// Empty unless a linked ELF file starts there. Its table of sections
/// comes last.
static llvm::StringRef linkedElfAt(const char *start) {
  llvm::ELF::Elf64_Ehdr header;
  std::memcpy(&header, start, sizeof header);
  if (!header.checkMagic() || header.e_type != llvm::ELF::ET_DYN)
    return "";
  return {start, header.e_shoff + header.e_shnum * header.e_shentsize};
}

static bool asksForXnack(llvm::StringRef elf) {
  using namespace llvm::ELF;
  Elf64_Ehdr header;
  std::memcpy(&header, elf.data(), sizeof header);
  return (header.e_flags & EF_AMDGPU_FEATURE_XNACK_V4) ==
         EF_AMDGPU_FEATURE_XNACK_ON_V4;
}

static uint8_t *at(void *address, size_t size) {
  return gpu.at(reinterpret_cast<uint64_t>(address), size);
}

extern "C" {

Result hipInit(unsigned) { return success; }

Result hipRuntimeGetVersion(int *version) {
  *version = misbehaves("old-runtime") ? 60'241'134 : 70'051'831;
  return success;
}

const char *hipGetErrorName(Result result) {
  return result == invalidImage     ? "hipErrorInvalidImage"
         : result == noBinaryForGpu ? "hipErrorNoBinaryForGpu"
         : result == illegalAddress ? "hipErrorIllegalAddress"
                                    : "hipErrorUnknown";
}

Result hipGetDeviceCount(int *count) {
  *count = misbehaves("no-device") ? 0 : 1;
  return *count ? success : noDevice;
}

Result hipGetDeviceProperties(void *properties, int) {
  char *bytes = static_cast<char *>(properties);
  std::snprintf(bytes, 256, "Stand-in");
  std::snprintf(bytes + 396, 256, "gfx942:sramecc+:xnack-");
  return success;
}

Result hipSetDevice(int index) { return index == 0 ? success : invalidDevice; }

Result hipModuleLoadData(Handle *handle, const void *image) {
  llvm::StringRef linked = linkedElfAt(static_cast<const char *>(image));
  if (linked.empty())
    return invalidImage;
  const Target &target = *findTarget("gfx942");
  if (asksForXnack(linked))
    return noBinaryForGpu;
  auto module = std::make_unique<StandInModule>();
  if (errorToBool(
          gcn::createEmulator(target, linked).moveInto(module->emulator)))
    return noBinaryForGpu;

  gcn::CodeObject contents = cantFail(gcn::readCodeObject(target, linked));
  for (const auto &entry : contents.kernels) {
    const gcn::KernelMetadata &metadata = entry.metadata;
    StandInKernel &kernel = module->kernels[metadata.name];
    kernel = {metadata.name, module->emulator.get()};
    for (const gcn::Parameter &parameter : metadata.parameters) {
      kernel.needsHostcall |= parameter.kind == "hidden_hostcall_buffer";
      if (!parameter.isHidden())
        kernel.parameterSizes.push_back(parameter.size);
    }
  }
  if (misbehaves("reject") && module->holdsVictim())
    return invalidImage;
  if (misbehaves("no-binary") && module->holdsVictim())
    return noBinaryForGpu;
  *handle = module.release();
  return success;
}

Result hipModuleUnload(Handle module) {
  delete static_cast<StandInModule *>(module);
  return success;
}

Result hipModuleGetFunction(Handle *kernel, Handle module, const char *name) {
  *kernel = static_cast<StandInModule *>(module)->find(name);
  return *kernel ? success : notFound;
}

Result hipMalloc(void **address, size_t size) {
  *address = std::bit_cast<void *>(gpu.allocate(size));
  return success;
}

Result hipFree(void *address) {
  return gpu.release(reinterpret_cast<uint64_t>(address)) ? success
                                                          : invalidValue;
}

Result hipMemcpyHtoD(void *to, void *from, size_t size) {
  if (!at(to, size))
    return invalidValue;
  std::memcpy(at(to, size), from, size);
  return success;
}

Result hipMemcpyDtoH(void *to, void *from, size_t size) {
  if (!at(from, size))
    return invalidValue;
  std::memcpy(to, at(from, size), size);
  return success;
}

Result hipModuleLaunchKernel(Handle kernel, unsigned gridX, unsigned gridY,
                             unsigned gridZ, unsigned x, unsigned y, unsigned z,
                             unsigned sharedBytes, Handle, void **parameters,
                             void **extra) {
  if (extra)
    return invalidValue;
  // As on a machine without PCIe atomics.
  if (static_cast<StandInKernel *>(kernel)->needsHostcall)
    return illegalState;
  gpu.enqueue(*static_cast<StandInKernel *>(kernel), {gridX, gridY, gridZ},
              {x, y, z}, sharedBytes, parameters);
  return success;
}

Result hipDeviceSynchronize() {
  return gpu.synchronize() ? success : illegalAddress;
}

} // extern "C"

#define SAME_TYPE(name, symbol, type)                                          \
  static_assert(std::is_same_v<decltype(symbol), type>);
LANEFUZZ_HIP_FUNCTIONS(SAME_TYPE)
