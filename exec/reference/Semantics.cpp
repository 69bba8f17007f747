// Finds the evaluator of a row, and has the helpers that evaluators share.

#include "exec/reference/Semantics.h"

#include "ir/ArgsAndResults.h"
#include "ir/OpTable.h"
#include "support/Error.h"

using namespace mlir;

namespace lanefuzz {

static void takePart(Step &step) {
  const Lane *part =
      step.elementOf(0, *step.row.immediates.front().read(step.op));
  for (unsigned lane : step.active)
    step.out[0][lane] = part[lane];
}

Evaluator evaluatorOf(const OpRow &row) {
  static const std::vector<Evaluator> byRow = [] {
    EvaluatorTable evaluators;
    for (auto add : {addArithEvaluators, addFloatEvaluators, addAmdEvaluators,
                     addAmdLaneEvaluators, addGpuEvaluators,
                     addNvidiaEvaluators, addSpirvEvaluators})
      add(evaluators);
    std::vector<Evaluator> table;
    for (const OpRow &each : opTable())
      table.push_back(each.category == Category::Part ? takePart
                      : evaluators.contains(each.name())
                          ? evaluators[each.name()]
                          : evaluators.lookup(each.opName));
    return table;
  }();
  Evaluator evaluator = byRow[&row - opTable().begin()];
  if (!evaluator)
    internalError("the reference lacks " + row.name());
  return evaluator;
}

State weakestState(const Lane *values, const LaneSet &lanes) {
  State state = State::Defined;
  for (unsigned lane : lanes)
    state = std::max(state, values[lane].state);
  return state;
}

LaneSet whereSet(const Lane *predicates, const LaneSet &lanes) {
  return lanes.where([&](unsigned lane) { return predicates[lane].bits; });
}

void fill(Lane *values, const LaneSet &lanes, Lane value) {
  for (unsigned lane : lanes)
    values[lane] = value;
}

std::optional<uint64_t> uniformOperand(const Step &step, unsigned position) {
  const Lane *values = step.in[position];
  Lane first = values[step.active.lowest()];
  if (!first.isDefined() || llvm::any_of(step.active, [&](unsigned lane) {
        return values[lane] != first;
      }))
    return std::nullopt;
  return first.bits;
}

Lane reduceLanes(const Step &step, StringRef kind, const LaneSet &lanes) {
  namespace ops = llvm::APIntOps;
  using Combine = std::function<APInt(const APInt &, const APInt &)>;
  static const llvm::StringMap<Combine> combiners = {
      {"add", std::plus()},    {"mul", std::multiplies()},
      {"and", std::bit_and()}, {"or", std::bit_or()},
      {"xor", std::bit_xor()}, {"min", ops::smin},
      {"minsi", ops::smin},    {"max", ops::smax},
      {"maxsi", ops::smax},    {"umin", ops::umin},
      {"minui", ops::umin},    {"umax", ops::umax},
      {"maxui", ops::umax}};
  const Combine &combine = combiners.at(kind);
  unsigned bits = elementBits(step.op->getOperand(0).getType());
  const Lane *values = step.in[0];
  APInt result(bits, values[lanes.lowest()].bits);
  for (unsigned lane : llvm::drop_begin(lanes))
    result = combine(result, APInt(bits, values[lane].bits));
  return {result.getZExtValue(), weakestState(values, lanes)};
}

void readFirstLane(Step &step) {
  fill(step.out[0], step.active, step.in[0][step.active.lowest()]);
}

void readLane(Step &step) {
  std::optional<uint64_t> lane = uniformOperand(step, 1);
  fill(step.out[0], step.active,
       lane && step.active.contains(int64_t(*lane)) ? step.in[0][*lane]
                                                    : Lane());
}

} // namespace lanefuzz
