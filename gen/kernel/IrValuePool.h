// The values that a function under construction can use, and what is known of
// each. The pool makes new ones on demand, and never adds a block for that.

#ifndef LANEFUZZ_GEN_KERNEL_IRVALUEPOOL_H
#define LANEFUZZ_GEN_KERNEL_IRVALUEPOOL_H

#include "gen/kernel/KernelSwarm.h"

#include "llvm/IR/IRBuilder.h"

namespace lanefuzz::kernelgen {

/// The threads that are sure to have the same value, or to take the same path.
enum class UniformIn : uint8_t { Lane, Wave, Workgroup };

enum class Precision : uint8_t {
  /// The compiler has some freedom in it, so it can only be an output.
  Inexact,
  /// A float that is exact, except that a NaN may have any bits.
  ExactOrNan,
  /// For a float, this excludes NaN.
  Exact,
};

/// As a requirement on an operand, each is the least that will do.
struct Facts {
  UniformIn uniform = UniformIn::Lane;
  Precision precision = Precision::Inexact;

  Facts operator&(Facts other) const {
    return {std::min(uniform, other.uniform),
            std::min(precision, other.precision)};
  }
  bool meets(Facts required) const {
    return uniform >= required.uniform && precision >= required.precision;
  }
};

inline constexpr Facts exactValue = {UniformIn::Lane, Precision::Exact};
inline constexpr Facts waveValue = {UniformIn::Wave, Precision::Exact};

class IrValuePool {
public:
  IrValuePool(llvm::IRBuilder<> &builder, Random &random,
              const KernelSwarm &swarm)
      : builder(builder), random(random), swarm(swarm) {}

  /// For a value that has not been recorded, what holds of all its operands.
  Facts factsOf(llvm::Value *value);
  llvm::Value *record(llvm::Value *value, Facts known);
  /// Records what holds of the operands, as far as `most`.
  llvm::Value *limit(llvm::Value *value, Facts most) {
    return record(value, factsOf(value) & most);
  }
  /// Makes a value, or each member of a struct, available as an operand.
  void offer(llvm::Value *value);

  /// An operand. Unused and recent values come first.
  llvm::Value *take(llvm::Type *type, Facts required = {});
  /// The same, but no constant by choice.
  llvm::Value *takeVariable(llvm::Type *type, Facts required = {});
  /// An exact i32 below `bound`, which is a power of two.
  llvm::Value *takeBelow(unsigned bound, UniformIn uniform = UniformIn::Lane);
  /// An exact i1 that is likely to be true in some lanes or on some inputs.
  llvm::Value *takeCondition(UniformIn uniform = UniformIn::Lane);
  llvm::Constant *randomConstant(llvm::Type *type);
  /// From the input buffer. It is a constant if there is none.
  llvm::Value *loadInput(llvm::Type *type, UniformIn uniform);
  /// From a new array of constants.
  llvm::Value *loadFromTable(llvm::Type *type, UniformIn uniform);

  /// Between any two types of integers, floats or vectors of them.
  llvm::Value *convert(llvm::Value *value, llvm::Type *type);
  /// Of a float. `type` has as many elements.
  llvm::Value *toInteger(llvm::Value *value, llvm::Type *type);
  /// Replaces a NaN by a number.
  llvm::Value *withoutNan(llvm::Value *value);
  /// `name` has no suffixes for types. A convergent call gets `token`.
  llvm::Value *call(llvm::StringRef name, llvm::Type *result,
                    llvm::ArrayRef<llvm::Value *> operands);
  /// Records a value from memory or from a parameter, which has exact bits.
  llvm::Value *recordBits(llvm::Value *value, UniformIn uniform);

  llvm::IRBuilder<> &builder;
  Random &random;
  const KernelSwarm &swarm;

  /// All dominate the builder's insertion point.
  std::vector<llvm::Value *> inScope;
  /// The read-only buffer, and the thread's number in the workgroup and in the
  /// grid. Any may be null.
  llvm::Value *input = nullptr, *thread = nullptr, *globalThread = nullptr;
  /// The convergence token of the insertion point, if the kernel uses any.
  llvm::Value *token = nullptr;
  /// An exact integer. If given, it is the next operand that need not be
  /// uniform.
  llvm::Value *nextOperand = nullptr;

private:
  llvm::Value *find(llvm::Type *type, Facts required);
  llvm::Value *convertElements(llvm::Value *value, llvm::Type *type);
  llvm::Value *fromThreadId();

  llvm::DenseMap<llvm::Value *, Facts> facts;
  /// The values that were handed out. The user may not exist yet.
  llvm::DenseSet<llvm::Value *> taken;
};

} // namespace lanefuzz::kernelgen

#endif // LANEFUZZ_GEN_KERNEL_IRVALUEPOOL_H
