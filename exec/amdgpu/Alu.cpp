// The steps around a lane function: fetching its sources, moving one of them
// with DPP, neg and abs, and writing the result and the flag to the right
// lanes. A VGPR that needs none of this is read where it is.

#include "exec/amdgpu/Alu.h"

#include "exec/amdgpu/Dpp.h"
#include "exec/amdgpu/FloatModifiers.h"
#include "exec/amdgpu/Floats.h"

#include "llvm/Support/Endian.h"

#include <numeric>

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using Register = Wave::Register;

/// What an operation is about to write.
struct AluResult {
  LaneMask written = 1;
  LaneMask flags = 0;
  bool isWide = false;
  AluOutputs out;

  bool operator==(const AluResult &other) const {
    for (LaneMask left = written & other.written; left != 0; left &= left - 1)
      if (unsigned lane = countr_zero(left);
          out.low[lane] != other.out.low[lane] ||
          (isWide && out.high[lane] != other.out.high[lane]))
        return false;
    return written == other.written && flags == other.flags;
  }
};

/// One operation, from its sources to its result.
class Evaluation {
public:
  Evaluation(Wave &wave, const Operation &operation, unsigned count)
      : wave(wave), operation(operation), opcode(*operation.opcode) {
    in.mode = wave.mode;
    in.clamp = operation.clamp;
    in.target = &wave.target;
    in.count = count;
  }

  void fetchScalar(unsigned index);
  void fetchLanes(unsigned index);
  /// Returns the lanes that execute.
  LaneMask move(const Dpp &dpp);
  void calculate(AluResult &effect);

private:
  bool isWide(unsigned index) const { return opcode.sources[index].bits == 64; }
  /// Gives the source values of its own, which can then be changed.
  LaneValues &copyOf(unsigned index);
  void applyModifiers(unsigned index);

  Wave &wave;
  const Operation &operation;
  const Opcode &opcode;
  AluInputs in;
  std::array<LaneValues, maxSources> copies;
};

} // namespace

void Evaluation::fetchScalar(unsigned index) {
  uint64_t value = wave.readScalar(operation.sources[index]);
  LaneValues &copy = copies[index];
  copy.low[0] = Lo_32(value);
  copy.high[0] = Hi_32(value);
  in.sources[index] = {copy.low.data(), copy.high.data()};
}

void Evaluation::fetchLanes(unsigned index) {
  static constexpr Register zeros{};
  const Operand &operand = operation.sources[index];
  Type type = opcode.sources[index];
  LaneValues &copy = copies[index];
  AluInputs::Source &source = in.sources[index];
  source = {copy.low.data(), zeros.data()};

  if (operand.kind == Operand::Kind::Vector) {
    Field field = operand.field;
    const Register &whole = wave.vgpr(operand.index + field.offset / 32);
    field.offset %= 32;
    if (field.width == 0 || (field.offset == 0 && field.width >= type.bits))
      source.low = whole.data();
    else
      for (unsigned lane = 0; lane < maxWaveSize; ++lane)
        copy.low[lane] = field.extend(whole[lane] >> field.offset);
    if (type.bits == 64 && operand.dwords > 1)
      source.high = wave.vgpr(operand.index + 1).data();
  } else if (type.kind == Type::Kind::LaneIndex) {
    std::iota(copy.low.begin(), copy.low.end(), 0);
  } else if (type.kind == Type::Kind::Flag) {
    spreadMask(wave.readScalar(operand), copy.low);
  } else {
    uint64_t value = wave.readScalar(operand);
    copy.low.fill(Lo_32(value));
    if (type.bits == 64) {
      copy.high.fill(Hi_32(value));
      source.high = copy.high.data();
    }
  }
}

LaneValues &Evaluation::copyOf(unsigned index) {
  LaneValues &copy = copies[index];
  AluInputs::Source &source = in.sources[index];
  if (source.low != copy.low.data())
    std::memcpy(copy.low.data(), source.low, sizeof(Register));
  if (isWide(index) && source.high != copy.high.data())
    std::memcpy(copy.high.data(), source.high, sizeof(Register));
  source = {copy.low.data(), copy.high.data()};
  return copy;
}

/// The manuals say that DPP always moves src0. Hardware swaps the sources of a
/// reversed opcode first, as the captures of gfx1201 and gfx1036 show.
/// LLVM treats the 16-bit opcodes alike.
LaneMask Evaluation::move(const Dpp &dpp) {
  bool swaps = opcode.has(Opcode::ReversedSubtract) ||
               (opcode.has(Opcode::ReversedShift) &&
                wave.has(ChipFeature::DppMovesShiftedValue));
  unsigned index = swaps ? 1 : 0;
  LaneValues &copy = copyOf(index);
  if (isWide(index))
    applyDpp(wave, dpp, copy.high);
  if (opcode.has(Opcode::SplitsPairs))
    applyDpp(wave, dpp, copyOf(1).low);
  return applyDpp(wave, dpp, copy.low);
}

void Evaluation::applyModifiers(unsigned index) {
  const Operand &operand = operation.sources[index];
  Type type = opcode.sources[index];
  Type stored = operand.isHalf ? Type{Type::Kind::Float, 16,
                                      opcode.has(Opcode::MixesBFloat)}
                               : type;
  if (type.kind == Type::Kind::Float && in.mode.flushesSources(stored.bits) &&
      !opcode.has(Opcode::KeepsDenormals))
    flushDenormals(stored, in.count, copyOf(index));
  if (operand.isHalf)
    for (uint32_t &bits : MutableArrayRef(copyOf(index).low.data(), in.count))
      bits = std::bit_cast<uint32_t>(
          float(stored.isBFloat ? widen(BFloat(bits)) : widen(Half(bits))));
  if (!operand.neg && !operand.abs)
    return;
  LaneValues &copy = copyOf(index);
  uint32_t sign = 1U << (type.bits - 1) % 32;
  uint32_t cleared = operand.abs ? sign : 0, flipped = operand.neg ? sign : 0;
  for (uint32_t &bits :
       MutableArrayRef((isWide(index) ? copy.high : copy.low).data(), in.count))
    bits = (bits & ~cleared) ^ flipped;
}

/// Takes a bit from each byte, eight at a time.
static LaneMask gatherFlags(const AluOutputs &out, unsigned count) {
  if (count == 1)
    return out.flags[0];
  LaneMask mask = 0;
  for (unsigned lane = 0; lane < count; lane += 8)
    mask |= support::endian::read64le(&out.flags[lane]) * 0x0102040810204080 >>
            56 << lane;
  return mask;
}

void Evaluation::calculate(AluResult &effect) {
  effect.isWide = opcode.result && opcode.result->bits == 64;
  if (!opcode.has(Opcode::UsesFloats) &&
      !opcode.has(Opcode::TakesSignModifiers)) {
    opcode.laneFunction(in, effect.out);
  } else {
    for (unsigned index = 0; index < operation.sources.size(); ++index)
      applyModifiers(index);
    in.truncate = opcode.has(Opcode::Approximates) &&
                  wave.assumptions.usesAlternative(HardwareRule::RcpRounding);
    RoundingScope scope(roundingOf(wave, opcode));
    opcode.laneFunction(in, effect.out);
    if (opcode.result && opcode.result->kind == Type::Kind::Float &&
        (!in.mode.isPlain() || operation.clamp || operation.outputScale != 0))
      finishFloatResult(wave, operation, in, effect.out);
  }
  if (opcode.hasFlag)
    effect.flags = gatherFlags(effect.out, in.count) & effect.written;
}

void executeScalar(Wave &wave, const Operation &operation) {
  AluResult effect = wave.assumptions.evaluateBothWays([&] {
    Evaluation evaluation(wave, operation, 1);
    for (unsigned index = 0; index < operation.sources.size(); ++index)
      evaluation.fetchScalar(index);
    AluResult outcome;
    evaluation.calculate(outcome);
    return outcome;
  });

  uint64_t value =
      Make_64(effect.isWide ? effect.out.high[0] : 0, effect.out.low[0]);
  if (operation.opcode->has(Opcode::SavesExec)) {
    const Operand &exec = operation.sources.back();
    uint64_t saved = wave.readScalar(exec);
    wave.writeScalar(exec, value);
    if (!operation.opcode->has(Opcode::ReturnsNewExec))
      value = saved;
  }
  wave.writeScalar(operation.result, value);
  wave.writeScalar(operation.flag, effect.flags);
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
  Evaluation evaluation(wave, operation, wave.size);
  for (unsigned index = 0; index < operation.sources.size(); ++index)
    evaluation.fetchLanes(index);

  AluResult effect;
  effect.written = dpp ? evaluation.move(*dpp) : wave.exec();
  evaluation.calculate(effect);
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

  wave.writeLanes(operation.result, effect.out, effect.written);
  wave.writeScalar(operation.flag, effect.flags);
  if (operation.writesExec)
    wave.setExec(effect.flags);
}

void executeVector(Wave &wave, const Instruction &instruction) {
  executeTogether(wave, instruction.operations, instruction.dpp);
}

} // namespace lanefuzz::gcn
