// Reads NVIDIA's cross-lane intrinsics, special registers, barriers and fences.

#include "exec/reference/core/FloatLanes.h"
#include "exec/reference/core/NvidiaLanes.h"
#include "exec/reference/kernel/Access.h"
#include "exec/reference/kernel/Wave.h"

using namespace llvm;

namespace lanefuzz::kernelref {

/// Calls `work` for each group of lanes that name each other in the member
/// mask.
static void forEachGroup(Step &step, unsigned mask,
                         function_ref<void(const LaneSet &)> work) {
  CoreLanes masks(step.in[mask][0], step.active);
  if (masks.uncertainty.cause != Cause::None)
    return step.unsupported(
        "has a member mask that the reference cannot determine");
  step.execution.dependOn(masks.uncertainty.rule);
  MemberGroups members =
      groupByMask(masks, step.wave->liveLanes(), step.active);
  if (members.lacksOwnLane)
    return step.undefined(members.problem());
  // The others may yet come to another such instruction, and that is allowed.
  if (members.lacksMember)
    return step.unsupported(
        "names lanes that do not run it with the same mask");
  for (const LaneSet &group : members.groups)
    work(group);
  if (members.certainty() == State::Disputed)
    weakenResult(step, {Cause::None, Rule::SeveralMemberMasks});
}

/// Of a name such as "nvvm.shfl.sync.up.i32".
static StringRef wordOf(const Step &step, unsigned index) {
  SmallVector<StringRef, 8> words;
  step.name.split(words, '.');
  return index < words.size() ? words[index] : "";
}

static void shuffle(Step &step) {
  StringRef kind = wordOf(step, 3);
  forEachGroup(step, 0, [&](const LaneSet &group) {
    for (unsigned lane : group) {
      const Scalar &offset = step.in[2][0][lane], &packed = step.in[3][0][lane];
      Uncertainty uncertainty = offset.uncertainty;
      uncertainty.add(packed.uncertainty);
      auto [route, inRange] =
          routeShuffle(kind, Lane::defined(offset.bits),
                       Lane::defined(packed.bits), group, int(lane));
      // PTX has no poison. A lane outside the group gives an arbitrary value.
      step.out[0][lane] =
          (route.from == Route::From::Poison
               ? Scalar::anything(32, Cause::Choice)
               : follow(route, &step.in[1][0], nullptr, 32, Rule::None))
              .weakened(uncertainty, 32);
      if (step.out.parts() > 1)
        step.out[1][lane] = fromCore(inRange, 1, uncertainty);
    }
  });
}

/// Gives `compute` the lanes of an operand in each group, for one part of the
/// result in one lane.
static void combine(Step &step, unsigned mask, unsigned operand,
                    function_ref<Lane(const Lane *, const LaneSet &,
                                      unsigned part, unsigned lane)>
                        compute) {
  forEachGroup(step, mask, [&](const LaneSet &group) {
    CoreLanes values(step.in[operand][0], group);
    for (unsigned part = 0; part < step.out.parts(); ++part)
      for (unsigned lane : group)
        step.out[part][lane] =
            fromCore(compute(values, group, part, lane), step.out.width(part),
                     values.uncertainty);
  });
}

static void vote(Step &step) {
  StringRef kind = wordOf(step, 2);
  combine(step, 0, 1,
          [&](const Lane *values, const LaneSet &group, unsigned, unsigned) {
            return voteOf(kind, values, group);
          });
}

template <bool All>
static void match(Step &step) {
  combine(step, 0, 1,
          [](const Lane *values, const LaneSet &group, unsigned part,
             unsigned lane) {
            return All ? matchAll(values, group)[part]
                       : matchAny(values, group, lane);
          });
}

static void redux(Step &step) {
  StringRef kind = wordOf(step, 3);
  combine(step, 1, 0,
          [&](const Lane *values, const LaneSet &group, unsigned, unsigned) {
            return reduceLanes(kind, 32, values, group);
          });
}

static void reduxFloats(Step &step) {
  forEachGroup(step, 1, [&](const LaneSet &group) {
    CoreLanes values(step.in[0][0], group);
    if (step.name.contains(".abs"))
      for (unsigned lane : group)
        values.lanes[lane].bits &= INT32_MAX;
    Lane total =
        reduceFloats(wordOf(step, 3), APFloat::IEEEsingle(), values, group);
    for (unsigned lane : group)
      step.out[0][lane] = fromFloatReduction(total, 32, values.uncertainty);
  });
}

/// PTX promises only that one member is elected.
static void elect(Step &step) {
  forEachGroup(step, 0, [&](const LaneSet &group) {
    Uncertainty disputed = {Cause::None, Rule::ElectedLane};
    for (unsigned lane : group) {
      step.out[0][lane] = Scalar::exact(group.lowest()).weakened(disputed, 32);
      step.out[1][lane] =
          Scalar::exact(lane == group.lowest()).weakened(disputed, 1);
    }
  });
}

/// Nothing makes the lanes of a warp run it together.
static void activeMask(Step &step) {
  step.fill(
      {maskOf(step.active), 0, 0, {Cause::None, Rule::MaximalReconvergence}});
}

static void readRegister(Step &step) {
  const Execution &execution = step.execution;
  const Launch &launch = execution.launch;
  StringRef name = wordOf(step, 4), suffix = wordOf(step, 5);
  unsigned axis = StringRef("xyz").find(suffix);
  if (is_contained({"clock", "clock64", "globaltimer", "smid", "nsmid",
                    "warpid", "nwarpid", "gridid"},
                   name))
    return giveAnything(step);
  for (unsigned lane : step.active) {
    uint64_t value = 0;
    if (name == "laneid")
      value = lane;
    else if (name == "lanemask")
      value = laneMaskOf(suffix, lane);
    else if (name == "warpsize")
      value = execution.target.waveSize;
    else if (name == "dynamic_smem_size")
      value = launch.dynamicSharedBytes;
    else if (axis > 2 ||
             !is_contained({"tid", "ntid", "ctaid", "nctaid"}, name))
      return step.unsupported();
    else
      value = name == "tid"     ? step.wave->threadOf(lane)[axis]
              : name == "ntid"  ? launch.threads[axis]
              : name == "ctaid" ? launch.grid.at(execution.group.number)[axis]
                                : launch.grid[axis];
    step.out[0][lane] = Scalar::exact(value);
  }
}

/// "nvvm.barrier.cta.sync..." and "nvvm.barrier.cta.red.KIND...", for all
/// threads.
static void barrier(Step &step) {
  Execution &execution = step.execution;
  uint64_t threads = execution.launch.threads.count();
  bool reduces = step.out.parts() > 0;
  if (wordOf(step, 3) == "arrive" ||
      (step.name.ends_with("count") && step.immediate(1) != threads))
    return step.unsupported("is a barrier with a count of threads");
  if (!step.name.contains("aligned") &&
      step.active.size() < step.wave->present.size())
    return step.unsupported(
        "is reached by the lanes of a warp at different times");
  if (!step.in[0][0][step.active.lowest()].isKnown() || step.immediate(0) > 15)
    return step.undefined("needs the number of a barrier from 0 to 15");
  if (reduces && !step.wave->hasArrived) {
    CoreLanes predicates(step.in.back()[0], step.active);
    execution.group.next.votes += whereSet(predicates, step.active).size();
    execution.group.next.uncertainty.add(predicates.uncertainty);
  }
  if (!step.wave->passBarrier(step) || !reduces)
    return;
  const Workgroup::Barrier &passed = execution.group.last;
  StringRef kind = wordOf(step, 4);
  step.fill(Scalar::exact(kind == "popc" ? passed.votes
                          : kind == "or" ? passed.votes > 0
                                         : passed.votes == threads)
                .weakened(passed.uncertainty, step.out.width()));
}

static void synchronizeWarp(Step &step) {
  forEachGroup(step, 0, [&](const LaneSet &group) {
    step.wave->synchronize(step, group);
  });
}

template <Scope Reach>
static void memoryBarrier(Step &step) {
  runFence(step, {Reach, AtomicOrdering::SequentiallyConsistent});
}

void addNvidiaIntrinsics(IntrinsicTable &table) {
  addIntrinsics(
      table, "nvvm.",
      {
          {"shfl.sync.*", shuffle},
          {"match.any.sync.*", match<false>},
          {"match.all.sync.*", match<true>},
          {"activemask", activeMask},
          {"elect.sync", elect},
          {"redux.sync.fmin", reduxFloats},
          {"redux.sync.fmin.*", reduxFloats},
          {"redux.sync.fmax", reduxFloats},
          {"redux.sync.fmax.*", reduxFloats},
          {"read.ptx.sreg.*", readRegister},
          {"barrier.cta.*", barrier},
          {"bar.warp.sync", synchronizeWarp},
          {"membar.cta", memoryBarrier<Scope::Workgroup>},
          {"membar.gl", memoryBarrier<Scope::Device>},
          {"membar.sys", memoryBarrier<Scope::Device>},
          {"isspacep.shared",
           [](Step &step) { testSpace(step, Object::Space::Shared); }},
          {"isspacep.local",
           [](Step &step) { testSpace(step, Object::Space::Private); }},
          {"isspacep.global",
           [](Step &step) { testSpace(step, Object::Space::Global); }},
          {"internal.addrspace.wrap", castAddressSpace},
          {"move.*", passOn},
          {"nanosleep", doNothing},
          {"prefetch.*", doNothing},
      });
  for (StringRef kind : {"all", "any", "uni", "ballot"})
    table[("nvvm.vote." + kind + ".sync").str()] = vote;
  for (StringRef kind :
       {"add", "and", "or", "xor", "min", "max", "umin", "umax"})
    table[("nvvm.redux.sync." + kind).str()] = redux;
}

} // namespace lanefuzz::kernelref
