// Statements that compute within a lane and need no control flow. Each takes
// its operands from the pool, and gives its result.

#ifndef LANEFUZZ_GEN_KERNEL_PERLANESTATEMENTS_H
#define LANEFUZZ_GEN_KERNEL_PERLANESTATEMENTS_H

#include "gen/kernel/IrValuePool.h"

namespace lanefuzz::kernelgen {

llvm::Value *writeInteger(IrValuePool &pool, llvm::Type *type);
llvm::Value *writeIntegerIdiom(IrValuePool &pool, llvm::Type *type);
llvm::Value *writeFloat(IrValuePool &pool, llvm::Type *type);
/// The negation or the magnitude of a float of this type, as an integer.
llvm::Value *writeModifiedBits(IrValuePool &pool, llvm::Type *type);
/// `type` is a vector, or the element of one.
llvm::Value *writeVector(IrValuePool &pool, llvm::Type *type);
/// One of the backend's own intrinsics.
llvm::Value *writeMathIntrinsic(IrValuePool &pool);
/// A few matrix products, of which each accumulates into the one before. It
/// needs the whole wave. Null if the chip has none that the reference reads.
llvm::Value *writeMatrixProducts(IrValuePool &pool);

} // namespace lanefuzz::kernelgen

#endif // LANEFUZZ_GEN_KERNEL_PERLANESTATEMENTS_H
