// Makes a function of LLVM IR into a module with one kernel, for one target.

#ifndef LANEFUZZ_LOWERING_LLVMKERNEL_H
#define LANEFUZZ_LOWERING_LLVMKERNEL_H

#include "ir/LlvmConventions.h"
#include "launch/Launch.h"

#include "llvm/Support/Error.h"

namespace lanefuzz {

struct LlvmKernel {
  std::unique_ptr<llvm::Module> module;
  llvm::Function *kernel;
  Dim3 threads;
  /// For a plain function: which of its arguments have a value for each lane,
  /// and whether one more buffer takes its result.
  std::vector<bool> isPerLane;
  bool hasResultBuffer = false;
};

/// Copies the function and all that it reaches. A plain function gets a kernel
/// around it. `threads` is what the user asks for. An error is the reason why
/// the function is unsupported.
llvm::Expected<LlvmKernel> extractKernel(const llvm::Function &function,
                                         const Target &target,
                                         std::optional<Dim3> threads);

/// A copy of a kernel with other parameters. Those that `keeps` rejects must be
/// unused. The old kernel is erased.
llvm::Function *
changeParameters(llvm::Function &kernel,
                 llvm::function_ref<bool(const llvm::Argument &)> keeps,
                 llvm::ArrayRef<llvm::Type *> added);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_LLVMKERNEL_H
