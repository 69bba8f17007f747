// The command `check`.

#include "ir/Context.h"
#include "tools/BaselineCheck.h"
#include "tools/Devices.h"
#include "tools/Toolchains.h"
#include "tools/Trace.h"
#include "tools/UserFile.h"
#include "tools/UserTriage.h"
#include "tools/Verdicts.h"

#include "llvm/Support/FileSystem.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

namespace {

class Checker {
public:
  Checker(const Options &options, const UnderTest &tested)
      : options(options), toolchain(tested.toolchain()),
        devices(openDevices(options)), oracle(toolchain, devices.get()),
        triager(options, tested, oracle, /*forReport=*/false),
        counts(options.strict) {
    if (options.hasBaseline) {
      baseline = tested.others().front().get();
      onBaseline.emplace(*baseline, devices.get());
    }
  }

  Error checkPath(const std::string &path);
  CommandResult finish() const;

private:
  Expected<std::vector<Finding>> triage(const CheckResult &checked);
  Error show(StringRef file, const CheckResult &checked);
  Error showReview(StringRef file, const CheckResult &checked);
  void trace(raw_ostream &stream, const CheckResult &checked);

  const Options &options;
  Toolchain &toolchain;
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::unique_ptr<device::DevicePool> devices;
  Oracle oracle;
  UserTriager triager;
  Toolchain *baseline = nullptr;
  std::optional<Oracle> onBaseline;
  VerdictCounts counts;
  bool badInput = false, sawBadVerdict = false;
};

} // namespace

/// A finding for each distinct failure, up to the first that is not known.
Expected<std::vector<Finding>> Checker::triage(const CheckResult &checked) {
  std::vector<Finding> findings;
  for (Verdict verdict : allVerdicts()) {
    if (options.known.empty() || verdict >= Verdict::Agree ||
        (!isFinding(verdict, options.strict) && !findings.empty()))
      break;
    if (Error error =
            triager.examine(checked, verdict, [&](const Finding &finding) {
              return findings.emplace_back(finding).known;
            }))
      return error;
    if (!findings.empty() && !findings.back().known)
      break;
  }
  return findings;
}

/// On the inputs that fail, if any do.
void Checker::trace(raw_ostream &stream, const CheckResult &checked) {
  std::optional<unsigned> set = checked.outcome().inputSet;
  if (!checked.kernel) {
    printTrace(stream, checked.source->in(checked.config()), set.value_or(0));
  } else if (checked.kernel->unsupported.empty()) {
    const KernelCase &program = checked.kernel->program;
    KernelOracle reference(program, toolchain);
    printTrace(stream, program, reference,
               set ? *set : firstDefinedSet(program, reference));
  }
}

/// Only the baseline decides what is known.
Error Checker::showReview(StringRef file, const CheckResult &checked) {
  Expected<BaselineResult> there =
      checkOnBaseline(checked, *onBaseline, *baseline);
  if (!there)
    return there.takeError();
  Verdict verdict = checked.outcome().verdict;
  bool isNew =
      there->regression &&
      (checked.outcomes[*there->regression].verdict == verdict ||
       isFinding(checked.outcomes[*there->regression].verdict, options.strict));
  bool isKnown = checked.fails() && !isNew;
  bool isFixed = verdict == Verdict::Agree && isFinding(there->verdict);
  if (options.json) {
    json::Object object = toJSON(file, checked);
    for (const auto &[key, value] : knownKeysOf({}))
      object[key] = value;
    object["known"] = isKnown;
    object["fixed"] = isFixed;
    object["baseline_verdict"] = verdictName(there->verdict);
    outs() << json::Value(std::move(object)) << "\n";
  } else {
    printText(file, checked);
    if (isNew)
      outs() << formatv(
          "  new: the baseline does not have the {0} with {1}\n",
          verdictName(checked.outcomes[*there->regression].verdict),
          checked.describe(*there->regression));
    else if (isKnown)
      outs() << "  known: the baseline fails too\n";
    else if (isFixed)
      outs() << "  fixed: the baseline's verdict is "
             << verdictName(there->verdict) << "\n";
  }
  outs().flush();
  counts.add(verdict, isKnown);
  sawBadVerdict |= verdict == options.badVerdict && !isKnown;
  return Error::success();
}

Error Checker::show(StringRef file, const CheckResult &checked) {
  if (raw_ostream *stream = traceStream(options))
    trace(*stream, checked);
  if (baseline)
    return showReview(file, checked);
  Expected<std::vector<Finding>> findings = triage(checked);
  if (!findings)
    return findings.takeError();
  bool isKnown = !findings->empty() && findings->back().known;
  if (options.json) {
    json::Object object = toJSON(file, checked);
    object["known"] = isKnown;
    const Finding &decisive = findings->empty() ? Finding()
                              : isKnown         ? findings->front()
                                                : findings->back();
    for (const auto &[key, value] : knownKeysOf(decisive))
      object[key] = value;
    outs() << json::Value(std::move(object)) << "\n";
  } else {
    printText(file, checked);
    std::set<std::string> shown;
    for (const Finding &finding : *findings)
      if (shown.insert(finding.signature).second)
        printKnownBug(finding);
    if (!findings->empty() && !findings->back().bug)
      outs() << formatv("  new: no known bug explains the {0} with {1}\n",
                        verdictName(findings->back().verdict),
                        findings->back().config.describe());
  }
  outs().flush();
  counts.add(checked.outcome().verdict, isKnown);
  sawBadVerdict |= checked.outcome().verdict == options.badVerdict && !isKnown;
  return Error::success();
}

Error Checker::checkPath(const std::string &path) {
  Strings files = {path};
  if (sys::fs::is_directory(path) &&
      !succeeded(listCorpus(path).moveInto(files), badInput))
    return Error::success();
  if (files.empty())
    succeeded(makeError("'{0}' holds no finding, and no .mlir, .ll, .bc, .hip "
                        "or .cu file",
                        path),
              badInput);
  for (const std::string &file : files)
    if (CaseFile loaded; succeeded(
            loadUserFile(file, options, toolchain, *context).moveInto(loaded),
            badInput))
      if (Error error = checkAll(
              loaded, oracle, toolchain,
              [&](const CheckResult &each) { return show(file, each); },
              options.checksEachPass))
        return error;
  return Error::success();
}

CommandResult Checker::finish() const {
  (options.json ? errs() : outs()) << counts.describe() << "\n";
  if (options.badVerdict && sawBadVerdict && !badInput)
    return ExitFinding;
  if (options.badVerdict && counts.hasNewFinding())
    return makeError("it fails, but not with the verdict that --bad names");
  return badInput ? ExitCannotCheck : counts.status();
}

static CommandResult checkFiles(const Options &options) {
  Expected<UnderTest> tested = openUnderTest(options);
  if (!tested)
    return tested.takeError();
  Checker checker(options, *tested);
  for (const std::string &path : options.files)
    if (Error error = checker.checkPath(path))
      return error;
  return checker.finish();
}

/// Git takes every small exit status for a bad commit, that of an internal
/// error too. So a child does the work, and only the child returns from here.
static void translateForGit() {
  constexpr int cannotJudge = 125;
  pid_t child = fork();
  if (child == 0)
    return;
  int status = 0;
  bool judged = child > 0 && waitpid(child, &status, 0) == child &&
                WIFEXITED(status) && WEXITSTATUS(status) <= ExitFinding;
  std::_Exit(judged ? WEXITSTATUS(status) : cannotJudge);
}

CommandResult runCheck(const Options &options) {
  if (options.bisects)
    translateForGit();
  return checkFiles(options);
}

} // namespace lanefuzz
