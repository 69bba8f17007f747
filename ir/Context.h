// MLIR contexts that know every upstream dialect.

#ifndef LANEFUZZ_IR_CONTEXT_H
#define LANEFUZZ_IR_CONTEXT_H

#include "mlir/IR/MLIRContext.h"

#include <memory>

namespace lanefuzz {

/// The context starts no threads, so its process can fork. The dialects of the
/// table of operations are loaded.
std::unique_ptr<mlir::MLIRContext> createContext();

} // namespace lanefuzz

#endif // LANEFUZZ_IR_CONTEXT_H
