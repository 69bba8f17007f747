// The semantics of the `nvvm` operations, from the PTX ISA.

#include "exec/reference/Semantics.h"

using namespace mlir;

namespace lanefuzz {

/// Calls `work` for each group of lanes that name each other in the member
/// mask. Lanes that the warp lacks are not waited for.
static void forEachGroup(Step &step, function_ref<void(const LaneSet &)> work) {
  const Lane *masks = step.in[*step.row.operandWith(Precondition::MemberMask)];
  SmallVector<LaneSet, 1> groups;
  for (unsigned lane : step.active) {
    Lane mask = masks[lane];
    if (!mask.isDefined() || !(mask.bits >> lane & 1)) {
      step.undefined = "needs each lane in its own, defined member mask";
      return;
    }
    if (llvm::any_of(
            groups, [&](const LaneSet &group) { return group.contains(lane); }))
      continue;
    groups.push_back(step.present.where(
        [&](unsigned other) { return mask.bits >> other & 1; }));
    for (unsigned member : groups.back())
      if (!step.active.contains(member) || masks[member] != mask) {
        step.undefined = "needs every member to arrive with the same mask";
        return;
      }
  }
  for (const LaneSet &group : groups)
    work(group);
  // PTX does not say what several masks in one instruction do.
  if (groups.size() > 1)
    for (unsigned lane : step.active)
      step.out[0][lane] = step.out[0][lane].weakenedTo(State::Disputed);
}

/// A warp is cut into segments. A lane reads from no higher than the clamp
/// within its segment, or for `up` from no lower. Otherwise it keeps its value.
static void shuffle(Step &step) {
  StringRef kind = step.row.variant.split('_').first;
  const Lane *values = step.in[1], *offsets = step.in[2], *packed = step.in[3];
  forEachGroup(step, [&](const LaneSet &group) {
    for (int lane : group) {
      int offset = int(offsets[lane].bits % 32);
      int clamp = int(packed[lane].bits % 32);
      int segmentBits = int(packed[lane].bits / 256 % 32);
      auto inOwnSegment = [&](int place) {
        return (lane & segmentBits) | (place & ~segmentBits);
      };
      int source = kind == "up"     ? lane - offset
                   : kind == "down" ? lane + offset
                   : kind == "bfly" ? lane ^ offset
                                    : inOwnSegment(offset);
      bool inRange = kind == "up" ? source >= inOwnSegment(clamp)
                                  : source <= inOwnSegment(clamp);
      Lane result = step.element == 1        ? Lane::defined(inRange)
                    : !inRange               ? values[lane]
                    : group.contains(source) ? values[source]
                                             : Lane();
      step.out[0][lane] =
          result.weakenedTo(offsets[lane].state).weakenedTo(packed[lane].state);
    }
  });
}

static void vote(Step &step) {
  StringRef kind = step.row.variant;
  const Lane *predicates = step.in[1];
  forEachGroup(step, [&](const LaneSet &group) {
    LaneSet trueLanes = whereSet(predicates, group);
    bool any = !trueLanes.empty(), all = trueLanes.size() == group.size();
    uint64_t result = kind == "ballot" ? trueLanes.bitsFrom(0, 32)
                      : kind == "any"  ? any
                      : kind == "all"  ? all
                                       : all || !any;
    fill(step.out[0], group, {result, weakestState(predicates, group)});
  });
}

static void match(Step &step) {
  const Lane *values = step.in[1];
  forEachGroup(step, [&](const LaneSet &group) {
    State state = weakestState(values, group);
    for (unsigned lane : group) {
      LaneSet alike = group.where([&](unsigned other) {
        return values[other].bits == values[lane].bits;
      });
      bool allAlike = alike.size() == group.size();
      uint64_t result = alike.bitsFrom(0, 32);
      if (step.row.variant == "all")
        result = step.element == 1 ? allAlike : allAlike ? result : 0;
      step.out[0][lane] = {result, state};
    }
  });
}

static void redux(Step &step) {
  forEachGroup(step, [&](const LaneSet &group) {
    fill(step.out[0], group, reduceLanes(step, step.row.variant, group));
  });
}

/// A `range` is a promise that lanefuzz does not check, so the result is
/// disputed.
static void readRegister(Step &step, auto valueIn) {
  bool promised = step.op->hasAttr("range");
  for (unsigned lane : step.active)
    step.out[0][lane] = {valueIn(lane),
                         promised ? State::Disputed : State::Defined};
}

template <auto Compare>
static void laneMask(Step &step) {
  readRegister(step, [](unsigned lane) {
    return LaneSet::first(32)
        .where([&](unsigned other) { return Compare(other, lane); })
        .bitsFrom(0, 32);
  });
}

void addNvidiaEvaluators(EvaluatorTable &evaluators) {
  const std::pair<StringRef, Evaluator> table[] = {
      {"shfl.sync", shuffle},
      {"vote.sync", vote},
      {"match.sync", match},
      {"redux.sync", redux},
      {"read.ptx.sreg.lanemask.eq", laneMask<std::equal_to{}>},
      {"read.ptx.sreg.lanemask.le", laneMask<std::less_equal{}>},
      {"read.ptx.sreg.lanemask.lt", laneMask<std::less{}>},
      {"read.ptx.sreg.lanemask.ge", laneMask<std::greater_equal{}>},
      {"read.ptx.sreg.lanemask.gt", laneMask<std::greater{}>},
      {"read.ptx.sreg.laneid",
       [](Step &step) { readRegister(step, std::identity()); }},
  };
  for (auto [name, evaluator] : table)
    evaluators[("nvvm." + name).str()] = evaluator;
}

} // namespace lanefuzz
