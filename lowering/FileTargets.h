// Works out what a file of LLVM IR is meant to be compiled for.

#ifndef LANEFUZZ_LOWERING_FILETARGETS_H
#define LANEFUZZ_LOWERING_FILETARGETS_H

#include "ir/LlvmConventions.h"

namespace lanefuzz {

struct FileTargets {
  std::vector<const Target *> targets;
  /// The newest version of PTX that it asks for with one of those chips, such
  /// as 88, or 0.
  unsigned ptxVersion = 0;
};

/// A chip comes from the function's attributes, or else from the triple, or
/// else from the RUN lines of `text`. If none of those is ours, one of its
/// generation is taken, or else the backend's default, and without a backend
/// every target that uses LLVM.
FileTargets targetsOf(const llvm::Function &function, llvm::StringRef text);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_FILETARGETS_H
