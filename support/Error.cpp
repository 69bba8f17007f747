// Reports crashes.

#include "support/Error.h"

#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"

#include <csignal>

namespace lanefuzz {

void reportCrashesOfChild() {
  // LLVM believes that the parent's handlers are still installed, and would
  // install none. Taking them down brings back the ones before them.
  llvm::sys::unregisterHandlers();
  for (int number = 1; number < NSIG; ++number)
    std::signal(number, SIG_DFL);
  llvm::sys::PrintStackTraceOnErrorSignal("lanefuzz");
  llvm::setBugReportMsg("");
  llvm::EnablePrettyStackTrace();
}

} // namespace lanefuzz
