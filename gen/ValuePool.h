// The values that a program under construction can use, and what is guaranteed
// about each. The pool makes new ones on demand: constants, arguments and the
// lane's number.

#ifndef LANEFUZZ_GEN_VALUEPOOL_H
#define LANEFUZZ_GEN_VALUEPOOL_H

#include "gen/SwarmConfig.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lanefuzz {

/// What holds of a value in all lanes that are active where it is made. As a
/// requirement on an operand, false means that it does not matter.
struct Guarantees {
  bool defined = false;
  bool uniform = false;

  Guarantees operator&(Guarantees other) const {
    return {defined && other.defined, uniform && other.uniform};
  }
  bool meets(Guarantees required) const {
    return defined >= required.defined && uniform >= required.uniform;
  }
};

inline constexpr Guarantees anyValue = {};
inline constexpr Guarantees definedValue = {true, false};
inline constexpr Guarantees uniformValue = {true, true};

class ValuePool {
public:
  /// New operations go at `builder`'s insertion point.
  ValuePool(mlir::func::FuncOp function, mlir::OpBuilder &builder,
            Random &random, const SwarmConfig &swarm)
      : function(function), builder(builder), random(random), swarm(swarm) {}

  Guarantees guaranteesOf(mlir::Value value) const {
    return guarantees.at(value);
  }
  mlir::Value record(mlir::Value value, Guarantees known);
  /// Makes a recorded value available as an operand.
  void offer(mlir::Value value) { inScope.push_back(value); }

  /// Values offered after `mark()` go out of scope with `release`, which
  /// returns those that nothing uses.
  size_t mark() const { return inScope.size(); }
  std::vector<mlir::Value> release(size_t mark);

  /// An operand. Unused and recent values come first.
  mlir::Value take(mlir::Type type, Guarantees required = anyValue);
  /// The same, but neither a new constant nor uniform by choice.
  mlir::Value takeVariable(mlir::Type type, Guarantees required = anyValue);

  mlir::Value constant(mlir::Type type, uint64_t bits);
  /// An i32, in another dialect than `arith`.
  mlir::Value constantOfRow(llvm::StringRef rowName, uint32_t number);
  mlir::Value randomConstant(mlir::Type type);
  mlir::Value newArgument(mlir::Type type, bool uniform = false);
  /// As an i32.
  mlir::Value laneId();

  /// Creates an operation that works within a lane, and cannot make poison.
  template <typename Op, typename... Args>
  mlir::Value compute(Args &&...args) {
    return recordScalar(
        Op::create(builder, function.getLoc(), std::forward<Args>(args)...));
  }
  /// Returns the first result.
  mlir::Value recordScalar(mlir::Operation *op);
  mlir::Value convert(mlir::Value value, mlir::Type type);

private:
  mlir::Value find(mlir::Type type, Guarantees required);
  mlir::Value identity(const OpRow &row, bool anyImmediates);
  mlir::Value newCondition(Guarantees required);

  mlir::func::FuncOp function;
  mlir::OpBuilder &builder;
  Random &random;
  const SwarmConfig &swarm;

  llvm::DenseMap<mlir::Value, Guarantees> guarantees;
  std::vector<mlir::Value> arguments, inScope;
  llvm::DenseMap<mlir::Attribute, mlir::Value> constants;
  /// The values that were handed out. The user may not exist yet.
  llvm::DenseSet<mlir::Value> taken;
};

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_VALUEPOOL_H
