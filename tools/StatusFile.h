// `--status-file`: how a command ended, for programs that call it.

#ifndef LANEFUZZ_TOOLS_STATUSFILE_H
#define LANEFUZZ_TOOLS_STATUSFILE_H

#include "tools/Commands.h"

namespace lanefuzz {

/// The reasons for exit status 2 that a caller may want to tell apart.
enum class Cause : uint8_t {
  Other,
  NothingChecked,
  Interrupted,
  TooManyUnchecked
};

llvm::Error errorWithCause(Cause cause, const llvm::Twine &message);

inline llvm::Error nothingChecked() {
  return errorWithCause(Cause::NothingChecked, "nothing could be checked");
}

/// Returns the same result, unless the file cannot be written.
CommandResult writeStatusFile(const std::string &path, CommandResult result);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_STATUSFILE_H
