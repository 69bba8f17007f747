// Follows "Denormalized and Rounding Modes" and "Output Operands" in the
// chapters on the vector ALU of the ISA manuals.

#include "exec/amdgpu/FloatModifiers.h"

#include "exec/amdgpu/Floats.h"

using namespace llvm;

namespace lanefuzz::gcn {

/// Replaces each float with what `change` gives for it.
template <typename Change>
static void changeFloats(Type type, unsigned count, LaneValues &values,
                         Change change) {
  auto changeAs = [&]<typename T>(T) {
    for (unsigned lane = 0; lane < count; ++lane) {
      uint64_t bits = values.low[lane];
      if (sizeof(T) == 8)
        bits |= uint64_t(values.high[lane]) << 32;
      T changed = change(std::bit_cast<T>(BitsOf<T>(bits)));
      bits = std::bit_cast<BitsOf<T>>(changed);
      values.low[lane] = Lo_32(bits);
      if (sizeof(T) == 8)
        values.high[lane] = Hi_32(bits);
    }
  };
  if (type.isBFloat)
    return changeAs(BFloat());
  if (type.bits == 16)
    return changeAs(Half());
  if (type.bits == 32)
    return changeAs(0.0F);
  changeAs(0.0);
}

Rounding roundingOf(Wave &wave, const Opcode &opcode) {
  if (opcode.has(Opcode::RoundsTowardZero))
    return Rounding::TowardZero;
  if (!wave.mode.has(FloatMode::RoundingBits) || !opcode.result ||
      opcode.has(Opcode::RoundsToNearest) || !opcode.has(Opcode::UsesFloats))
    return Rounding::Nearest;
  Type result = *opcode.result, source = opcode.sources.front();
  bool followsSource =
      result.kind != Type::Kind::Float ||
      (source.bits > result.bits && source.bits == 64 &&
       !wave.assumptions.usesAlternative(HardwareRule::F64ToF32Rounding));
  return wave.mode.rounding(followsSource ? source.bits : result.bits);
}

void flushDenormals(Type type, unsigned count, LaneValues &values) {
  if (!type.isBFloat)
    changeFloats(type, count, values,
                 [](auto value) { return flushDenormal(value); });
}

static bool hasInfiniteSource(const Opcode &opcode, const AluInputs &in,
                              unsigned lane) {
  for (auto [type, source] : zip(opcode.sources, in.sources)) {
    uint32_t bits = source.low[lane];
    if (type.kind == Type::Kind::Float &&
        std::isinf(type.bits == 16 ? widen(Half(bits))
                                   : std::bit_cast<float>(bits)))
      return true;
  }
  return false;
}

/// Where the chip has IEEE mode, omod works only without that and without
/// denormal results.
static bool honoursOutputScale(const Wave &wave, Type type) {
  return !wave.has(ChipFeature::IeeeMode) ||
         (!wave.mode.has(FloatMode::Ieee) &&
          wave.mode.flushesResults(type.bits));
}

void finishFloatResult(const Wave &wave, const Operation &operation,
                       const AluInputs &in, LaneValues &result) {
  const Opcode &opcode = *operation.opcode;
  Type type = *opcode.result;
  if (wave.mode.flushesResults(type.bits))
    flushDenormals(type, in.count, result);

  if (operation.outputScale != 0 && honoursOutputScale(wave, type))
    changeFloats(type, in.count, result, [&]<typename T>(T value) {
      T scaled = flushDenormal(narrow<T>(
          std::ldexp(widen(flushDenormal(value)), operation.outputScale)));
      return widen(scaled) == 0 ? T() : scaled;
    });

  if (type.bits == 16 && !type.isBFloat &&
      wave.mode.has(FloatMode::SaturatesHalves))
    for (unsigned lane = 0; lane < in.count; ++lane)
      if (!hasInfiniteSource(opcode, in, lane))
        result.low[lane] = uint16_t(saturateInfinity(Half(result.low[lane])));

  if (!operation.clamp)
    return;
  bool keepsNans =
      wave.has(ChipFeature::IeeeMode) && !wave.mode.has(FloatMode::Dx10Clamp);
  changeFloats(type, in.count, result, [&]<typename T>(T value) {
    if (keepsNans && isNan(value))
      return value;
    return widen(value) > 1 ? narrow<T>(1) : widen(value) > 0 ? value : T();
  });
}

} // namespace lanefuzz::gcn
