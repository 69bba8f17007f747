// Sums over the parts of a dword: dot products, and the sums of absolute
// differences.

#include "exec/amdgpu/AluOpcodeBuilder.h"

namespace lanefuzz::gcn {

using enum Opcode::Trait;

static i64 dotProduct(u32 a, bool aIsSigned, u32 b, bool bIsSigned,
                      unsigned width) {
  i64 sum = 0;
  for (unsigned offset = 0; offset < 32; offset += width) {
    auto element = [&](u32 value, bool isSigned) {
      return isSigned ? i64(extractBits(i32(value), offset, width))
                      : i64(extractBits(value, offset, width));
    };
    sum += element(a, aIsSigned) * element(b, bIsSigned);
  }
  return sum;
}

/// OP_SEL chooses the halves.
template <typename Sum, typename T>
static constexpr auto dotOfHalves = [](T a0, T a1, T b0, T b1, Sum c) {
  return Exact<Sum>{i64(a0) * b0 + i64(a1) * b1 + c};
};

template <unsigned Width>
static void addIntegerDots(const AluOpcodeBuilder &row) {
  std::string stem = "v_dot" + std::to_string(32 / Width);
  std::string width = std::to_string(Width);
  auto withSigns = [](u32 a, u32 b, i32 c) {
    return Exact<i32>{dotProduct(a, true, b, true, Width) + c};
  };
  row(stem + "c_i32_i" + width, withSigns, ReadsResult);
  if constexpr (Width == 16) {
    row("v_dot2_u32_u16", dotOfHalves<u32, u16>, SplitsPairs);
    row("v_dot2_i32_i16", dotOfHalves<i32, i16>, SplitsPairs);
  } else {
    row(stem + "_u32_u" + width, [](u32 a, u32 b, u32 c) {
      return Exact<u32>{dotProduct(a, false, b, false, Width) + c};
    });
    row(stem + "_i32_i" + width, withSigns);
    row(stem + "_i32_iu" + width, [](u32 a, u32 b, i32 c, u32 signs) {
      return Exact<i32>{dotProduct(a, signs & 1, b, signs & 2, Width) + c};
    }).immediate = "neg_lo";
  }
}

/// The manuals do not say how the sums are rounded. Here it is once, to
/// nearest.
template <typename Sum, typename T>
static constexpr auto floatDot = [](T a0, T a1, T b0, T b1, Sum c) {
  return narrow<Sum>(widen(a0) * widen(b0) + widen(a1) * widen(b1) + widen(c));
};

static void addFloatDots(const AluOpcodeBuilder &row) {
  constexpr unsigned traits = SplitsPairs | RoundsToNearest;
  row("v_dot2_f32_f16", floatDot<float, Half>, traits);
  row("v_dot2_f32_bf16", floatDot<float, BFloat>, traits);
  row("v_dot2c_f32_f16 v_dot2acc_f32_f16", floatDot<float, Half>,
      traits | ReadsResult);
  row("v_dot2c_f32_bf16 v_dot2acc_f32_bf16", floatDot<float, BFloat>,
      traits | ReadsResult);
  row("v_dot2_f16_f16", floatDot<Half, Half>, traits);
  row("v_dot2_bf16_bf16", floatDot<BFloat, BFloat>, traits);
}

/// If `Masked`, the parts of `b` that are 0 do not count.
template <unsigned Width, bool Masked = false>
static i64 distance(u32 a, u32 b) {
  i64 sum = 0;
  for (unsigned offset = 0; offset < 32; offset += Width)
    if (u32 part = extractBits(b, offset, Width); part != 0 || !Masked)
      sum += std::abs(i64(extractBits(a, offset, Width)) - part);
  return sum;
}

/// Compares `b` with the dwords at the first four bytes of `a`.
template <bool Masked>
static constexpr auto fourDistances = [](u64 a, u32 b, u64 sums) {
  u64 result = 0;
  for (unsigned at = 0; at < 4; ++at)
    result |= u64(u16(distance<8, Masked>(a >> 8 * at, b) + (sums >> 16 * at)))
              << 16 * at;
  return result;
};

/// The same with sums of 32 bits, which take four registers.
static void fourWideDistances(Wave &wave, const Operation &operation) {
  const Operand &addend = operation.sources[2];
  if (addend.kind != Operand::Kind::Vector)
    return wave.end(LaunchResult::Status::Unsupported, "a scalar sum");
  Lanes a = wave.readLanes(operation.sources[0]);
  Lanes b = wave.readLanes(operation.sources[1]);
  std::array<Lanes, 4> sums;
  for (auto [at, sum] : llvm::enumerate(sums))
    for (unsigned lane = 0; lane < wave.size; ++lane)
      sum[lane] = distance<8, true>(a[lane] >> 8 * at, b[lane]) +
                  wave.vgpr(addend.index + at)[lane];
  for (auto [at, sum] : llvm::enumerate(sums))
    wave.writeLanes(Operand::vector(operation.result.index + at), sum,
                    wave.exec());
}

void addDotProductOpcodes(OpcodeTable &table) {
  AluOpcodeBuilder row(table, Opcode::Family::Vector);
  addIntegerDots<16>(row);
  addIntegerDots<8>(row);
  addIntegerDots<4>(row);
  addFloatDots(row);

  row("v_sad_u32",
      [](u32 a, u32 b, u32 c) { return Exact<u32>{distance<32>(a, b) + c}; });
  row("v_sad_u16",
      [](u32 a, u32 b, u32 c) { return Exact<u32>{distance<16>(a, b) + c}; });
  row("v_sad_u8",
      [](u32 a, u32 b, u32 c) { return Exact<u32>{distance<8>(a, b) + c}; });
  row("v_sad_hi_u8", [](u32 a, u32 b, u32 c) {
    return Exact<u32>{(distance<8>(a, b) << 16) + c};
  });
  row("v_msad_u8", [](u32 a, u32 b, u32 c) {
    return Exact<u32>{distance<8, true>(a, b) + c};
  });
  row("v_qsad_pk_u16_u8", fourDistances<false>);
  row("v_mqsad_pk_u16_u8", fourDistances<true>);
  table.push_back(special("v_mqsad_u32_u8", 1, 3, fourWideDistances));
}

} // namespace lanefuzz::gcn
