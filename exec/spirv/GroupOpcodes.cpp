// Votes, ballots, and the instructions that move a value between lanes.

#include "exec/spirv/Opcode.h"

using namespace llvm;

namespace lanefuzz::spvm {

unsigned readClusterSize(Subgroup &group, const Instruction &instruction,
                         size_t index) {
  if (index >= instruction.sources.size())
    return group.size;
  uint64_t size = group.read(instruction.sources[index], group.lanes.front());
  if (isPowerOf2_64(size) && size <= group.size)
    return size;
  group.workgroup.fault("a ClusterSize that does not divide the subgroup");
  return group.size;
}

/// Whether `equal` holds between all active lanes, in every component.
template <typename Equal = std::equal_to<>>
static bool isUniform(Subgroup &group, Value value, Equal equal = {}) {
  for (unsigned part = 0; part < value.components(); ++part) {
    uint64_t first = group.read(value, group.lanes.front(), part);
    for (unsigned lane : drop_begin(group.lanes))
      if (!equal(group.read(value, lane, part), first))
        return false;
  }
  return true;
}

static void requireUniform(Subgroup &group, const Instruction &op,
                           size_t index) {
  if (!isUniform(group, op.sources[index]))
    group.workgroup.fault("an operand of " + nameOf(*op.statement) +
                          " is not uniform");
}

/// Gives each lane the first source of lane `sourceOf(lane, second source)`.
template <typename SourceOf>
static void move(Subgroup &group, const Instruction &op, SourceOf sourceOf) {
  for (unsigned lane : group.lanes) {
    uint64_t operand =
        op.sources.size() > 1 ? group.read(op.sources[1], lane) : 0;
    uint64_t source = sourceOf(lane, operand);
    bool isDefined = source < group.size && group.active[source];
    for (unsigned part = 0; part < op.result.components(); ++part)
      group.write(op.result, lane, part,
                  isDefined ? group.read(op.sources[0], source, part)
                            : MaybeBits());
  }
}

static void addMoves(OpcodeTable &table) {
  auto shuffle = [&](Op opcode, uint64_t (*sourceOf)(uint64_t, uint64_t)) {
    table.addGroup(opcode, "n=gts",
                   [=](Subgroup &group, const Instruction &op) {
                     move(group, op, sourceOf);
                   });
  };
  shuffle(Op::OpGroupNonUniformShuffle,
          [](uint64_t lane, uint64_t id) { return id; });
  shuffle(Op::OpGroupNonUniformShuffleXor,
          [](uint64_t lane, uint64_t mask) { return lane ^ mask; });
  shuffle(Op::OpGroupNonUniformShuffleUp, [](uint64_t lane, uint64_t delta) {
    return delta <= lane ? lane - delta : UINT64_MAX;
  });
  shuffle(Op::OpGroupNonUniformShuffleDown, [](uint64_t lane, uint64_t delta) {
    return SaturatingAdd(lane, delta);
  });
  shuffle(Op::OpGroupNonUniformQuadBroadcast,
          [](uint64_t lane, uint64_t index) {
            return index < 4 ? lane / 4 * 4 + index : UINT64_MAX;
          });
  // The directions are horizontal, vertical and diagonal.
  shuffle(Op::OpGroupNonUniformQuadSwap, [](uint64_t lane, uint64_t direction) {
    return direction < 3 ? lane ^ (direction + 1) : UINT64_MAX;
  });

  table.addGroup(Op::OpGroupNonUniformRotateKHR, "n=gts?s",
                 [](Subgroup &group, const Instruction &op) {
                   requireUniform(group, op, 1);
                   uint64_t within = readClusterSize(group, op, 2) - 1;
                   move(group, op, [&](uint64_t lane, uint64_t delta) {
                     return (lane & ~within) + ((lane + delta) & within);
                   });
                 });
  auto broadcast = [](Subgroup &group, const Instruction &op) {
    requireUniform(group, op, 1);
    move(group, op, [](uint64_t, uint64_t id) { return id; });
  };
  table.addGroup(Op::OpGroupNonUniformBroadcast, "n=gts", broadcast);
  table.addGroup(Op::OpSubgroupReadInvocationKHR, "n=ts", broadcast);
  auto broadcastFirst = [](Subgroup &group, const Instruction &op) {
    move(group, op, [&](uint64_t, uint64_t) { return group.lanes.front(); });
  };
  table.addGroup(Op::OpGroupNonUniformBroadcastFirst, "n=gt", broadcastFirst);
  table.addGroup(Op::OpSubgroupFirstInvocationKHR, "n=t", broadcastFirst);
}

static LaneSet trueLanes(Subgroup &group, const Instruction &op) {
  LaneSet lanes;
  for (unsigned lane : group.lanes)
    lanes[lane] = group.read(op.sources[0], lane);
  return lanes;
}

static void allEqual(Subgroup &group, const Instruction &op) {
  Value value = op.sources[0];
  const fltSemantics &format = ieeeFormat(value.bits());
  auto equal = [&](uint64_t a, uint64_t b) {
    return value.type->isFloat ? toFloat(format, a) == toFloat(format, b)
                               : a == b;
  };
  group.fill(op.result, isUniform(group, value, equal));
}

static void addVotes(OpcodeTable &table) {
  table.addGroup(Op::OpGroupNonUniformElect, "s=g",
                 [](Subgroup &group, const Instruction &op) {
                   for (unsigned lane : group.lanes)
                     group.write(op.result, lane, 0,
                                 lane == group.lanes.front());
                 });
  auto all = [](Subgroup &group, const Instruction &op) {
    group.fill(op.result, trueLanes(group, op) == group.active);
  };
  auto any = [](Subgroup &group, const Instruction &op) {
    group.fill(op.result, trueLanes(group, op).any());
  };
  table.addGroup(Op::OpGroupNonUniformAll, "s=gs", all);
  table.addGroup(Op::OpSubgroupAllKHR, "s=s", all);
  table.addGroup(Op::OpGroupNonUniformAny, "s=gs", any);
  table.addGroup(Op::OpSubgroupAnyKHR, "s=s", any);
  table.addGroup(Op::OpGroupNonUniformAllEqual, "s=gn", allEqual);
  table.addGroup(Op::OpSubgroupAllEqualKHR, "s=n", allEqual);
}

static void ballot(Subgroup &group, const Instruction &op) {
  LaneSet lanes = trueLanes(group, op);
  for (unsigned word = 0; word < 4; ++word, lanes >>= 32)
    group.fill({op.result.slot + word, op.result.type->element},
               (lanes & LaneSet(UINT32_MAX)).to_ullong());
}

/// The first source of a lane as a ballot, without the bits from `end` on.
static APInt readBallot(Subgroup &group, const Instruction &op, unsigned lane,
                        unsigned end) {
  auto word = [&](unsigned index) {
    return group.read(op.sources[0], lane, index);
  };
  uint64_t halves[] = {Make_64(word(1), word(0)), Make_64(word(3), word(2))};
  return APInt(maxSubgroupSize, halves).getLoBits(end);
}

static void countBits(Subgroup &group, const Instruction &op) {
  using enum spv::GroupOperation;
  auto operation = spv::GroupOperation(op.literals[0]);
  if (!is_contained({Reduce, InclusiveScan, ExclusiveScan}, operation))
    return group.reject(op);
  for (unsigned lane : group.lanes) {
    unsigned end =
        operation == Reduce ? group.size : lane + (operation == InclusiveScan);
    group.write(op.result, lane, 0,
                readBallot(group, op, lane, end).popcount());
  }
}

static void addBallots(OpcodeTable &table) {
  table.addGroup(Op::OpGroupNonUniformBallot, "b=gs", ballot);
  table.addGroup(Op::OpSubgroupBallotKHR, "b=s", ballot);

  table.add(Op::OpGroupNonUniformBallotBitCount, "s=gib", countBits);
  table.add(Op::OpGroupNonUniformInverseBallot, "s=gb",
            [](Subgroup &group, const Instruction &op) {
              requireUniform(group, op, 0);
              for (unsigned lane : group.lanes)
                group.write(op.result, lane, 0,
                            readBallot(group, op, lane, group.size)[lane]);
            });
  table.add(Op::OpGroupNonUniformBallotBitExtract, "s=gbs",
            [](Subgroup &group, const Instruction &op) {
              for (unsigned lane : group.lanes) {
                uint64_t index = group.read(op.sources[1], lane);
                APInt bits = readBallot(group, op, lane, group.size);
                group.write(op.result, lane, 0,
                            index < group.size ? bits[index] : MaybeBits());
              }
            });

  auto find = [&](Op opcode, unsigned (APInt::*position)() const) {
    table.add(opcode, "s=gb", [=](Subgroup &group, const Instruction &op) {
      for (unsigned lane : group.lanes) {
        APInt bits = readBallot(group, op, lane, group.size);
        group.write(op.result, lane, 0,
                    bits.isZero() ? MaybeBits() : (bits.*position)());
      }
    });
  };
  find(Op::OpGroupNonUniformBallotFindLSB, &APInt::countr_zero);
  find(Op::OpGroupNonUniformBallotFindMSB, &APInt::logBase2);
}

void addGroupOpcodes(OpcodeTable &table) {
  addMoves(table);
  addVotes(table);
  addBallots(table);
}

} // namespace lanefuzz::spvm
