// Reads and prints LLVM IR, of the linked version and of its neighbours.

#ifndef LANEFUZZ_IR_LLVMTEXT_H
#define LANEFUZZ_IR_LLVMTEXT_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace lanefuzz {

/// Reads text or bitcode, and does not verify it. Text of a newer LLVM is read
/// where `respellNewerIr` allows. A `dataLayout` replaces the module's own. An
/// error starts with the buffer's name and the line.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseLlvm(llvm::MemoryBufferRef buffer, llvm::LLVMContext &context,
          llvm::StringRef dataLayout = "");
/// For text that lanefuzz has printed itself.
std::unique_ptr<llvm::Module> parseOwnLlvm(llvm::StringRef text,
                                           llvm::LLVMContext &context);

/// The verifier's first complaint, with the instruction that it is about.
llvm::Error verifyLlvm(const llvm::Module &module);

std::string printLlvm(const llvm::Module &module);

/// Rewrites the float literals and the `denormal_fpenv` attribute of LLVM 23
/// and later. Each line keeps its number.
std::string respellNewerIr(llvm::StringRef text);

/// Drops what another version may not read, and what `opt` works out anew.
void respellFor(llvm::Module &module, unsigned majorVersion);

/// Removes the functions and variables that `root` does not reach.
void removeUnreachedGlobals(llvm::Function &root);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_LLVMTEXT_H
