// The three backends.

#include "launch/Backend.h"

namespace lanefuzz {

const Backend amdgpuBackend = {.name = "AMDGPU",
                               .number = 0,
                               .convergence = Convergence::Implicit,
                               .driverApi = DriverApi::Hip,
                               .hasGlobalISel = true,
                               .hasScalarRegisters = true,
                               .emitsMachineCode = true};

const Backend nvptxBackend = {.name = "NVPTX",
                              .number = 1,
                              .convergence = Convergence::MemberMasks,
                              .driverApi = DriverApi::Cuda};

const Backend spirvBackend = {.name = "SPIR-V",
                              .number = 2,
                              .convergence = Convergence::Maximal,
                              .driverApi = DriverApi::Vulkan,
                              .indexBits = 32,
                              .usesLlvm = false,
                              .isShader = true};

} // namespace lanefuzz
