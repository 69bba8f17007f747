// Reciprocals, roots, powers of two, logarithms and trigonometry. Hardware
// approximates them, in a way that no manual gives. The result here is the
// host's double, rounded to nearest.

#include "exec/amdgpu/AluOpcodeBuilder.h"

#include <numbers>

using namespace llvm;

namespace lanefuzz::gcn {

using enum Opcode::Trait;

static double reciprocal(double x) { return 1 / x; }
static double root(double x) { return std::sqrt(x); }
static double reciprocalRoot(double x) { return 1 / std::sqrt(x); }
static double power(double x) { return std::exp2(x); }
static double logarithm(double x) { return std::log2(x); }
static double hyperbolicTangent(double x) { return std::tanh(x); }

// The angles are in whole turns, and so can be reduced without an error.

static double sine(double turns) {
  if (turns == 0)
    return turns;
  double rest = turns - std::rint(turns);
  if (std::abs(rest) > 0.25)
    rest = std::copysign(0.5, rest) - rest;
  return std::sin(2 * std::numbers::pi * rest);
}

static double cosine(double turns) {
  return sine(0.25 - std::abs(turns - std::rint(turns)));
}

template <typename T, double (*Function)(double)>
static constexpr auto rounded =
    [](T x) { return narrow<T>(Function(widen(x))); };

/// Most f32 forms have no denormals in any mode.
template <double (*Function)(double)>
static constexpr auto flushed =
    [](float x) { return flushDenormal(float(Function(flushDenormal(x)))); };

/// The bits of 2/pi after the point, from Machin's formula for pi.
static constexpr unsigned twoOverPiBits = 1201;
static APInt computeTwoOverPi() {
  constexpr unsigned precision = twoOverPiBits + 64, width = 2 * precision + 8;
  auto arctangentOfInverse = [](uint64_t x) {
    APInt sum(width, 0), term = APInt::getOneBitSet(width, precision).udiv(x);
    for (uint64_t n = 1; !term.isZero(); n += 2, term = term.udiv(x * x))
      sum += n % 4 == 1 ? term.udiv(n) : -term.udiv(n);
    return sum;
  };
  APInt pi = 16 * arctangentOfInverse(5) - 4 * arctangentOfInverse(239);
  return APInt::getOneBitSet(width, precision + twoOverPiBits + 1)
      .udiv(pi)
      .trunc(twoOverPiBits);
}

/// 53 bits of 2/pi in their place. It skips those whose product with the angle
/// is a whole number of turns.
static double segmentOfTwoOverPi(double angle, u32 segment) {
  static const APInt bits = computeTwoOverPi();
  int exponent = biasedExponent(angle);
  int skipped = segment % 32 * 53 + std::max(exponent - 1077, 0);
  u64 window = bits.shl(std::min<unsigned>(skipped, twoOverPiBits))
                   .extractBitsAsZExtValue(53, twoOverPiBits - 53);
  return std::ldexp(double(window),
                    -53 - skipped + (exponent >= 1968 ? 128 : 0));
}

template <double (*Function)(double)>
static void add16Bits(const AluOpcodeBuilder &vector, const std::string &stem) {
  vector("v_" + stem + "_f16", rounded<Half, Function>,
         RoundsToNearest | ZeroesHighHalf);
  vector("v_" + stem + "_bf16", rounded<BFloat, Function>, RoundsToNearest);
}

/// The functions that also have a form with a scalar result.
template <double (*Function)(double)>
static void addWithScalar(OpcodeTable &table, const std::string &stem,
                          const std::string &otherName = {}) {
  AluOpcodeBuilder vector(table, Opcode::Family::Vector);
  AluOpcodeBuilder scalar(table, Opcode::Family::Scalar);
  add16Bits<Function>(vector, stem);
  scalar("v_s_" + stem + "_f16", rounded<Half, Function>, RoundsToNearest);
  auto addSingle = [&](auto laneFunction) {
    vector("v_" + stem + "_f32" + otherName, laneFunction, RoundsToNearest);
    scalar("v_s_" + stem + "_f32", laneFunction, RoundsToNearest);
  };
  // Integer division is built on it, so its last bit has a rule.
  if constexpr (Function == reciprocal)
    addSingle([](float x) { return Approximate{1.0 / flushDenormal(x)}; });
  else
    addSingle(flushed<Function>);
}

template <double (*Function)(double)>
static void addWithDenormals(const AluOpcodeBuilder &vector,
                             const std::string &stem) {
  add16Bits<Function>(vector, stem);
  vector("v_" + stem + "_f32", rounded<float, Function>, RoundsToNearest);
}

void addTranscendentalOpcodes(OpcodeTable &table) {
  addWithScalar<reciprocal>(table, "rcp", " v_rcp_iflag_f32");
  addWithScalar<root>(table, "sqrt");
  addWithScalar<reciprocalRoot>(table, "rsq");
  addWithScalar<power>(table, "exp", " v_exp_legacy_f32");
  addWithScalar<logarithm>(table, "log", " v_log_legacy_f32");

  AluOpcodeBuilder vector(table, Opcode::Family::Vector);
  addWithDenormals<sine>(vector, "sin");
  addWithDenormals<cosine>(vector, "cos");
  addWithDenormals<hyperbolicTangent>(vector, "tanh");
  vector("v_rcp_f64", rounded<double, reciprocal>, RoundsToNearest);
  vector("v_sqrt_f64", rounded<double, root>, RoundsToNearest);
  vector("v_rsq_f64", rounded<double, reciprocalRoot>, RoundsToNearest);
  vector(
      "v_trig_preop_f64",
      [](double angle, u32 n) { return segmentOfTwoOverPi(angle, n); },
      RoundsTowardZero);
}

} // namespace lanefuzz::gcn
