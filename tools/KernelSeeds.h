// The first part of `fuzz --seeds`: the kernels among the seeds, and their
// mutants.

#ifndef LANEFUZZ_TOOLS_KERNELSEEDS_H
#define LANEFUZZ_TOOLS_KERNELSEEDS_H

#include "lowering/CaseFile.h"
#include "tools/Toolchains.h"

namespace lanefuzz {

/// Adds what fails to the campaign's findings. It uses at most half of the time
/// and of the programs, and takes the time that it uses from `options`.
llvm::Error fuzzKernels(std::vector<LoadedKernel> seeds,
                        const UnderTest &tested, Options &options);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_KERNELSEEDS_H
