// Loads a file that the user has named, and applies the flags to its cases.

#ifndef LANEFUZZ_TOOLS_USERFILE_H
#define LANEFUZZ_TOOLS_USERFILE_H

#include "lowering/CaseFile.h"
#include "tools/Commands.h"

namespace lanefuzz {

/// With --kernel or --arg, or with `wantsOne`, it gives one function of the
/// file.
llvm::Expected<CaseFile> loadUserFile(llvm::StringRef path,
                                      const Options &options,
                                      const Toolchain &toolchain,
                                      mlir::MLIRContext &context,
                                      bool wantsOne = false);

/// The one kernel of a file that was loaded for one target.
llvm::Expected<KernelCase> onlyKernelOf(const CaseFile &file);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_USERFILE_H
