// Finds the evaluator of a row, and has the helpers that evaluators share.

#include "exec/reference/Semantics.h"

#include "exec/reference/core/FloatLanes.h"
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

std::optional<uint64_t> uniformOperand(const Step &step, unsigned position) {
  return uniformValue(step.in[position], step.active);
}

Lane reduceLanes(const Step &step, StringRef kind, const LaneSet &lanes) {
  if (auto real =
          llvm::dyn_cast<mlir::FloatType>(step.op->getOperand(0).getType()))
    return reduceFloats(kind, real.getFloatSemantics(), step.in[0], lanes);
  return reduceLanes(kind, elementBits(step.op->getOperand(0).getType()),
                     step.in[0], lanes);
}

void moveLanes(Step &step, const Lane *value, const Lane *old,
               Routing routing) {
  for (unsigned lane : step.active)
    step.out[0][lane] = follow(routing(lane), value, old);
}

void readFirstLane(Step &step) {
  moveLanes(step, step.in[0], nullptr,
            [&](unsigned) { return routeFirstLane(step.active); });
}

void readLane(Step &step) {
  Route route = routeReadLane(step.active, step.in[1]);
  moveLanes(step, step.in[0], nullptr, [&](unsigned) { return route; });
}

} // namespace lanefuzz
