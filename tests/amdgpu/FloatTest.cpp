// Float arithmetic against the host and against APFloat, on many operands.

#include "tests/amdgpu/Harness.h"

#include "exec/amdgpu/Floats.h"
#include "support/Random.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace lanefuzz::gcn {

// What LLVM makes of a division of v0 by v2. The quotient is in v4, and s10 has
// the kernel's own mode for denormals.

static constexpr StringLiteral singleDivision = R"(
  v_div_scale_f32 v4, s0, v2, v2, v0
  v_rcp_f32 v6, v4
  v_div_scale_f32 v8, vcc_lo, v0, v2, v0
  s_denorm_mode 15
  v_fma_f32 v10, -v4, v6, 1.0
  v_fmac_f32 v6, v10, v6
  v_mul_f32 v10, v8, v6
  v_fma_f32 v12, -v4, v10, v8
  v_fmac_f32 v10, v12, v6
  v_fma_f32 v4, -v4, v10, v8
  s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), s10
  v_div_fmas_f32 v4, v4, v6, v10
  v_div_fixup_f32 v4, v4, v2, v0
)";

static constexpr StringLiteral doubleDivision = R"(
  v_div_scale_f64 v[4:5], s0, v[2:3], v[2:3], v[0:1]
  v_rcp_f64 v[6:7], v[4:5]
  v_fma_f64 v[8:9], -v[4:5], v[6:7], 1.0
  v_fma_f64 v[6:7], v[6:7], v[8:9], v[6:7]
  v_fma_f64 v[8:9], -v[4:5], v[6:7], 1.0
  v_fma_f64 v[6:7], v[6:7], v[8:9], v[6:7]
  v_div_scale_f64 v[8:9], vcc_lo, v[0:1], v[2:3], v[0:1]
  v_mul_f64 v[10:11], v[8:9], v[6:7]
  v_fma_f64 v[4:5], -v[4:5], v[10:11], v[8:9]
  v_div_fmas_f64 v[4:5], v[4:5], v[6:7], v[10:11]
  v_div_fixup_f64 v[4:5], v[4:5], v[2:3], v[0:1]
)";

/// Prefers the ends of the ranges of the exponent and of the fraction.
template <typename T>
static T randomFloat(Random &random) {
  auto field = [&](unsigned width) {
    uint64_t ones = maskTrailingOnes<uint64_t>(width),
             any = random.next() & ones;
    const uint64_t choices[] = {any,
                                any,
                                any >> random.below(width),
                                ones - (any >> random.below(width)),
                                ones / 2 + random.below(4),
                                0};
    return choices[random.below(std::size(choices))];
  };
  constexpr unsigned signBit = 8 * sizeof(T) - 1;
  uint64_t bits = field(signBit - fractionBits<T>) << fractionBits<T>;
  bits |= field(fractionBits<T>);
  return std::bit_cast<T>(BitsOf<T>(bits | random.next() << signBit));
}

template <typename T>
static void checkDivision(StringRef program, bool keepsDenormals) {
  Target target = targetNamed("gfx1100");
  Harness harness(target);
  Wave &wave = harness.wave;
  std::vector<uint8_t> code = assemble(
      target, ("s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), s10" + program).str());
  std::vector<Instruction> instructions;
  for (size_t at = 0; at < code.size(); at += instructions.back().size)
    instructions.push_back(harness.decoder.decode(ArrayRef(code).slice(at)));
  wave.sgprs[10] = keepsDenormals ? 3 : 0;

  auto operand = [](unsigned first) {
    return Operand::vector(first, sizeof(T) / 4);
  };
  auto underMode = [&](T value) {
    return keepsDenormals ? value : flushDenormal(value);
  };
  auto asFloat = [](uint64_t bits) {
    return std::bit_cast<T>(BitsOf<T>(bits));
  };
  Random random{1};
  for (unsigned round = 0; round < 4000; ++round) {
    Lanes numerators, denominators;
    for (Lanes *lanes : {&numerators, &denominators})
      for (uint64_t &bits : MutableArrayRef(lanes->data(), wave.size))
        bits = std::bit_cast<BitsOf<T>>(randomFloat<T>(random));
    wave.writeLanes(operand(0), numerators, wave.allLanes());
    wave.writeLanes(operand(2), denominators, wave.allLanes());
    for (const Instruction &instruction : instructions)
      execute(wave, instruction);
    ASSERT_FALSE(wave.hasEnded);

    Lanes quotients = wave.readLanes(operand(4));
    for (unsigned lane = 0; lane < wave.size; ++lane) {
      T n = asFloat(numerators[lane]), d = asFloat(denominators[lane]);
      T expected = underMode(underMode(n) / underMode(d));
      T actual = asFloat(quotients[lane]);
      ASSERT_TRUE(std::isnan(expected)
                      ? std::isnan(actual)
                      : std::bit_cast<BitsOf<T>>(expected) == quotients[lane])
          << std::hexfloat << n << " / " << d << " is " << expected << ", not "
          << actual;
    }
  }
}

TEST(Division, RoundsSinglesCorrectly) {
  checkDivision<float>(singleDivision, /*keepsDenormals=*/true);
}

TEST(Division, FlushesSinglesIfTheModeSaysSo) {
  checkDivision<float>(singleDivision, /*keepsDenormals=*/false);
}

TEST(Division, RoundsDoublesCorrectly) {
  checkDivision<double>(doubleDivision, /*keepsDenormals=*/true);
}

/// Tries each value of the format, the middle between it and the next, and the
/// doubles on both sides of that.
template <typename T>
static void checkRounding(const fltSemantics &format) {
  const std::pair<Rounding, RoundingMode> modes[] = {
      {Rounding::Nearest, RoundingMode::NearestTiesToEven},
      {Rounding::Up, RoundingMode::TowardPositive},
      {Rounding::Down, RoundingMode::TowardNegative},
      {Rounding::TowardZero, RoundingMode::TowardZero}};
  for (unsigned bits = 0; bits <= 0xffff; bits += bits % 128 == 2 ? 124 : 1) {
    APFloat exact(format, APInt(16, bits));
    if (!exact.isFinite())
      continue;
    double value = exact.convertToDouble(), next = widen(T(bits + 1));
    ASSERT_EQ(widen(T(bits)), value);
    if (std::isinf(next))
      next = 2 * value - widen(T(bits - 1));
    double middle = (value + next) / 2;
    for (double each : {value, middle, std::nextafter(middle, value),
                        std::nextafter(middle, next), next, value * 0x1p300}) {
      for (auto [rounding, mode] : modes) {
        APFloat expected(each);
        bool losesInfo = false;
        expected.convert(format, mode, &losesInfo);
        RoundingScope scope(rounding);
        ASSERT_EQ(unsigned(narrow<T>(each)),
                  expected.bitcastToAPInt().getZExtValue())
            << std::hexfloat << each << " in mode " << int(rounding);
      }
    }
  }
}

TEST(Rounding, HalvesAgreeWithAPFloat) {
  checkRounding<Half>(APFloat::IEEEhalf());
  checkRounding<BFloat>(APFloat::BFloat());
}

} // namespace lanefuzz::gcn
