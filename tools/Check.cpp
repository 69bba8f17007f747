// The command `check`.

#include "ir/Context.h"
#include "tools/Devices.h"
#include "tools/Toolchains.h"
#include "tools/Verdicts.h"
#include "triage/Triager.h"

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
        triager(oracle, toolchain, {.known = &tested.known}),
        counts(options.strict) {}

  Error checkPath(const std::string &path);
  CommandResult finish() const;

private:
  Expected<std::vector<Finding>> triage(const CheckResult &checked);
  Error show(StringRef file, const CheckResult &checked);
  bool succeeded(Error error);

  const Options &options;
  Toolchain &toolchain;
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::unique_ptr<device::DevicePool> devices;
  Oracle oracle;
  Triager triager;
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
    auto failures = distinctFailures(checked, verdict, oracle, toolchain);
    if (!failures)
      return failures.takeError();
    for (const Failure &failure : *failures) {
      if (Error error =
              triager.examine(failure).moveInto(findings.emplace_back()))
        return error;
      if (!findings.back().known)
        return findings;
    }
  }
  return findings;
}

Error Checker::show(StringRef file, const CheckResult &checked) {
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

/// A bad file does not keep the others from being checked.
bool Checker::succeeded(Error error) {
  if (!error)
    return true;
  report(std::move(error));
  badInput = true;
  return false;
}

Error Checker::checkPath(const std::string &path) {
  Strings files = {path};
  if (sys::fs::is_directory(path) &&
      !succeeded(listCorpus(path).moveInto(files)))
    return Error::success();
  if (files.empty())
    succeeded(makeError("'{0}' holds no .mlir file and no finding", path));
  for (const std::string &file : files)
    if (std::vector<LoadedCase> cases;
        succeeded(loadFile(file, options.flags, *context).moveInto(cases)))
      if (Error error = checkAll(cases, oracle, [&](const CheckResult &each) {
            return show(file, each);
          }))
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
