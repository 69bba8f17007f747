// A module of MLIR that holds a file of LLVM IR in an attribute, and loads as
// that file.

#ifndef LANEFUZZ_IR_EMBEDDEDLLVM_H
#define LANEFUZZ_IR_EMBEDDEDLLVM_H

#include "mlir/IR/MLIRContext.h"

#include <optional>
#include <string>

namespace lanefuzz {

std::string embedInMlir(llvm::StringRef llvmFile);

/// Nothing unless `text` is such a module.
std::optional<std::string> extractEmbedded(llvm::StringRef text,
                                           mlir::MLIRContext &context);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_EMBEDDEDLLVM_H
