// Checks each kernel once, and then mutants of those that agree.

#include "tools/KernelSeeds.h"

#include "ir/Context.h"
#include "mutators/KernelMutator.h"
#include "tools/BaselineCheck.h"
#include "tools/Interrupt.h"
#include "tools/UserTriage.h"
#include "tools/Verdicts.h"
#include "triage/FindingStore.h"

using namespace llvm;

namespace lanefuzz {

Error fuzzKernels(std::vector<LoadedKernel> seeds, const UnderTest &tested,
                  Options &options) {
  auto start = std::chrono::steady_clock::now();
  auto elapsed = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                         start)
        .count();
  };
  auto hasTime = [&] {
    return !interrupted &&
           (!options.seconds || elapsed() < *options.seconds / 2);
  };
  Expected<FindingStore> store = FindingStore::open(options.out);
  if (!store)
    return store.takeError();
  Oracle oracle(tested.toolchain());
  UserTriager triager(options, tested, oracle, /*forReport=*/true);
  triager.onProgress = [&](StringRef, StringRef) { return hasTime(); };
  auto save = [&](const Finding &finding) -> Expected<bool> {
    if (Error error = store->add(finding).takeError())
      return error;
    return true;
  };

  std::unique_ptr<mlir::MLIRContext> context = createContext();
  catchInterrupts();
  VerdictCounts counts(options.strict);
  Random random{options.flags.seed.value_or(0)};
  std::vector<const LoadedKernel *> parents;
  uint64_t most = options.programs ? (*options.programs + 1) / 2 : UINT64_MAX;
  for (uint64_t number = 0; number < most && hasTime(); ++number) {
    bool isSeed = number < seeds.size();
    if (!isSeed && parents.empty())
      break;
    LoadedKernel kernel =
        isSeed ? seeds[number] : *parents[random.below(parents.size())];
    if (!isSeed) {
      kernel.pipelines = {
          kernel.pipelines[random.below(kernel.pipelines.size())]};
      kernel.program =
          mutateKernel(std::move(kernel.program), random, *context);
    }
    Expected<CheckResult> checked = checkKernel(kernel, tested.toolchain());
    if (!checked)
      return checked.takeError();
    Verdict verdict = checked->outcome().verdict;
    bool isOld = false;
    if (options.hasBaseline && checked->fails()) {
      Toolchain &baseline = *tested.others().front();
      Expected<BaselineResult> there =
          checkOnBaseline(*checked, oracle, baseline);
      if (!there)
        return there.takeError();
      isOld = !there->regression;
    }
    counts.add(verdict, isOld);
    if (isSeed && verdict == Verdict::Agree && kernel.program.mlir.empty())
      parents.push_back(&seeds[number]);
    if (checked->fails() && !isOld)
      if (Error error = triager.examine(*checked, verdict, save))
        return error;
  }
  outs() << "Kernel seeds and their mutants: " << counts.describe() << "\n";
  outs().flush();
  if (options.seconds)
    options.seconds =
        std::max(*options.seconds - elapsed(), *options.seconds / 4);
  return Error::success();
}

} // namespace lanefuzz
