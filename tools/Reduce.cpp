// The command `reduce`.

#include "ir/Context.h"
#include "tools/Devices.h"
#include "tools/Interrupt.h"
#include "tools/Toolchains.h"
#include "tools/UserFile.h"
#include "tools/UserTriage.h"
#include "tools/Verdicts.h"
#include "triage/FindingStore.h"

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

CommandResult runReduce(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  const std::string &file = options.files.front();
  Expected<UnderTest> tested = openUnderTest(options);
  if (!tested)
    return tested.takeError();
  Toolchain &toolchain = tested->toolchain();
  Expected<CaseFile> loaded = loadUserFile(file, options, toolchain, *context);
  if (!loaded)
    return loaded.takeError();
  Expected<FindingStore> store = FindingStore::open(options.out);
  if (!store)
    return store.takeError();
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  Oracle oracle(toolchain, devices.get());

  // Until the finding is saved, the best case so far has a file of its own,
  // which outlasts even `kill -9`.
  std::set<std::string> drafts;
  std::string problem;
  UserTriager triager(options, *tested, oracle, /*forReport=*/true);
  triager.onProgress = [&](StringRef text, StringRef ending) {
    if (!text.empty())
      problem = toString(writeFile(
          *drafts.insert((options.out + "/reducing" + ending).str()).first,
          text));
    return problem.empty() && !interrupted;
  };
  bool allKnown = false;
  auto save = [&](const Finding &finding) -> Expected<bool> {
    if (!problem.empty())
      return createStringError(problem);
    if (Error error = store->add(finding).takeError())
      return error;
    for (const std::string &draft : std::exchange(drafts, {}))
      std::ignore = sys::fs::remove(draft);
    printFinding(finding, store->folderOf(finding));
    allKnown &= finding.known;
    return !interrupted;
  };

  VerdictCounts counts(options.strict);
  catchInterrupts();
  auto reduceOne = [&](const CheckResult &checked) -> Error {
    printText(file, checked);
    outs().flush();
    Verdict verdict = checked.outcome().verdict;
    allKnown = checked.fails();
    if (checked.fails())
      if (Error error = triager.examine(checked, verdict, save))
        return error;
    counts.add(verdict, allKnown);
    return interrupted ? errorWithCause(Cause::Interrupted, "interrupted")
                       : Error::success();
  };
  if (Error error = checkAll(*loaded, oracle, toolchain, reduceOne))
    return error;
  return counts.status();
}

} // namespace lanefuzz
