// The instructions in which the threads of a warp exchange values: shfl.sync,
// vote.sync, match.sync, redux.sync and activemask.

#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// The member mask is always the last operand.
static void awaitMembers(Thread &thread, const Instruction &op) {
  thread.memberMask = thread.read(op.sources.back());
  thread.state = Thread::State::Synchronizing;
  if (!(thread.memberMask >> thread.lane & 1))
    thread.run.fault("a lane is not in its own member mask");
}

static void writeWithPredicate(Thread &thread, const Instruction &op,
                               uint64_t value, bool predicate) {
  thread.write(op.results[0], value);
  if (op.results.size() == 2)
    thread.write(op.results[1], predicate);
}

static LaneMask lanesHolding(const Meeting &meeting, uint64_t value) {
  LaneMask lanes = 0;
  forEachLane(meeting.present, [&](unsigned lane) {
    lanes |= LaneMask(meeting.values[lane] == value) << lane;
  });
  return lanes;
}

namespace {

struct Shuffle {
  int lane, offset, segmentMask;
};

} // namespace

static void addShuffles(OpcodeTable &table) {
  auto row = [&](StringRef mode, int (*sourceOf)(Shuffle)) {
    bool goesUp = mode == "up";
    table.add(
        "shfl.sync." + mode + ".b32", "t|p = t u u u", awaitMembers,
        [=](Thread &thread, const Instruction &op, const Meeting &meeting) {
          int lane = thread.lane;
          int offset = thread.read(op.sources[1]) & 31;
          int clamp = thread.read(op.sources[2]) & 31;
          int segmentMask = thread.read(op.sources[2]) >> 8 & 31;
          int limit = (lane & segmentMask) | (clamp & ~segmentMask);
          int source = sourceOf({lane, offset, segmentMask});
          bool inRange = goesUp ? source >= limit : source <= limit;
          if (!inRange)
            source = lane;
          uint64_t value = meeting.present >> source & 1
                               ? meeting.values[source]
                               : thread.run.undefined();
          writeWithPredicate(thread, op, value, inRange);
        });
  };
  row("up", [](Shuffle s) { return s.lane - s.offset; });
  row("down", [](Shuffle s) { return s.lane + s.offset; });
  row("bfly", [](Shuffle s) { return s.lane ^ s.offset; });
  row("idx", [](Shuffle s) {
    return (s.lane & s.segmentMask) | (s.offset & ~s.segmentMask);
  });
}

static void addVotes(OpcodeTable &table) {
  auto row = [&](StringRef mode, bool (*decide)(LaneMask yes, LaneMask no)) {
    table.add(
        "vote.sync." + mode + ".pred", "p = p u", awaitMembers,
        [=](Thread &thread, const Instruction &op, const Meeting &meeting) {
          LaneMask yes = lanesHolding(meeting, 1);
          thread.write(op.results[0], decide(yes, meeting.present & ~yes));
        });
  };
  row("all", [](LaneMask yes, LaneMask no) { return no == 0; });
  row("any", [](LaneMask yes, LaneMask no) { return yes != 0; });
  row("uni", [](LaneMask yes, LaneMask no) { return yes == 0 || no == 0; });

  table.add("vote.sync.ballot.b32", "t = p u", awaitMembers,
            [](Thread &thread, const Instruction &op, const Meeting &meeting) {
              LaneMask ballot = lanesHolding(meeting, 1);
              if (meeting.exited != 0 &&
                  thread.run.takesOtherReading("ballot-exited-lanes"))
                ballot |= meeting.exited;
              thread.write(op.results[0], ballot);
            });
}

static void addMatches(OpcodeTable &table) {
  table.add("match.any.sync.b32|b64", "u = t u", awaitMembers,
            [](Thread &thread, const Instruction &op, const Meeting &meeting) {
              thread.write(op.results[0],
                           lanesHolding(meeting, meeting.values[thread.lane]));
            });
  table.add("match.all.sync.b32|b64", "u|p = t u", awaitMembers,
            [](Thread &thread, const Instruction &op, const Meeting &meeting) {
              bool same = lanesHolding(meeting, meeting.values[thread.lane]) ==
                          meeting.present;
              writeWithPredicate(thread, op, same ? meeting.present : 0, same);
            });
}

static void addReductions(OpcodeTable &table) {
  // Values of 32 bits, extended as their type says, order rightly as int64_t.
  auto row = [&](StringRef suffix, auto combine) {
    table.add(
        "redux.sync." + suffix, "t = t u", awaitMembers,
        [=](Thread &thread, const Instruction &op, const Meeting &meeting) {
          int64_t result = meeting.values[thread.lane];
          forEachLane(meeting.present & ~(LaneMask(1) << thread.lane),
                      [&](unsigned lane) {
                        result = combine(result, int64_t(meeting.values[lane]));
                      });
          thread.write(op.results[0], result);
        });
  };
  row("add.u32|s32", std::plus());
  row("min.u32|s32", std::ranges::min);
  row("max.u32|s32", std::ranges::max);
  row("and.b32", std::bit_and());
  row("or.b32", std::bit_or());
  row("xor.b32", std::bit_xor());
}

static void addFloatReductions(OpcodeTable &table) {
  auto row = [&](StringRef mode,
                 APFloat (*choose)(const APFloat &, const APFloat &)) {
    table.add(
        "redux.sync." + mode + ".f32", "t = t u", awaitMembers,
        [=](Thread &thread, const Instruction &op, const Meeting &meeting) {
          APFloat result = readCandidate(op, meeting.values[thread.lane]);
          forEachLane(meeting.present, [&](unsigned lane) {
            result = choose(result, readCandidate(op, meeting.values[lane]));
          });
          thread.write(op.results[0], finishFloat(op, result));
        });
  };
  row("min.abs?", minimumnum);
  row("max.abs?", maximumnum);
  row("min.abs?.NaN", minimum);
  row("max.abs?.NaN", maximum);
}

void addCrossLaneOpcodes(OpcodeTable &table) {
  addShuffles(table);
  addVotes(table);
  addMatches(table);
  addReductions(table);
  addFloatReductions(table);

  table.add("bar.warp.sync", "u", awaitMembers,
            [](Thread &, const Instruction &, const Meeting &) {});
  table.add(
      "activemask.b32", "t =",
      [](Thread &thread, const Instruction &) {
        thread.state = Thread::State::Gathering;
      },
      [](Thread &thread, const Instruction &op, const Meeting &meeting) {
        LaneMask self = LaneMask(1) << thread.lane;
        bool isAlone = meeting.present == self ||
                       thread.run.takesOtherReading("activemask-convergence");
        thread.write(op.results[0], isAlone ? self : meeting.present);
      });
}

} // namespace lanefuzz::ptx
