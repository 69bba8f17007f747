// Finds the evaluator of an intrinsic, and has the helpers that evaluators
// share.

#include "exec/reference/kernel/Wave.h"

using namespace llvm;

namespace lanefuzz::kernelref {

using Status = KernelEvaluation::Status;

void Step::undefined(const Twine &reason) const {
  execution.stop(Status::Undefined, &op, reason);
}

void Step::undefinedIn(unsigned lane, const Twine &reason) const {
  if (!execution.isStopped())
    undefined(reason + " in " +
              execution.describeThread(wave ? wave->order.wave : 0, lane));
}

void Step::unsupported(const Twine &reason) const {
  if (name.empty())
    execution.stop(Status::Unsupported, &op, reason);
  else
    execution.stop(Status::Unsupported, nullptr,
                   "the intrinsic llvm." + name + " " + reason);
}

void Step::fill(const Scalar &value) const {
  for (unsigned lane : active)
    out[0][lane] = value;
}

const Format &Step::formatOf(unsigned operand) const {
  return op.getOperand(operand)->getType()->getScalarType()->getFltSemantics();
}

const Format &Step::resultFormat() const {
  return op.getType()->getScalarType()->getFltSemantics();
}

void addIntrinsics(IntrinsicTable &table, StringRef prefix,
                   ArrayRef<std::pair<StringRef, Evaluator>> rows) {
  for (auto [name, evaluator] : rows)
    table[(prefix + name).str()] = evaluator;
}

Evaluator findIntrinsic(StringRef name) {
  static const IntrinsicTable table = [] {
    IntrinsicTable all;
    for (auto add :
         {addGenericIntrinsics, addFloatIntrinsics, addMemoryIntrinsics,
          addAmdLaneIntrinsics, addAmdLaunchIntrinsics, addAmdMathIntrinsics,
          addAmdBufferIntrinsics, addNvidiaIntrinsics, addNvidiaMathIntrinsics,
          addMatrixIntrinsics})
      add(all);
    return all;
  }();
  Evaluator evaluator = table.lookup(name);
  while (!evaluator && name.contains('.')) {
    name = name.rsplit('.').first;
    evaluator = table.lookup((name + ".*").str());
  }
  return evaluator;
}

void passOn(Step &step) {
  for (unsigned part = 0; part < step.out.parts(); ++part)
    for (unsigned lane : step.active)
      step.out[part][lane] = step.in[0][part][lane];
}

void giveAnything(Step &step) {
  for (unsigned part = 0; part < step.out.parts(); ++part)
    for (unsigned lane : step.active)
      step.out[part][lane] =
          Scalar::anything(step.out.width(part), Cause::Choice);
}

void weakenResult(Step &step, Uncertainty uncertainty) {
  for (unsigned part = 0; part < step.out.parts(); ++part)
    for (unsigned lane : step.active)
      step.out[part][lane] =
          step.out[part][lane].weakened(uncertainty, step.out.width(part));
}

void mapIntegers(Step &step, unsigned count,
                 function_ref<IntOrPoison(ArrayRef<APInt>)> compute) {
  unsigned width = step.out.layout->elementWidth;
  SmallVector<APInt, 4> operands(count);
  for (unsigned element = 0; element < step.out.elements(); ++element) {
    for (unsigned lane : step.active) {
      Uncertainty uncertainty;
      for (unsigned index = 0; index < count; ++index) {
        Integer operand = step.in[index].integerAt(element, lane);
        uncertainty.add(operand.uncertainty);
        operands[index] = std::move(operand.bits);
      }
      IntOrPoison result = compute(operands);
      if (!result)
        uncertainty.add({Cause::Poison});
      APInt zero(width, 0);
      step.out.setInteger(element, lane,
                          {result ? result->zextOrTrunc(width) : zero,
                           uncertainty.cause == Cause::None ? zero : ~zero,
                           uncertainty});
    }
  }
}

void mapFloats(Step &step, unsigned count,
               function_ref<Scalar(ArrayRef<Real>)> compute) {
  SmallVector<const Format *, 3> formats;
  for (unsigned index = 0; index < count; ++index)
    formats.push_back(&step.formatOf(index));
  SmallVector<Real, 3> operands;
  mapElements(step, [&](unsigned element, unsigned lane) {
    operands.clear();
    for (auto [values, format] : zip(step.in, formats))
      operands.emplace_back(values.at(element, lane), *format);
    return compute(operands);
  });
}

CoreLanes::CoreLanes(const Row &row, const LaneSet &active) {
  for (unsigned lane : active) {
    lanes[lane] = Lane::defined(row[lane].bits);
    uncertainty.add(row[lane].uncertainty);
  }
}

Scalar fromCore(Lane lane, unsigned width, Uncertainty uncertainty, Rule rule) {
  if (lane.state == State::Unspecified)
    uncertainty.add({Cause::Poison});
  if (lane.state == State::Disputed)
    uncertainty.add({Cause::None, rule});
  return Scalar::exact(lane.bits & maskOf(width)).weakened(uncertainty, width);
}

Scalar follow(Route route, const Row *value, const Row *old, unsigned width,
              Rule rule) {
  const Row *source = route.from == Route::From::Value ? value
                      : route.from == Route::From::Old ? old
                                                       : nullptr;
  Scalar result = source                            ? (*source)[route.lane]
                  : route.from == Route::From::Zero ? Scalar()
                                                    : Scalar::poison(width);
  return result.weakened(
      fromCore({0, route.limit}, width, {}, rule).uncertainty, width);
}

} // namespace lanefuzz::kernelref
