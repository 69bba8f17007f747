// An LLVM instruction or intrinsic is read by one function, its evaluator,
// which takes one step for the active lanes of one wave.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_STEP_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_STEP_H

#include "exec/reference/core/Integers.h"
#include "exec/reference/core/Lanes.h"
#include "exec/reference/kernel/Execution.h"

#include "llvm/ADT/StringMap.h"

#include <numbers>

namespace lanefuzz::kernelref {

class Wave;

struct Step {
  void undefined(const llvm::Twine &reason) const;
  void undefinedIn(unsigned lane, const llvm::Twine &reason) const;
  void unsupported(const llvm::Twine &reason = "is not supported") const;

  /// The first part of an operand that is a constant.
  uint64_t immediate(unsigned operand) const {
    return in[operand][0][active.lowest()].bits;
  }
  /// Sets the first part of the result in all active lanes.
  void fill(const Scalar &value) const;
  /// Of the elements of an operand, and of the result.
  const Format &formatOf(unsigned operand) const;
  const Format &resultFormat() const;

  Execution &execution;
  /// Null in a constant expression.
  Wave *wave;
  /// An instruction or a constant expression.
  const llvm::User &op;
  const LaneSet &active;
  /// Of an intrinsic, as `intrinsicNameOf` gives it.
  llvm::StringRef name;
  /// A step writes the active lanes alone. A call's operands are its arguments.
  llvm::SmallVector<Values, 4> in;
  Values out;
};

using Evaluator = void (*)(Step &);
/// By the name of an intrinsic. "a.b.*" stands for all that start with "a.b.".
using IntrinsicTable = llvm::StringMap<Evaluator>;

/// Null if there is none.
Evaluator findIntrinsic(llvm::StringRef name);
void addIntrinsics(IntrinsicTable &table, llvm::StringRef prefix,
                   llvm::ArrayRef<std::pair<llvm::StringRef, Evaluator>> rows);
void addGenericIntrinsics(IntrinsicTable &table);
void addFloatIntrinsics(IntrinsicTable &table);
void addMemoryIntrinsics(IntrinsicTable &table);
void addAmdLaneIntrinsics(IntrinsicTable &table);
void addAmdLaunchIntrinsics(IntrinsicTable &table);
void addAmdMathIntrinsics(IntrinsicTable &table);
void addAmdBufferIntrinsics(IntrinsicTable &table);
void addNvidiaIntrinsics(IntrinsicTable &table);
void addNvidiaMathIntrinsics(IntrinsicTable &table);
void addMatrixIntrinsics(IntrinsicTable &table);

/// An instruction or a constant expression without an effect.
void evaluateOperator(Step &step);
void evaluateIntegerOperator(Step &step);
void evaluateFloatOperator(Step &step, unsigned opcode);
/// An extension, a truncation, or a cast between integers and pointers.
void resizeIntegers(Step &step);
void castAddressSpace(Step &step);
void computeAddresses(Step &step);
/// A load, a store, an atomic or a fence.
void evaluateAccess(Step &step);
void evaluateInlineAssembly(Step &step);
/// Applies the promises of a load's metadata, or of a call's, to its result.
void applyMetadata(Step &step);
/// The same for the attributes of an argument or a result.
void applyAttributes(Step &step, Values values, llvm::Type *type,
                     llvm::AttributeSet attributes);

/// Poison or undef is undefined behaviour.
void requireDefined(Step &step, Values values);

// What evaluators share.

inline void doNothing(Step &) {}
/// The result is the first operand.
void passOn(Step &step);
/// The result is anything, as from a clock.
void giveAnything(Step &step);

void weakenResult(Step &step, Uncertainty uncertainty);
/// Whether the first operand points into this kind of memory.
void testSpace(Step &step, Object::Space space);

/// Calls `compute(element, lane)` for each scalar of the result.
void mapElements(Step &step, auto compute) {
  for (unsigned element = 0; element < step.out.elements(); ++element)
    for (unsigned lane : step.active)
      step.out.at(element, lane) = compute(element, lane);
}

/// Element by element, over the first `count` operands. The result is unknown
/// if any bit of them is.
void mapIntegers(
    Step &step, unsigned count,
    llvm::function_ref<IntOrPoison(llvm::ArrayRef<llvm::APInt>)> compute);
void mapFloats(Step &step, unsigned count,
               llvm::function_ref<Scalar(llvm::ArrayRef<Real>)> compute);
/// For one element. It keeps the bits that are known.
Integer computeInteger(IntOp op, const Integer &a, const Integer &b,
                       PoisonFlags flags = {});
/// For a predicate of `icmp`.
IntOp comparisonOf(unsigned predicate);

/// From the step's flags and its function's attributes.
FloatTolerance toleranceOf(const Step &step, const Format &format);
/// Whether the step has `afn`.
bool mayApproximate(const Step &step);
/// Applies `nnan`, `ninf` and `nsz` to a result that was passed on.
void applyFloatFlags(Step &step);
/// With `saturates` a NaN gives 0. Without it, what does not fit is poison.
Scalar floatToInteger(const Real &real, unsigned width, bool isSigned,
                      bool saturates, const FloatTolerance &tolerance);
Scalar integerToFloat(const Integer &value, bool isSigned, const Format &format,
                      llvm::RoundingMode mode);
Scalar compareFloats(unsigned predicate, llvm::ArrayRef<Real> operands,
                     const FloatTolerance &tolerance);
Scalar convertFloat(const Real &real, const Format &format,
                    const FloatTolerance &tolerance);
/// The fraction and the exponent.
std::pair<Scalar, Scalar> splitFloat(const Real &real, unsigned exponentWidth,
                                     const FloatTolerance &tolerance);
/// The second operand has a bit for each class of float.
void testClass(Step &step);
void approximateExponential(Step &step, Wide base, FloatTolerance tolerance);
void approximateLogarithm(Step &step, Wide base, FloatTolerance tolerance);
/// The sine of `operand * scale + phase`.
void approximateSine(Step &step, Wide scale, Wide phase);
inline constexpr Wide quarterTurn = std::numbers::pi_v<Wide> / 2;

/// `pointer + offset`, where the offset has the pointer's width or less.
Scalar offsetPointer(const Scalar &pointer, const Scalar &offset,
                     unsigned width);

/// A row as the core takes it. Each lane has the bits of this execution, so a
/// result must be weakened by the uncertainty of what it depends on.
struct CoreLanes {
  CoreLanes(const Row &row, const LaneSet &active);
  // NOLINTNEXTLINE(google-explicit-constructor): it stands for its array.
  operator const Lane *() const { return lanes.data(); }

  std::array<Lane, maxLanes> lanes;
  /// Of all active lanes together.
  Uncertainty uncertainty;
};

/// A result of the core, from operands with that uncertainty. `rule` is what
/// disputes it, if it is disputed.
Scalar fromCore(Lane lane, unsigned width, Uncertainty uncertainty,
                Rule rule = Rule::None);
/// A result of `reduceFloats`. One that depends on the order is no poison.
inline Scalar fromFloatReduction(Lane lane, unsigned width,
                                 Uncertainty uncertainty) {
  if (lane.state != State::Defined)
    uncertainty.add({Cause::Order});
  return Scalar::exact(lane.bits).weakened(uncertainty, width);
}
/// The scalar at the end of a route.
Scalar follow(Route route, const Row *value, const Row *old, unsigned width,
              Rule rule);

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_STEP_H
