// The command `check`.

#include "ir/Context.h"
#include "tools/Devices.h"
#include "tools/Toolchains.h"
#include "tools/Verdicts.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

static CommandResult checkFiles(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  Oracle oracle(**toolchain, devices.get());
  Standing standing;
  bool badFile = false, sawBad = false;
  for (const std::string &file : options.files) {
    auto cases = loadFile(file, options.flags, *context);
    if (!cases) {
      report(cases.takeError());
      badFile = true;
      continue;
    }
    if (Error error = checkAll(*cases, oracle, [&](const CheckResult &checked) {
          (options.json ? printJson : printText)(file, checked);
          outs().flush();
          Verdict verdict = checked.outcome().verdict;
          standing.note(verdict, options.strict);
          sawBad |= verdict == options.badVerdict;
          return Error::success();
        }))
      return error;
  }
  if (options.badVerdict && sawBad && !badFile)
    return ExitFinding;
  if (options.badVerdict && standing.found)
    return makeError("it fails in another way");
  return badFile ? ExitCannotCheck : standing.status();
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
