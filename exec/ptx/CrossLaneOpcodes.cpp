// The instructions in which the threads of a warp exchange values: shfl.sync,
// vote.sync, match.sync, redux.sync, elect.sync and activemask.

#include "exec/ptx/Floats.h"
#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// The member mask is always the last operand.
static void awaitMembers(Thread &thread, const Instruction &op) {
  thread.memberMask = thread.read(op.sources.back());
  thread.state = Thread::State::Synchronizing;
  if (!(thread.memberMask >> thread.lane() & 1))
    thread.fault("a lane is not in its own member mask");
}

static void writeWithPredicate(Thread &thread, const Instruction &op,
                               uint64_t value, bool predicate) {
  thread.write(op.results[0], value);
  if (op.results.size() == 2)
    thread.write(op.results[1], predicate);
}

static LaneMask lanesHolding(const LaneExchange &exchange, uint64_t value) {
  LaneMask lanes = 0;
  forEachLane(exchange.present, [&](unsigned lane) {
    lanes |= LaneMask(exchange.values[lane] == value) << lane;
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
    table.add("shfl.sync." + mode + ".b32", "t|p = t u u u", awaitMembers,
              [=](Thread &thread, const Instruction &op,
                  const LaneExchange &exchange) {
                int lane = thread.lane();
                int offset = thread.read(op.sources[1]) & 31;
                int clamp = thread.read(op.sources[2]) & 31;
                int segmentMask = thread.read(op.sources[2]) >> 8 & 31;
                int limit = (lane & segmentMask) | (clamp & ~segmentMask);
                int source = sourceOf({lane, offset, segmentMask});
                bool inRange = goesUp ? source >= limit : source <= limit;
                if (!inRange)
                  source = lane;
                uint64_t value = exchange.present >> source & 1
                                     ? exchange.values[source]
                                     : thread.workgroup.undefined();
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
    table.add("vote.sync." + mode + ".pred", "p = p u", awaitMembers,
              [=](Thread &thread, const Instruction &op,
                  const LaneExchange &exchange) {
                LaneMask yes = lanesHolding(exchange, 1);
                thread.write(op.results[0],
                             decide(yes, exchange.present & ~yes));
              });
  };
  row("all", [](LaneMask yes, LaneMask no) { return no == 0; });
  row("any", [](LaneMask yes, LaneMask no) { return yes != 0; });
  row("uni", [](LaneMask yes, LaneMask no) { return yes == 0 || no == 0; });

  table.add(
      "vote.sync.ballot.b32", "t = p u", awaitMembers,
      [](Thread &thread, const Instruction &op, const LaneExchange &exchange) {
        LaneMask ballot = lanesHolding(exchange, 1);
        if (exchange.exited != 0 &&
            thread.workgroup.usesAlternative("ballot-exited-lanes"))
          ballot |= exchange.exited;
        thread.write(op.results[0], ballot);
      });
}

static void addMatches(OpcodeTable &table) {
  table.add(
      "match.any.sync.b32|b64", "u = t u", awaitMembers,
      [](Thread &thread, const Instruction &op, const LaneExchange &exchange) {
        thread.write(op.results[0],
                     lanesHolding(exchange, exchange.values[thread.lane()]));
      });
  table.add(
      "match.all.sync.b32|b64", "u|p = t u", awaitMembers,
      [](Thread &thread, const Instruction &op, const LaneExchange &exchange) {
        bool same = lanesHolding(exchange, exchange.values[thread.lane()]) ==
                    exchange.present;
        writeWithPredicate(thread, op, same ? exchange.present : 0, same);
      });
}

static void addReductions(OpcodeTable &table) {
  // Values of 32 bits, extended as their type says, order rightly as int64_t.
  auto row = [&](StringRef suffix, auto combine) {
    table.add("redux.sync." + suffix, "t = t u", awaitMembers,
              [=](Thread &thread, const Instruction &op,
                  const LaneExchange &exchange) {
                int64_t result = exchange.values[thread.lane()];
                forEachLane(
                    exchange.present & ~thread.laneBit(), [&](unsigned lane) {
                      result = combine(result, int64_t(exchange.values[lane]));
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
  auto row = [&](StringRef mode, bool wantsMaximum) {
    table.add(
        "redux.sync." + mode + ".abs?.NaN?.f32", "t = t u", awaitMembers,
        [=](Thread &thread, const Instruction &op,
            const LaneExchange &exchange) {
          double result = decodeFloat(op.type, exchange.values[thread.lane()]);
          forEachLane(exchange.present, [&](unsigned lane) {
            result = chooseExtreme(op, wantsMaximum, result,
                                   decodeFloat(op.type, exchange.values[lane]));
          });
          thread.write(op.results[0], finishFloat(op, result));
        });
  };
  row("min", /*wantsMaximum=*/false);
  row("max", /*wantsMaximum=*/true);
}

void addCrossLaneOpcodes(OpcodeTable &table) {
  addShuffles(table);
  addVotes(table);
  addMatches(table);
  addReductions(table);
  addFloatReductions(table);

  table
      .add("bar.warp.sync", "u", awaitMembers,
           [](Thread &, const Instruction &, const LaneExchange &) {})
      .ordersMemory = true;
  // The ISA promises only that a mask always has the same leader.
  table.add(
      "elect.sync", "u|p = u", awaitMembers,
      [](Thread &thread, const Instruction &op, const LaneExchange &exchange) {
        unsigned leader = std::countr_zero(exchange.present);
        writeWithPredicate(thread, op, leader, leader == thread.lane());
      });
  table.add(
      "activemask.b32", "t =",
      [](Thread &thread, const Instruction &) {
        thread.state = Thread::State::AtActivemask;
      },
      [](Thread &thread, const Instruction &op, const LaneExchange &exchange) {
        LaneMask self = thread.laneBit();
        bool isAlone =
            exchange.present == self ||
            thread.workgroup.usesAlternative("activemask-convergence");
        thread.write(op.results[0], isAlone ? self : exchange.present);
      });
}

} // namespace lanefuzz::ptx
