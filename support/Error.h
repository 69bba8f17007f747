// The two ways in which lanefuzz fails: with a message for the user, or with an
// internal error, which is a fault of lanefuzz itself.

#ifndef LANEFUZZ_SUPPORT_ERROR_H
#define LANEFUZZ_SUPPORT_ERROR_H

#include "support/ExitStatus.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstdlib>

namespace lanefuzz {

template <typename... Args>
llvm::Error makeError(const char *format, Args &&...args) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Args>(args)...).str());
}

[[noreturn]] inline void internalError(const llvm::Twine &message) {
  llvm::outs().flush();
  llvm::errs() << "lanefuzz: internal error: " << message << "\n";
  std::_Exit(ExitInternalError);
}

/// Has the calling child process write its stack to standard error if it
/// crashes.
void reportCrashesOfChild();

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_ERROR_H
