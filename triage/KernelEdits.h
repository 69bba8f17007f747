// The edits that make a kernel in LLVM IR smaller.

#ifndef LANEFUZZ_TRIAGE_KERNELEDITS_H
#define LANEFUZZ_TRIAGE_KERNELEDITS_H

#include "launch/Target.h"

#include "llvm/IR/Function.h"

namespace lanefuzz {

struct KernelEdit {
  llvm::StringRef name;
  bool (*applies)(const llvm::Instruction &);
  /// It erases no other instruction. The result need not be valid.
  void (*apply)(llvm::Instruction &);
};

/// The edits that can be made in many places at once, the strongest first.
llvm::ArrayRef<KernelEdit> kernelEdits();

/// Whether `makeOutput` takes it.
bool canBeOutput(const llvm::Instruction &instruction);
/// Has each thread store the value in a new buffer, and end there. Returns the
/// kernel, which has one more parameter.
llvm::Function *makeOutput(llvm::Instruction &instruction,
                           const Target &target);

/// Returns the kernel.
llvm::Function *removeUnusedParameters(llvm::Function &kernel);
/// Those of functions and parameters, and metadata. It keeps `convergent`, and
/// what a call needs to pass its arguments.
void removeAttributes(llvm::Module &module);
/// Lets the kernel run with any number of threads.
void removeRequiredSize(llvm::Function &kernel, const Target &target);

/// Removes what is unreachable or dead, and joins straight-line blocks.
void cleanUp(llvm::Function &kernel);
void nameValues(llvm::Module &module);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KERNELEDITS_H
