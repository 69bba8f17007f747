// How the LLVM IR of each backend marks a kernel and names its parts.

#ifndef LANEFUZZ_IR_LLVMCONVENTIONS_H
#define LANEFUZZ_IR_LLVMCONVENTIONS_H

#include "launch/Target.h"

#include "llvm/IR/Function.h"
#include "llvm/TargetParser/Triple.h"

namespace lanefuzz {

/// The same on both backends.
enum AddressSpace : unsigned {
  GenericAddressSpace = 0,
  GlobalAddressSpace = 1,
  SharedAddressSpace = 3,
  ConstantAddressSpace = 4,
  PrivateAddressSpace = 5
};

struct LlvmConventions {
  const Backend &backend;
  /// As the linked LLVM spells it.
  llvm::StringRef triple;
  /// The starts of its triples, and of the names of its intrinsics.
  llvm::StringRef triplePrefixes[2], intrinsicPrefix;
  llvm::CallingConv::ID kernelConvention;
  llvm::StringRef threadIdIntrinsic, workgroupIdIntrinsic, barrierIntrinsic;
  /// If not, the barrier orders memory itself.
  bool barrierNeedsFences = false;
  /// The names of synchronization scopes.
  llvm::StringRef workgroupScope, deviceScope;
  /// For a file that names none of our chips.
  llvm::StringRef defaultTarget;
  /// The attributes with a kernel's exact size, and with its least and most
  /// threads or its largest size.
  llvm::StringRef requiredSizeAttribute, sizeRangeAttribute, maxSizeAttribute;
};

llvm::ArrayRef<LlvmConventions> allLlvmConventions();
/// Null if the target's backend does not use LLVM.
const LlvmConventions *llvmConventionsOf(const Target &target);

/// The target's backend must use LLVM.
llvm::Triple tripleOf(const Target &target);

bool isKernel(const llvm::Function &function);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_LLVMCONVENTIONS_H
