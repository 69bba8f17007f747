// The flags that say how a kernel is launched.

#ifndef LANEFUZZ_TOOLS_LAUNCHFLAGS_H
#define LANEFUZZ_TOOLS_LAUNCHFLAGS_H

#include "launch/Launch.h"
#include "tools/Npy.h"

namespace lanefuzz {

struct LaunchFlags {
  std::optional<std::string> kernel;
  std::optional<Dim3> grid, threads;
  std::optional<uint32_t> sharedBytes;
  /// The text of each --arg.
  std::vector<std::string> arguments;
};

/// A launch, with what it does not say of its buffers.
struct TypedLaunch {
  Launch launch;
  /// One for each argument. Only a buffer has a type.
  std::vector<std::optional<ArrayType>> types;
  /// The files that the arguments were read from.
  std::vector<std::string> files;
};

/// Reads X[,Y[,Z]], each at least 1.
std::optional<Dim3> parseSize(llvm::StringRef text);

/// Gives the index of a kernel. `wanted` is its symbol, or its C++ name with or
/// without its namespaces, template arguments and parameters. An error lists
/// the names.
llvm::Expected<size_t> chooseKernel(llvm::ArrayRef<std::string> names,
                                    const std::optional<std::string> &wanted);

/// Reads the arguments alone. `kernel` gives `int:` and `float:` their sizes.
llvm::Expected<TypedLaunch> readArguments(const LaunchFlags &flags,
                                          const KernelSignature &kernel = {});

/// Reads the arguments, and checks that all fits the kernel. An error names the
/// argument or the flag.
llvm::Expected<TypedLaunch> readLaunch(const LaunchFlags &flags,
                                       const KernelSignature &kernel);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_LAUNCHFLAGS_H
