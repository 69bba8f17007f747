// Finds the meaning of a row, and holds what several meanings share.

#include "exec/reference/Semantics.h"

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

Meaning meaningOf(const OpRow &row) {
  static const std::vector<Meaning> byRow = [] {
    Meanings meanings;
    for (auto add : {addArithMeanings, addAmdMeanings, addGpuMeanings,
                     addNvidiaMeanings, addSpirvMeanings})
      add(meanings);
    std::vector<Meaning> table;
    for (const OpRow &each : opTable())
      table.push_back(each.category == Category::Part ? takePart
                      : meanings.contains(each.name())
                          ? meanings[each.name()]
                          : meanings.lookup(each.opName));
    return table;
  }();
  Meaning meaning = byRow[&row - opTable().begin()];
  if (!meaning)
    internalError("the reference lacks " + row.name());
  return meaning;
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

} // namespace lanefuzz
