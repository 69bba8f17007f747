// How the code that is free of LLVM, and so of llvm::Error, reports a failure.

#ifndef LANEFUZZ_LAUNCH_MAYBEERROR_H
#define LANEFUZZ_LAUNCH_MAYBEERROR_H

#include <optional>
#include <string>

namespace lanefuzz {

/// A message for the user, or nothing if all went well.
using MaybeError = std::optional<std::string>;

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_MAYBEERROR_H
