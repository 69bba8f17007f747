// The command `reduce`.

#include "ir/Context.h"
#include "report/ReproFiles.h"
#include "tools/Devices.h"
#include "tools/Interrupt.h"
#include "tools/Toolchains.h"
#include "tools/Verdicts.h"
#include "triage/FindingStore.h"
#include "triage/Triager.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

static void printFinding(const Finding &finding, StringRef folder) {
  outs() << formatv("{0} {1} operation{2}, in {3}\n{4}",
                    finding.reduced ? "reduced to" : "left at",
                    finding.operations, finding.operations == 1 ? "" : "s",
                    folder, finding.caseText());
  if (finding.blameKind)
    outs() << formatv("blame: {0} ({1})\n", *finding.blame, *finding.blameKind);
  for (const auto &[toolchain, verdict] : finding.toolchains)
    outs() << formatv("  {0} on {1}\n", verdict, toolchain);
  if (std::optional<StringRef> text = finding.evidence.getString("explanation"))
    outs() << text->rtrim() << "\n";
}

/// Until the finding is saved, the best case so far has a file of its own,
/// which outlasts even `kill -9`.
static Error saveFinding(const Failure &failure, TriageOptions options,
                         Oracle &oracle, Toolchain &toolchain,
                         FindingStore &store, const std::string &draft) {
  std::string problem;
  options.reduce.onProgress = [&](const Failure &best, bool improved) {
    if (improved)
      problem = toString(writeFile(draft, best.program.print()));
    return problem.empty() && !interrupted;
  };
  Expected<Finding> finding =
      Triager(oracle, toolchain, std::move(options)).examine(failure);
  if (!finding)
    return finding.takeError();
  if (!problem.empty())
    return createStringError(problem);
  if (Error error = store.add(*finding).takeError())
    return error;
  std::ignore = sys::fs::remove(draft);
  printFinding(*finding, store.folderOf(*finding));
  return Error::success();
}

/// Configurations can fail alike for different reasons. This gives the plainest
/// one for each part of the compiler that is to blame.
static Expected<std::vector<Failure>>
distinctFailures(const CheckResult &checked, Oracle &oracle,
                 Toolchain &toolchain) {
  Judge judge = [&](ArrayRef<Case> programs) {
    return oracle.judge(
        programs,
        {checked.outcome().verdict == Verdict::InvalidOutput, false, false});
  };
  std::vector<Failure> failures;
  std::set<std::string> blamed;
  // The other levels, and the other sizes, go through much the same passes.
  std::set<std::tuple<bool, Selector, Strings>> tried;
  for (auto [config, outcome] : zip_equal(checked.configs, checked.outcomes)) {
    if (!checked.fails() || outcome.verdict != checked.outcome().verdict ||
        (interrupted && !failures.empty()))
      continue;
    const Pipeline &pipeline = config.pipeline;
    if (!outcome.compileFailure &&
        !tried.emplace(pipeline.opt == 0, pipeline.selector, pipeline.passes)
             .second)
      continue;
    Failure failure = {checked.source->in(config), outcome};
    std::optional<Blame> blame;
    if (!outcome.compileFailure && checked.configs.size() > 1)
      if (Error error = findBlame(failure, judge, toolchain).moveInto(blame))
        return error;
    if (blamed.insert(blame ? blame->name : unreducedSignatureOf(failure))
            .second)
      failures.push_back(std::move(failure));
  }
  return failures;
}

CommandResult runReduce(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  const std::string &file = options.files.front();
  auto cases = loadFile(file, options.flags, *context);
  if (!cases)
    return cases.takeError();
  Expected<FindingStore> store = FindingStore::open(options.out);
  if (!store)
    return store.takeError();
  auto toolchains = openToolchains(options);
  if (!toolchains)
    return toolchains.takeError();

  TriageOptions triage = {{options.flags}};
  triage.reducesHangs = true;
  triage.addReport = addReproFiles;
  triage.others = ArrayRef(*toolchains).drop_front();
  Toolchain &toolchain = *toolchains->front();
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  Oracle oracle(toolchain, devices.get());
  Standing standing;
  catchInterrupts();
  Error error =
      checkAll(*cases, oracle, [&](const CheckResult &checked) -> Error {
        printText(file, checked);
        outs().flush();
        standing.note(checked.outcome().verdict, options.strict);
        auto failures = distinctFailures(checked, oracle, toolchain);
        if (!failures)
          return failures.takeError();
        for (const Failure &failure : *failures)
          if (Error error = saveFinding(failure, triage, oracle, toolchain,
                                        *store, options.out + "/reducing.mlir"))
            return error;
        return interrupted ? makeError("interrupted") : Error::success();
      });
  if (error)
    return error;
  return standing.status();
}

} // namespace lanefuzz
