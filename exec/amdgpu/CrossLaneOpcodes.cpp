// The instructions that move data between lanes without DPP, and mbcnt.

#include "exec/amdgpu/AluOpcodeBuilder.h"

namespace lanefuzz::gcn {

/// What a lane gets from a source lane that is inactive.
enum class Inactive { Zero, Fetch, NoWrite };

/// A permlane has FI and BC in op_sel. The pseudocode in the manuals leaves
/// them out.
static Inactive inactiveSourceOf(const Operation &operation) {
  return operation.immediate & 1   ? Inactive::Fetch
         : operation.immediate & 2 ? Inactive::Zero
                                   : Inactive::NoWrite;
}

/// Each active lane takes `data` from the lane that `sourceOf` names for it.
template <typename SourceOf>
static void gather(Wave &wave, const Operand &result, const Operand &data,
                   Inactive inactive, SourceOf sourceOf) {
  Lanes values = wave.readLanes(data), moved;
  LaneMask exec = wave.exec(), written = exec;
  for (unsigned lane = 0; lane < wave.size; ++lane) {
    unsigned source = sourceOf(lane);
    bool readable = hasLane(exec, source) || inactive == Inactive::Fetch;
    moved[lane] = readable ? values[source] : 0;
    if (!readable && inactive == Inactive::NoWrite)
      written &= ~(LaneMask(1) << lane);
  }
  wave.writeLanes(result, moved, written);
}

static void readLane(Wave &wave, const Operation &operation) {
  unsigned lane = wave.readScalar(operation.sources[1]) % wave.size;
  wave.writeScalar(operation.result,
                   wave.readLanes(operation.sources[0])[lane]);
}

static void readFirstLane(Wave &wave, const Operation &operation) {
  unsigned lane = wave.exec() ? std::countr_zero(wave.exec()) : 0;
  wave.writeScalar(operation.result,
                   wave.readLanes(operation.sources[0])[lane]);
}

static void writeLane(Wave &wave, const Operation &operation) {
  unsigned lane = wave.readScalar(operation.sources[1]) % wave.size;
  wave.writeLanes(operation.result, wave.readLanes(operation.sources[0]),
                  LaneMask(1) << lane);
}

/// Reads within the lane's own row or, if `Across`, its neighbour. The
/// selectors are in two scalars or, in the var forms, in a VGPR.
template <bool Across>
static void permlane16(Wave &wave, const Operation &operation) {
  Lanes selectors = wave.readLanes(operation.sources[1]);
  if (operation.sources.size() == 3) {
    u64 all =
        llvm::Make_64(wave.readScalar(operation.sources[2]), selectors[0]);
    for (unsigned lane = 0; lane < wave.size; ++lane)
      selectors[lane] = all >> 4 * (lane % 16);
  }
  gather(wave, operation.result, operation.sources[0],
         inactiveSourceOf(operation), [&](unsigned lane) {
           return ((lane & ~15) ^ (Across ? 16 : 0)) + selectors[lane] % 16;
         });
}

static void permlane64(Wave &wave, const Operation &operation) {
  if (wave.size == 64)
    gather(wave, operation.result, operation.sources[0], Inactive::Fetch,
           [](unsigned lane) { return lane ^ 32; });
}

/// The lanes of a group, from the last source. 0 if the wave has ended.
static unsigned groupWidth(Wave &wave, const Operation &operation) {
  u64 width = u32(wave.readScalar(operation.sources.back()));
  if (std::has_single_bit(width) && width <= wave.size)
    return width;
  wave.end(LaunchResult::Status::Unsupported,
           "a width that does not divide the wave");
  return 0;
}

// The sources of the four shuffles of HIP, within the group from `first` on.

static i64 broadcast(i64 lane, i64 first, i64 width, i64 n) {
  return first + n % width;
}
static i64 fromBelow(i64 lane, i64 first, i64 width, i64 n) {
  return lane - n >= first ? lane - n : lane;
}
static i64 fromAbove(i64 lane, i64 first, i64 width, i64 n) {
  return lane + n < first + width ? lane + n : lane;
}
static i64 butterfly(i64 lane, i64 first, i64 width, i64 n) {
  return (lane ^ n) < first + width ? lane ^ n : lane;
}

template <i64 (*SourceOf)(i64, i64, i64, i64)>
static void shuffle(Wave &wave, const Operation &operation) {
  u32 n = wave.readScalar(operation.sources[1]);
  if (unsigned width = groupWidth(wave, operation))
    gather(
        wave, operation.result, operation.sources[0], Inactive::Fetch,
        [&](unsigned lane) { return SourceOf(lane, lane & -width, width, n); });
}

/// The address that makes ds_bpermute read a lane of the lane's own group.
static void generateIndex(Wave &wave, const Operation &operation) {
  unsigned width = groupWidth(wave, operation);
  if (width == 0)
    return;
  Lanes values = wave.readLanes(operation.sources[0]);
  for (unsigned lane = 0; lane < wave.size; ++lane)
    values[lane] = 4 * broadcast(lane, lane & -width, width, u32(values[lane]));
  wave.writeLanes(operation.result, values, wave.exec());
}

/// Exchanges the result's lanes that have the bit `Distance` set with the
/// source's lanes that have it clear.
template <unsigned Distance>
static void permlaneSwap(Wave &wave, const Operation &operation) {
  constexpr LaneMask upper =
      Distance == 16 ? 0xffff0000'ffff0000 : 0xffffffff'00000000;
  const Operand &a = operation.result, &b = operation.sources[0];
  const Lanes fromA = wave.readLanes(a), fromB = wave.readLanes(b);
  // What each lane then holds in the register that it trades.
  Lanes traded = wave.assumptions.evaluateBothWays([&] {
    LaneMask exec =
        wave.assumptions.usesAlternative(HardwareRule::PermlaneSwapExec)
            ? wave.allLanes()
            : wave.exec();
    Inactive inactive = inactiveSourceOf(operation);
    Lanes values{};
    for (unsigned lane = 0; lane < wave.size; ++lane) {
      const Lanes &own = hasLane(upper, lane) ? fromA : fromB;
      const Lanes &other = hasLane(upper, lane) ? fromB : fromA;
      unsigned source = lane ^ Distance;
      values[lane] = own[lane];
      if (!hasLane(exec, lane))
        continue;
      if (hasLane(exec, source) || inactive == Inactive::Fetch)
        values[lane] = other[source];
      else if (inactive == Inactive::Zero)
        values[lane] = 0;
    }
    return values;
  });
  wave.writeLanes(a, traded, wave.allLanes() & upper);
  wave.writeLanes(b, traded, wave.allLanes() & ~upper);
}

/// The lane that a byte address names. In a wave64 of gfx10 or gfx11 each half
/// works alone.
static unsigned addressedLane(const Wave &wave, unsigned lane, u64 address) {
  unsigned group = wave.has(ChipFeature::HalfWavePermute) ? 32 : wave.size;
  return (lane & ~(group - 1)) + (address / 4 & (group - 1));
}

template <Inactive FromInactive>
static void backwardPermute(Wave &wave, const Operation &operation) {
  Lanes addresses = wave.readLanes(operation.sources[0]);
  gather(wave, operation.result, operation.sources[1], FromInactive,
         [&](unsigned lane) {
           return addressedLane(wave, lane,
                                addresses[lane] + operation.immediate);
         });
}

/// Of several senders to one lane, the highest wins.
static void forwardPermute(Wave &wave, const Operation &operation) {
  Lanes addresses = wave.readLanes(operation.sources[0]);
  Lanes values = wave.readLanes(operation.sources[1]), received{};
  LaneMask exec = wave.exec();
  for (unsigned lane = 0; lane < wave.size; ++lane)
    if (hasLane(exec, lane))
      received[addressedLane(
          wave, lane, addresses[lane] + operation.immediate)] = values[lane];
  wave.writeLanes(operation.result, received, exec);
}

/// Both the lane and its source are counted within their half of the wave.
static unsigned swizzleSource(unsigned lane, unsigned pattern) {
  unsigned mask = pattern & 31, middle = pattern >> 5 & 31;
  if (pattern < 0x8000) // and, or, xor
    return ((lane & mask) | middle) ^ (pattern >> 10 & 31);
  if (pattern < 0xc000) // within a quad
    return (lane & ~3) + (pattern >> 2 * (lane & 3) & 3);
  if (pattern < 0xe000) { // rotation
    unsigned rotated = pattern & 0x400 ? lane - middle : lane + middle;
    return (lane & mask) | (rotated & ~mask & 31);
  }
  // FFT
  return llvm::reverseBits(lane) >> 27 >> std::popcount(mask) | (lane & mask);
}

static void swizzle(Wave &wave, const Operation &operation) {
  gather(wave, operation.result, operation.sources[0], Inactive::Zero,
         [&](unsigned lane) {
           return (lane & 32) + swizzleSource(lane & 31, operation.immediate);
         });
}

static u64 lanesBelow(LaneIndex lane) { return (u64(1) << u32(lane)) - 1; }

void addCrossLaneOpcodes(OpcodeTable &table) {
  table.insert(
      table.end(),
      {
          special("v_readlane_b32", 1, 2, readLane, {}, Opcode::SelectsLane),
          special("v_readfirstlane_b32", 1, 1, readFirstLane),
          special("v_writelane_b32", 1, 2, writeLane, {}, Opcode::SelectsLane),
          special("v_permlane16_b32", 1, 3, permlane16<false>, "op_sel"),
          special("v_permlanex16_b32", 1, 3, permlane16<true>, "op_sel"),
          special("v_permlane16_var_b32", 1, 2, permlane16<false>, "op_sel"),
          special("v_permlanex16_var_b32", 1, 2, permlane16<true>, "op_sel"),
          special("v_permlane64_b32", 1, 1, permlane64),
          special("v_permlane_bcast_b32", 1, 3, shuffle<broadcast>),
          special("v_permlane_up_b32", 1, 3, shuffle<fromBelow>),
          special("v_permlane_down_b32", 1, 3, shuffle<fromAbove>),
          special("v_permlane_xor_b32", 1, 3, shuffle<butterfly>),
          special("v_permlane_idx_gen_b32", 1, 2, generateIndex),
          special("ds_bpermute_b32", 1, 2, backwardPermute<Inactive::Zero>,
                  "offset"),
          special("ds_bpermute_fi_b32", 1, 2, backwardPermute<Inactive::Fetch>,
                  "offset"),
          special("ds_permute_b32", 1, 2, forwardPermute, "offset"),
          special("ds_swizzle_b32", 1, 1, swizzle),
      });

  // The decoder reads FI and BC from the instruction's own bits.
  for (auto [name, function] :
       {std::pair("v_permlane16_swap_b32", &permlaneSwap<16>),
        std::pair("v_permlane32_swap_b32", &permlaneSwap<32>)})
    table.emplace_back(special(name, 1, 1, function, {}, Opcode::Swaps))
        .ignoredModifiers = "fi bound_ctrl";

  AluOpcodeBuilder row(table, Opcode::Family::Vector);
  row("v_mbcnt_lo_u32_b32", [](u32 mask, u32 base, LaneIndex lane) {
    return base + std::popcount(mask & lanesBelow(lane));
  });
  row("v_mbcnt_hi_u32_b32", [](u32 mask, u32 base, LaneIndex lane) {
    return base + std::popcount(mask & lanesBelow(lane) >> 32);
  });
}

} // namespace lanefuzz::gcn
