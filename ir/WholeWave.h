// AMD's whole-wave mode. `set.inactive` gives the inactive lanes a value, and
// what lies between it and `strict.wwm` runs in every lane of the wave.

#ifndef LANEFUZZ_IR_WHOLEWAVE_H
#define LANEFUZZ_IR_WHOLEWAVE_H

#include "ir/Case.h"

namespace lanefuzz {

inline constexpr llvm::StringLiteral setInactiveName =
    "llvm.amdgcn.set.inactive";
inline constexpr llvm::StringLiteral wholeWaveName = "llvm.amdgcn.strict.wwm";

/// The operations that run in every lane, for a case whose operations all have
/// rows. LLVM promises little beyond one shape, and any other is an error: a
/// run of operations in one block that takes only constants and results of
/// `set.inactive`, and whose results leave only through `strict.wwm`.
llvm::Expected<llvm::DenseSet<mlir::Operation *>>
findWholeWaveOperations(const Case &program);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_WHOLEWAVE_H
