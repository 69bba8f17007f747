// Reads the `nvvm` operations.

#include "exec/reference/Semantics.h"
#include "exec/reference/core/NvidiaLanes.h"

using namespace mlir;

namespace lanefuzz {

/// Calls `work` for each group of lanes that name each other in the member
/// mask. Lanes that the warp lacks are not waited for.
static void forEachGroup(Step &step, function_ref<void(const LaneSet &)> work) {
  MemberGroups members =
      groupByMask(step.in[*step.row.operandWith(Precondition::MemberMask)],
                  step.present, step.active);
  step.undefined = members.problem();
  if (!step.undefined.empty())
    return;
  for (const LaneSet &group : members.groups)
    work(group);
  for (unsigned lane : step.active)
    step.out[0][lane] = step.out[0][lane].weakenedTo(members.certainty());
}

static void shuffle(Step &step) {
  StringRef kind = step.row.variant.split('_').first;
  forEachGroup(step, [&](const LaneSet &group) {
    for (unsigned lane : group) {
      auto [route, inRange] = routeShuffle(kind, step.in[2][lane],
                                           step.in[3][lane], group, int(lane));
      step.out[0][lane] =
          step.element == 1 ? inRange : follow(route, step.in[1], nullptr);
    }
  });
}

static void vote(Step &step) {
  forEachGroup(step, [&](const LaneSet &group) {
    fill(step.out[0], group, voteOf(step.row.variant, step.in[1], group));
  });
}

static void match(Step &step) {
  forEachGroup(step, [&](const LaneSet &group) {
    for (unsigned lane : group)
      step.out[0][lane] = step.row.variant == "all"
                              ? matchAll(step.in[1], group)[step.element]
                              : matchAny(step.in[1], group, lane);
  });
}

static void redux(Step &step) {
  forEachGroup(step, [&](const LaneSet &group) {
    fill(step.out[0], group, reduceLanes(step, step.row.variant, group));
  });
}

/// PTX promises only that one member is elected.
static void elect(Step &step) {
  forEachGroup(step, [&](const LaneSet &group) {
    for (unsigned lane : group)
      step.out[0][lane] = {lane == group.lowest(), State::Disputed};
  });
}

/// Nothing makes the lanes of a warp run it together.
static void activeMask(Step &step) {
  fill(step.out[0], step.active,
       {step.active.bitsFrom(0, 32), State::Disputed});
}

/// A `range` is a promise that lanefuzz does not check, so the result is
/// disputed.
static void readRegister(Step &step, auto valueIn) {
  bool promised = step.op->hasAttr("range");
  for (unsigned lane : step.active)
    step.out[0][lane] = {valueIn(lane),
                         promised ? State::Disputed : State::Defined};
}

static void laneMask(Step &step) {
  StringRef relation = step.row.opName.rsplit('.').second;
  readRegister(step, [&](unsigned lane) { return laneMaskOf(relation, lane); });
}

void addNvidiaEvaluators(EvaluatorTable &evaluators) {
  const std::pair<StringRef, Evaluator> table[] = {
      {"shfl.sync", shuffle},
      {"vote.sync", vote},
      {"match.sync", match},
      {"redux.sync", redux},
      {"elect.sync", elect},
      {"read.ptx.sreg.lanemask.eq", laneMask},
      {"read.ptx.sreg.lanemask.le", laneMask},
      {"read.ptx.sreg.lanemask.lt", laneMask},
      {"read.ptx.sreg.lanemask.ge", laneMask},
      {"read.ptx.sreg.lanemask.gt", laneMask},
      {"read.ptx.sreg.laneid",
       [](Step &step) { readRegister(step, std::identity()); }},
  };
  for (auto [name, evaluator] : table)
    evaluators[("nvvm." + name).str()] = evaluator;
  evaluators["llvm.nvvm.activemask"] = activeMask;
}

} // namespace lanefuzz
