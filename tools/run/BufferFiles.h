// The folders of --expect and --out, which hold a file argN.npy for a buffer.

#ifndef LANEFUZZ_TOOLS_RUN_BUFFERFILES_H
#define LANEFUZZ_TOOLS_RUN_BUFFERFILES_H

#include "tools/LaunchFlags.h"
#include "tools/run/Difference.h"

#include <map>

namespace lanefuzz {

/// What some of a launch's buffers should hold at its end.
struct ExpectedBuffers {
  /// By the number of the argument.
  std::map<size_t, Array> arrays;
  Tolerance tolerance;
  std::vector<std::string> files;

  /// Says how each buffer differs, if any does.
  std::optional<std::string> compare(llvm::ArrayRef<Argument> arguments) const;
};

/// Fails unless the folder has such files, and each fits its buffer.
llvm::Expected<ExpectedBuffers> readExpected(const std::string &folder,
                                             const TypedLaunch &typed);

/// Creates the folder. Fails if a result would replace one of `inputs`.
llvm::Error prepareOutput(const std::string &folder, const TypedLaunch &typed,
                          llvm::ArrayRef<std::string> inputs);
llvm::Error writeBuffers(const std::string &folder, const TypedLaunch &typed,
                         llvm::ArrayRef<Argument> arguments);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_RUN_BUFFERFILES_H
