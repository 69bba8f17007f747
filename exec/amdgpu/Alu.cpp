// The steps around a lane function: fetching its sources, moving one of them
// with DPP, neg and abs, and writing the result and the flag to the right
// lanes.

#include "exec/amdgpu/Alu.h"

#include "exec/amdgpu/Dpp.h"
#include "exec/amdgpu/Floats.h"
#include "exec/amdgpu/Opcode.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

/// What an operation is about to write.
struct AluResult {
  LaneMask written;
  LaneMask flags;
  Lanes results;

  bool operator==(const AluResult &other) const {
    for (LaneMask left = written & other.written; left != 0; left &= left - 1)
      if (results[countr_zero(left)] != other.results[countr_zero(left)])
        return false;
    return written == other.written && flags == other.flags;
  }
};

} // namespace

/// Applies the modifiers of the sources, the lane function, and then clamp.
static void calculate(Wave &wave, const Operation &operation, AluInputs &in,
                      AluResult &effect) {
  const Opcode &opcode = *operation.opcode;
  for (auto [index, source] : enumerate(operation.sources)) {
    if (source.isHalf)
      for (uint64_t &bits : MutableArrayRef(in.sources[index].data(), in.count))
        bits = std::bit_cast<uint32_t>(float(opcode.has(Opcode::MixesBFloat)
                                                 ? widen(BFloat(bits))
                                                 : widen(Half(bits))));
    if (!source.neg && !source.abs)
      continue;
    uint64_t sign = uint64_t(1) << (opcode.sources[index].bits - 1);
    uint64_t cleared = source.abs ? sign : 0, flipped = source.neg ? sign : 0;
    for (unsigned lane = 0; lane < in.count; ++lane)
      in.sources[index][lane] = (in.sources[index][lane] & ~cleared) ^ flipped;
  }
  in.clamp = operation.clamp;
  in.truncate = opcode.has(Opcode::Approximates) &&
                wave.assumptions.usesAlternative(HardwareRule::RcpRounding);
  opcode.laneFunction(in, effect.results);
  if (operation.clamp && opcode.result->kind == Type::Kind::Float)
    for (uint64_t &bits : MutableArrayRef(effect.results.data(), in.count))
      bits = clampFloat(bits, opcode.result->bits, opcode.result->isBFloat);

  effect.flags = 0;
  if (opcode.hasFlag)
    for (unsigned lane = 0; lane < in.count; ++lane)
      effect.flags |= in.flags[lane] << lane;
  effect.flags &= effect.written;
}

void executeScalar(Wave &wave, const Operation &operation) {
  AluResult effect = wave.assumptions.evaluateBothWays([&] {
    AluInputs in;
    in.count = 1;
    for (auto [index, source] : enumerate(operation.sources))
      in.sources[index][0] = wave.readScalar(source);
    AluResult outcome;
    outcome.written = 1;
    calculate(wave, operation, in, outcome);
    return outcome;
  });

  if (operation.opcode->has(Opcode::SavesExec)) {
    const Operand &exec = operation.sources.back();
    uint64_t saved = wave.readScalar(exec);
    wave.writeScalar(exec, effect.results[0]);
    effect.results[0] = saved;
  }
  wave.writeScalar(operation.result, effect.results[0]);
  wave.writeScalar(operation.flag, effect.flags);
}

/// The manuals say that DPP always moves src0. Hardware swaps the sources of a
/// reversed opcode first, as the captures of gfx1201 and gfx1036 show.
/// LLVM treats the 16-bit opcodes alike.
static unsigned movedSource(const Wave &wave, const Opcode &opcode) {
  bool swaps = opcode.has(Opcode::ReversedSubtract) ||
               (opcode.has(Opcode::ReversedShift) &&
                wave.has(ChipFeature::DppMovesShiftedValue));
  return swaps ? 1 : 0;
}

/// The flags of the active lanes that DPP kept from executing. They are 0 or,
/// with the rule's alternative, unchanged.
static LaneMask unwrittenFlags(Wave &wave, const Operation &operation,
                               const Dpp &dpp, LaneMask written) {
  LaneMask unverified = wave.exec() & ~written;
  // The manuals settle it for a comparison in a lane that a mask removes.
  if (!operation.opcode->result &&
      wave.has(ChipFeature::DppMaskedCompareIsZero))
    unverified &= enabledLanes(dpp);
  if (unverified == 0 ||
      !wave.assumptions.usesAlternative(HardwareRule::DppUnwrittenFlag))
    return 0;
  return wave.readScalar(operation.flag) & unverified;
}

static AluResult evaluate(Wave &wave, const Operation &operation,
                          const std::optional<Dpp> &dpp) {
  const Opcode &opcode = *operation.opcode;
  AluInputs in;
  in.count = wave.size;
  for (auto [index, source] : enumerate(operation.sources)) {
    Lanes &lanes = in.sources[index];
    if (opcode.sources[index].kind != Type::Kind::Flag) {
      lanes = wave.readLanes(source);
      continue;
    }
    LaneMask mask = wave.readScalar(source);
    for (unsigned lane = 0; lane < in.count; ++lane)
      lanes[lane] = hasLane(mask, lane);
  }

  AluResult effect;
  effect.written =
      dpp ? applyDpp(wave, *dpp, in.sources[movedSource(wave, opcode)])
          : wave.exec();
  calculate(wave, operation, in, effect);
  if (dpp && operation.flag.kind != Operand::Kind::None)
    effect.flags |= unwrittenFlags(wave, operation, *dpp, effect.written);
  return effect;
}

/// Evaluates all the operations before it writes the effect of any.
static void executeTogether(Wave &wave, ArrayRef<Operation> operations,
                            const std::optional<Dpp> &dpp) {
  const Operation &operation = operations.back();
  AluResult effect = wave.assumptions.evaluateBothWays(
      [&] { return evaluate(wave, operation, dpp); });
  if (operations.size() > 1)
    executeTogether(wave, operations.drop_back(), dpp);

  wave.writeLanes(operation.result, effect.results, effect.written);
  wave.writeScalar(operation.flag, effect.flags);
  if (operation.writesExec)
    wave.setExec(effect.flags);
}

void executeVector(Wave &wave, const Instruction &instruction) {
  executeTogether(wave, instruction.operations, instruction.dpp);
}

} // namespace lanefuzz::gcn
