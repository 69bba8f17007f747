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
    outs() << formatv(
        "blame: {0} ({1}){2}\n", *finding.blame, *finding.blameKind,
        finding.blameConfirmed == false
            ? ", not confirmed: the case still fails without this pass"
            : "");
  printKnownBug(finding);
  for (const auto &[toolchain, verdict] : finding.toolchains)
    outs() << formatv("  {0} on {1}\n", verdict, toolchain);
  if (std::optional<StringRef> text = finding.evidence.getString("explanation"))
    outs() << text->rtrim() << "\n";
}

/// Until the finding is saved, the best case so far has a file of its own,
/// which outlasts even `kill -9`.
/// Returns whether the failure is known.
static Expected<bool> saveFinding(const Failure &failure, TriageOptions options,
                                  Oracle &oracle, Toolchain &toolchain,
                                  FindingStore &store,
                                  const std::string &draft) {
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
  return finding->known;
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
  Expected<UnderTest> tested = openUnderTest(options);
  if (!tested)
    return tested.takeError();

  TriageOptions triage = {.reduce = {options.flags},
                          .reducesHangs = true,
                          .addReport = addReproFiles,
                          .known = &tested->known,
                          .reportsKnown = true,
                          .others = ArrayRef(tested->toolchains).drop_front()};
  Toolchain &toolchain = tested->toolchain();
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  Oracle oracle(toolchain, devices.get());
  VerdictCounts counts(options.strict);
  catchInterrupts();
  auto reduceOne = [&](const CheckResult &checked) -> Error {
    printText(file, checked);
    outs().flush();
    Verdict verdict = checked.outcome().verdict;
    std::vector<Failure> failures;
    if (checked.fails())
      if (Error error = distinctFailures(checked, verdict, oracle, toolchain)
                            .moveInto(failures))
        return error;
    bool allKnown = checked.fails();
    for (const Failure &failure : failures) {
      Expected<bool> isKnown =
          saveFinding(failure, triage, oracle, toolchain, *store,
                      options.out + "/reducing.mlir");
      if (!isKnown)
        return isKnown.takeError();
      allKnown &= *isKnown;
      if (interrupted)
        break;
    }
    counts.add(verdict, allKnown);
    return interrupted ? errorWithCause(Cause::Interrupted, "interrupted")
                       : Error::success();
  };
  if (Error error = checkAll(*cases, oracle, reduceOne))
    return error;
  return counts.status();
}

} // namespace lanefuzz
