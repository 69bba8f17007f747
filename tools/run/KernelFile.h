// Turns the file that `run` is given into a binary that an emulator reads.

#ifndef LANEFUZZ_TOOLS_RUN_KERNELFILE_H
#define LANEFUZZ_TOOLS_RUN_KERNELFILE_H

#include "tools/Commands.h"

namespace lanefuzz {

struct KernelFile {
  const Target *target = nullptr;
  std::string binary;
  /// What compiling a case has settled: the symbol of its kernel, which takes
  /// the place of --kernel, and the size that it was compiled for.
  std::optional<std::string> kernel;
  std::optional<Dim3> threads;
};

/// A binary is known by its contents. Text is known by the file's extension, or
/// else by its directives. Any other file is compiled.
llvm::Expected<KernelFile> loadKernelFile(const Options &options);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_RUN_KERNELFILE_H
