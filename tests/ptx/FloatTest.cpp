// Compares the conversions and sums on the host's doubles with APFloat.

#include "exec/ptx/Floats.h"
#include "support/Random.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace lanefuzz::ptx {
namespace {

constexpr RoundingMode roundings[] = {
    RoundingMode::NearestTiesToEven, RoundingMode::TowardZero,
    RoundingMode::TowardNegative, RoundingMode::TowardPositive};

const std::pair<StringRef, const fltSemantics &> ieeeTypes[] = {
    {"f16", APFloat::IEEEhalf()},
    {"bf16", APFloat::BFloat()},
    {"f32", APFloat::IEEEsingle()},
    {"e5m2", APFloat::Float8E5M2()}};

TEST(PtxFloats, EachValueOfANarrowTypeDecodesAndEncodes) {
  const std::pair<StringRef, const fltSemantics &> types[] = {
      ieeeTypes[0],
      ieeeTypes[1],
      ieeeTypes[3],
      {"e4m3", APFloat::Float8E4M3FN()},
      {"e2m3", APFloat::Float6E2M3FN()},
      {"e3m2", APFloat::Float6E3M2FN()},
      {"e2m1", APFloat::Float4E2M1FN()},
      {"ue8m0", APFloat::Float8E8M0FNU()}};
  for (const auto &[name, format] : types) {
    Type type = *Type::parse(name);
    for (uint64_t bits = 0; bits >> APFloat::getSizeInBits(format) == 0;
         ++bits) {
      APFloat expected = toFloat(format, bits);
      double value = decodeFloat(type, bits);
      ASSERT_EQ(std::isnan(value), expected.isNaN())
          << name.str() << " " << bits;
      if (expected.isNaN())
        continue;
      ASSERT_EQ(value,
                convertFloat(expected, APFloat::IEEEdouble(), roundings[0])
                    .convertToDouble())
          << name.str() << " " << bits;
      ASSERT_EQ(encodeFloat(type, value), bits) << name.str();
    }
  }
}

/// Often has few bits set, so that ties and cancellation occur.
uint64_t drawBits(Random &random) {
  uint64_t bits = random.next();
  for (unsigned round = random.below(4); round != 0; --round)
    bits &= random.next();
  return random.percent(50) ? bits : ~bits;
}

TEST(PtxFloats, FusedSumsRoundOnce) {
  Random random({1});
  for (const auto &[name, format] : ieeeTypes) {
    Type type = *Type::parse(name);
    for (unsigned trial = 0; trial < 100000; ++trial) {
      uint64_t a = drawBits(random), b = drawBits(random), c = drawBits(random);
      RoundingMode rounding = random.pick(roundings);
      APFloat expected = toFloat(format, a);
      expected.fusedMultiplyAdd(toFloat(format, b), toFloat(format, c),
                                rounding);
      double sum = addToOdd(decodeFloat(type, a) * decodeFloat(type, b),
                            decodeFloat(type, c), rounding);
      ASSERT_EQ(encodeFloat(type, sum, rounding),
                expected.isNaN() ? signBit(type.bits) - 1 : toBits(expected))
          << name.str() << " " << a << " " << b << " " << c << " "
          << int(rounding);
    }
  }
}

} // namespace

} // namespace lanefuzz::ptx
