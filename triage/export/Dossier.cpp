// Gathers the files of a finding.

#include "triage/export/Dossier.h"

#include "lowering/Kernel.h"

using namespace llvm;

namespace lanefuzz {

Error addDossier(Finding &finding, const Failure &failure,
                 const std::optional<Blame> &, Toolchain &toolchain) {
  finding.files["kernel.mlir"] =
      wrapInKernels(&failure.program, toolchain.hasGpuBallot()).text;
  return Error::success();
}

} // namespace lanefuzz
