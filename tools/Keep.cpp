// The command `keep`, which adds findings to a corpus.

#include "ir/Context.h"
#include "support/Error.h"
#include "support/Files.h"
#include "tools/Devices.h"
#include "tools/Toolchains.h"
#include "triage/Corpus.h"
#include "triage/KernelTriager.h"
#include "triage/Triager.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

using Toolchains = ArrayRef<std::unique_ptr<Toolchain>>;

/// Versions name their passes and word their messages differently, so each one
/// that fails adds a signature.
static Error sign(const Failure &failure, bool isReduced, Oracle &oracle,
                  Toolchain &toolchain, Expectation &expectation) {
  Judge judge = [&](ArrayRef<Case> programs) {
    return oracle.judge(programs, {false, false, false});
  };
  std::optional<Blame> blame;
  if (Error error = findBlame(failure, judge, toolchain).moveInto(blame))
    return error;
  expectation.inMlir |= blame && StringRef(blame->tool).starts_with("mlir-");

  Finding finding;
  if (isReduced)
    finding.signature = signatureOf(failure, blame);
  else if (Error error =
               Triager(oracle, toolchain).examine(failure).moveInto(finding))
    return error;
  if (!is_contained(expectation.signatures, finding.signature))
    expectation.signatures.push_back(finding.signature);
  for (const Trigger &trigger : finding.triggers)
    addTrigger(expectation.triggers, trigger);
  return Error::success();
}

/// Each verdict is recorded for the major version, unless its releases give
/// different ones. A failure of the newest is expected of later versions too.
static void record(const std::map<std::vector<unsigned>, Verdict> &verdicts,
                   Expectation &expectation) {
  for (const auto &[numbers, verdict] : verdicts) {
    bool mixed = any_of(verdicts, [&](const auto &other) {
      return other.second != verdict && ArrayRef(other.first).take_front() ==
                                            ArrayRef(numbers).take_front();
    });
    ArrayRef<unsigned> stated = ArrayRef(numbers).take_front(mixed ? 3 : 1);
    std::string pattern = formatv(
        "{0:$[.]}{1}", make_range(stated.begin(), stated.end()),
        numbers == verdicts.rbegin()->first && verdict < Verdict::Agree ? "+"
                                                                        : "");
    if (!is_contained(expectation.verdicts[verdict], pattern))
      expectation.verdicts[verdict].push_back(pattern);
  }
}

static Expected<Verdict> judgeAndSign(const Case &program, bool isReduced,
                                      Toolchain &toolchain,
                                      device::DevicePool *devices,
                                      Expectation &expectation) {
  Oracle oracle(toolchain, devices);
  Expected<std::vector<Outcome>> outcomes = oracle.judge(program);
  if (!outcomes)
    return outcomes.takeError();
  const Outcome &outcome = outcomes->front();
  if (outcome.verdict < Verdict::Agree)
    if (Error error = sign({program.clone(), outcome}, isReduced, oracle,
                           toolchain, expectation))
      return error;
  return outcome.verdict;
}

static Expected<Verdict> judgeAndSign(const KernelCase &program, bool isReduced,
                                      Toolchain &toolchain,
                                      device::DevicePool *,
                                      Expectation &expectation) {
  auto outcome = KernelOracle(program, toolchain).judgeOne(program.how);
  if (!outcome)
    return outcome.takeError();
  if (outcome->verdict >= Verdict::Agree)
    return outcome->verdict;
  Expected<Finding> finding = KernelTriager(toolchain, {.reduces = !isReduced})
                                  .examine({program, *outcome});
  if (!finding)
    return finding.takeError();
  if (!is_contained(expectation.signatures, finding->signature))
    expectation.signatures.push_back(finding->signature);
  for (const Trigger &trigger : finding->triggers)
    addTrigger(expectation.triggers, trigger);
  return outcome->verdict;
}

/// Finds out what the case does on each toolchain.
template <typename AnyCase>
static Error observe(const AnyCase &program, bool isReduced,
                     Toolchains toolchains, device::DevicePool *devices,
                     Expectation &expectation) {
  std::vector<std::pair<const Toolchain *, Verdict>> seen;
  for (const std::unique_ptr<Toolchain> &toolchain : toolchains) {
    Expected<Verdict> verdict =
        judgeAndSign(program, isReduced, *toolchain, devices, expectation);
    if (!verdict)
      return verdict.takeError();
    outs() << formatv("  {0} on {1}\n", verdictName(*verdict),
                      toolchain->describe());
    if (*verdict != Verdict::Unsupported)
      seen.emplace_back(toolchain.get(), *verdict);
  }
  if (none_of(make_second_range(seen), wasChecked))
    return makeError(
        "none of the given toolchains can compile and check the case");

  std::map<std::vector<unsigned>, Verdict> verdicts;
  for (auto [toolchain, verdict] : seen)
    verdicts.emplace(numbersOf(expectation.inMlir ? toolchain->mlirVersion()
                                                  : toolchain->version()),
                     verdict);
  record(verdicts, expectation);
  return Error::success();
}

/// What is kept of an earlier expectation, with a title for the user to reword.
static Expectation startExpectation(Expectation expectation,
                                    const Target &target,
                                    const std::optional<Finding> &finding) {
  expectation.verdicts.clear();
  expectation.inMlir = false;
  if (!is_contained(expectation.seenOn, target.name))
    expectation.seenOn.emplace_back(target.name);
  if (std::exchange(expectation.signedIn, signatureVersion) != signatureVersion)
    expectation.signatures.clear();
  if (finding && !expectation.title)
    expectation.title = formatv(
        "{0}{1}{2}", verdictName(finding->verdict),
        finding->blame ? " in " + *finding->blame : "",
        finding->rows.empty()
            ? ""
            : " with " + join(ArrayRef(finding->rows).take_front(3), ", "));
  return expectation;
}

/// The text of the corpus file for the only case of `loaded`.
static Expected<std::string> textToKeep(const CorpusFile &loaded,
                                        Toolchains toolchains,
                                        device::DevicePool *devices) {
  if (loaded.cases.empty()) {
    const LoadedKernel &kernel = loaded.kernels.front();
    const KernelCase &program = kernel.program;
    if (!kernel.unsupported.empty())
      return makeError("it is unsupported: {0}", kernel.unsupported);
    Expectation expectation = startExpectation(
        loaded.kernelExpectations.front(), program.target(), loaded.finding);
    if (Error error =
            observe(program, loaded.finding && loaded.finding->reduced,
                    toolchains, devices, expectation))
      return error;
    return program.print(toJSON(expectation));
  }
  const LoadedCase &source = loaded.cases.front();
  const Target &target = *source.config.targets.front();
  Case program = source.in(source.config.simplest(target));
  Expectation expectation =
      startExpectation(loaded.expectations.front(), target, loaded.finding);
  // Only reduction gives triggers.
  if (Error error = observe(program, !expectation.triggers.empty(), toolchains,
                            devices, expectation))
    return error;
  return printWith(program, expectation);
}

/// `out` is a folder, or the name of a new file.
static Error keep(StringRef file, const std::string &out, Toolchains toolchains,
                  device::DevicePool *devices) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  Expected<CorpusFile> loaded =
      loadCorpusFile(file, *context, toolchains.front().get());
  if (!loaded)
    return loaded.takeError();
  if (loaded->finding && loaded->finding->reproduces != Reproduces::Always)
    return makeError("{0}: error: a corpus cannot hold a failure that shows "
                     "only in a batch or only sometimes; keep its folder",
                     file);
  bool isKernel = loaded->cases.empty();
  if (loaded->cases.size() + loaded->kernels.size() != 1 ||
      (!isKernel && loaded->cases.front().config.targets.size() != 1))
    return makeError("{0}: error: `keep` needs exactly one case and one "
                     "target; run `lanefuzz reduce` on the file first",
                     file);

  StringRef ending =
      isKernel ? loaded->kernels.front().program.fileEnding() : ".mlir";
  std::string path = isCaseFileName(out)
                         ? out
                         : (out + "/" + nameOfCorpusFile(file) + ending).str();
  if (isLlvmFileName(path) != (ending == ".ll"))
    return makeError("{0}: error: this case needs a {1} file, not '{2}'", file,
                     ending, path);
  if (sys::fs::exists(path))
    return makeError("'{0}' is there already, and stays as it is", path);
  outs() << path << "\n";
  Expected<std::string> text = textToKeep(*loaded, toolchains, devices);
  if (!text)
    return createFileError(file, text.takeError());
  if (sys::path::has_parent_path(path))
    if (Error error = createFolder(sys::path::parent_path(path)))
      return error;
  return writeFile(path, *text);
}

CommandResult runKeep(const Options &options) {
  Strings files;
  for (const std::string &path : options.files) {
    Expected<Strings> found = listCorpus(path);
    if (!found)
      return found.takeError();
    if (found->empty())
      return makeError("'{0}' holds no finding", path);
    append_range(files, *found);
  }
  if (isCaseFileName(options.out) && files.size() > 1)
    return makeError("{0} findings need a folder for --out, not a file",
                     files.size());
  auto toolchains = openToolchains(options);
  if (!toolchains)
    return toolchains.takeError();
  std::unique_ptr<device::DevicePool> devices = openDevices(options);

  ExitStatus status = ExitNothingFound;
  for (const std::string &file : files)
    if (Error error = keep(file, options.out, *toolchains, devices.get())) {
      report(std::move(error));
      status = ExitCannotCheck;
    }
  return status;
}

} // namespace lanefuzz
