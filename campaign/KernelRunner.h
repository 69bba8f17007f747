// What a worker does with an assignment of kernels in LLVM IR: it generates,
// judges and triages one after another.

#ifndef LANEFUZZ_CAMPAIGN_KERNELRUNNER_H
#define LANEFUZZ_CAMPAIGN_KERNELRUNNER_H

#include "campaign/BatchRunner.h"
#include "triage/KernelTriager.h"

namespace lanefuzz {

class KernelRunner {
public:
  explicit KernelRunner(const CampaignOptions &options);

  llvm::Expected<WorkReport> check(const Assignment &assignment);

private:
  llvm::Error checkOne(const KernelCase &program, uint64_t number,
                       WorkReport &report);
  llvm::Error triage(const KernelFailure &failure, WorkReport &report);

  const CampaignOptions &options;
  std::unique_ptr<Toolchain> toolchain;
  llvm::SmallVector<std::unique_ptr<Toolchain>> others;
  KernelTriager triager;
  std::unique_ptr<mlir::MLIRContext> context;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CAMPAIGN_KERNELRUNNER_H
