// The generator as the source of a campaign's programs.

#ifndef LANEFUZZ_CAMPAIGN_GENERATEDSOURCES_H
#define LANEFUZZ_CAMPAIGN_GENERATEDSOURCES_H

#include "campaign/Source.h"
#include "gen/kernel/KernelGenerator.h"
#include "triage/Steering.h"

namespace lanefuzz {

/// The generator's programs. One that `steering` removes is drawn again, and
/// so is one that has none of the rows in `focus`.
ProgramSource
generatedPrograms(const PartialConfig &flags,
                  const SupportedOpsSource &supportedOps = nullptr,
                  Steering *steering = nullptr,
                  std::vector<const OpRow *> focus = {});

/// The generator's kernels, of which `gpuFuncs` percent are a `gpu.func`. One
/// that `steering` removes is drawn again.
KernelSource generatedKernels(const PartialKernelConfig &flags,
                              const KernelSupport &support = {},
                              Steering *steering = nullptr,
                              unsigned gpuFuncs = 0);

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_GENERATEDSOURCES_H
