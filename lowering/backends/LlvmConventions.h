// How the LLVM IR of each backend marks a kernel and names its parts.

#ifndef LANEFUZZ_LOWERING_BACKENDS_LLVMCONVENTIONS_H
#define LANEFUZZ_LOWERING_BACKENDS_LLVMCONVENTIONS_H

#include "launch/Target.h"

#include "llvm/IR/Function.h"
#include "llvm/TargetParser/Triple.h"

namespace lanefuzz {

struct LlvmConventions {
  const Backend &backend;
  /// The starts of its triples, and of the names of its intrinsics.
  llvm::StringRef triplePrefixes[2], intrinsicPrefix;
  llvm::CallingConv::ID kernelConvention;
  llvm::StringRef threadIdIntrinsic;
  /// For a file that names none of our chips.
  llvm::StringRef defaultTarget;
  /// The attributes with a kernel's exact size, and with its least and most
  /// threads or its largest size.
  llvm::StringRef requiredSizeAttribute, sizeRangeAttribute, maxSizeAttribute;
};

llvm::ArrayRef<LlvmConventions> allLlvmConventions();
/// Null if the target's backend does not use LLVM.
const LlvmConventions *llvmConventionsOf(const Target &target);

/// As the linked LLVM spells it.
llvm::Triple tripleOf(const Target &target);

bool isKernel(const llvm::Function &function);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_BACKENDS_LLVMCONVENTIONS_H
