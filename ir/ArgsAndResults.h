// What goes into a case and what comes out: its arguments and results, as
// numbers.

#ifndef LANEFUZZ_IR_ARGSANDRESULTS_H
#define LANEFUZZ_IR_ARGSANDRESULTS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Error.h"

namespace lanefuzz {

inline constexpr llvm::StringLiteral uniformAttrName = "lanefuzz.uniform";
inline constexpr llvm::StringLiteral valuesAttrName = "lanefuzz.values";

/// The most elements that one lane holds in a vector or a memref.
inline constexpr unsigned maxElements = 4096;

/// A signless integer, an index or a float, of 1 to 64 bits.
bool isScalarType(mlir::Type type);
/// A scalar, or a one-dimensional vector of scalars.
bool isValueType(mlir::Type type);

/// An LLVM struct of two scalars, which some operations give.
bool isPairType(mlir::Type type);
mlir::Type typeInPair(mlir::Type pair, unsigned index);

/// The width of a scalar, or of one element of a vector or a memref.
unsigned elementBits(mlir::Type type);
unsigned elementCount(mlir::Type type);
inline unsigned totalBits(mlir::Type type) {
  return elementBits(type) * elementCount(type);
}

/// The elements of a port for a whole workgroup, thread by thread.
using PortValues = std::vector<uint64_t>;

struct Port {
  enum class Kind {
    /// A value for each lane.
    Lane,
    /// One value for all lanes.
    Uniform,
    /// Each lane's own memref, which is an input and an output.
    Memory,
    Result,
  };

  Kind kind;
  /// Its place among the arguments, or among the results.
  unsigned position;
  mlir::Type type;

  unsigned bits() const { return elementBits(type); }
  unsigned elements() const { return elementCount(type); }
  bool isOutput() const { return kind == Kind::Memory || kind == Kind::Result; }
  /// Such as "result 0" or "argument 2".
  std::string name() const;
};

/// The arguments, then the results.
std::vector<Port> portsOf(mlir::func::FuncOp function);

/// Fails, with the reason, if lanefuzz cannot pass an argument or a result.
llvm::Error checkPorts(mlir::func::FuncOp function);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_ARGSANDRESULTS_H
