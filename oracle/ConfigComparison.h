// Judges a kernel that the reference cannot read, by comparing what its
// configurations compute.

#ifndef LANEFUZZ_ORACLE_CONFIGCOMPARISON_H
#define LANEFUZZ_ORACLE_CONFIGCOMPARISON_H

#include "oracle/KernelOracle.h"

namespace lanefuzz {

/// Sets the outcome of each that has an emulator. `sets` has the number of each
/// launch's inputs, and `reason` says what the reference cannot read.
void compareWithEachOther(llvm::MutableArrayRef<KernelOracle::Compiled> all,
                          const llvm::Module &module,
                          llvm::ArrayRef<Launch> launches,
                          llvm::ArrayRef<unsigned> sets,
                          llvm::StringRef reason);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_CONFIGCOMPARISON_H
