// The exit statuses of every command. Where several apply, the largest wins.

#ifndef LANEFUZZ_SUPPORT_EXITSTATUS_H
#define LANEFUZZ_SUPPORT_EXITSTATUS_H

namespace lanefuzz {

enum ExitStatus {
  ExitNothingFound = 0,
  ExitFinding = 1,
  /// Bad input, a broken environment, or nothing could be checked.
  ExitCannotCheck = 2,
  ExitInternalError = 3,
};

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_EXITSTATUS_H
