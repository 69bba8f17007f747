// Float arithmetic, scalar and vector.

#include "exec/amdgpu/AluOpcodeBuilder.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz::gcn {

using enum Opcode::Trait;

namespace {

using Context = const AluContext &;

/// Adds an instruction of one float type to each ALU that has it.
template <typename T>
struct FloatOpcodeBuilder {
  static constexpr bool hasScalar = sizeof(T) < 8;

  explicit FloatOpcodeBuilder(OpcodeTable &table)
      : scalar(table, Opcode::Family::Scalar),
        vector(table, Opcode::Family::Vector),
        packed(table, Opcode::Family::Packed) {}

  /// From "v_a v_b" it makes "v_a_f32 v_b_f32".
  static std::string typed(llvm::StringRef stems) {
    std::string names;
    for (llvm::StringRef stem : llvm::split(stems, ' '))
      names += (names.empty() ? "" : " ") + stem.str() + suffixOf<T>();
    return names;
  }

  template <typename Lambda>
  void both(const std::string &stem, Lambda laneFunction,
            unsigned traits = ZeroesHighHalf) const {
    vector(typed("v_" + stem), laneFunction, traits);
    if constexpr (hasScalar)
      scalar(typed("s_" + stem), laneFunction, traits);
  }

  AluOpcodeBuilder scalar, vector, packed;
};

/// Which NaNs a minimum or a maximum returns instead of its other source. It
/// returns signaling ones only in IEEE mode.
enum class Nans { None, Signaling, All };

} // namespace

template <typename T>
static T fusedMultiplyAdd(T a, T b, T c) {
  return narrow<T>(std::fma(widen(a), widen(b), widen(c)));
}

template <typename T>
static void addArithmetic(const FloatOpcodeBuilder<T> &rows) {
  auto add = [](T a, T b) { return narrow<T>(widen(a) + widen(b)); };
  auto multiply = [](T a, T b) { return narrow<T>(widen(a) * widen(b)); };
  auto fused = [](T a, T b, T c) { return fusedMultiplyAdd(a, b, c); };
  rows.both("add", add);
  rows.both("mul", multiply);
  rows.both("fmac", fused, ReadsResult);
  // The assembly has the constant of fmamk and fmaak in its place in a * b + c.
  rows.vector(rows.typed("v_fma v_fmamk v_fmaak"), fused);
  if constexpr (sizeof(T) < 8) {
    rows.both("sub", [](T a, T b) { return narrow<T>(widen(a) - widen(b)); });
    // Unlike with the integer v_subrev, DPP moves src0.
    rows.vector(
        rows.typed("v_subrev"),
        [](T a, T b) { return narrow<T>(widen(b) - widen(a)); },
        ZeroesHighHalf);
    rows.packed(rows.typed("v_pk_add"), add);
    rows.packed(rows.typed("v_pk_mul"), multiply);
    rows.packed(rows.typed("v_pk_fma"), fused);
  }
  if constexpr (sizeof(T) == 2) {
    rows.packed("v_pk_fmac_f16", fused, ReadsResult);
    rows.vector("v_fma_legacy_f16", fused, ZeroesHighHalf);
  }
}

/// The fraction of a tiny negative number would round to 1.
template <typename T>
static T fractionOf(T value) {
  constexpr double belowOne = 1 - 0.5 / double(u64(1) << fractionBits<T>);
  double fraction = widen(value) - std::floor(widen(value));
  return narrow<T>(fraction > belowOne ? belowOne : fraction);
}

/// The rows that take a float apart, or round it to an integer.
template <typename T>
static void addParts(const FloatOpcodeBuilder<T> &rows) {
  using Exponent = std::conditional_t<sizeof(T) == 2, i16, i32>;
  rows.vector(
      rows.typed("v_ldexp"),
      [](T a, Exponent n) { return narrow<T>(std::ldexp(widen(a), n)); },
      ZeroesHighHalf);
  rows.both("trunc", [](T a) { return narrow<T>(std::trunc(widen(a))); });
  rows.both("floor", [](T a) { return narrow<T>(std::floor(widen(a))); });
  rows.both("ceil", [](T a) { return narrow<T>(std::ceil(widen(a))); });
  rows.both(
      "rndne", [](T a) { return narrow<T>(std::rint(widen(a))); },
      ZeroesHighHalf | RoundsToNearest);
  rows.vector(
      rows.typed("v_fract"), [](T a) { return fractionOf(a); }, ZeroesHighHalf);
  rows.vector(
      rows.typed("v_frexp_mant"),
      [](T a) {
        int exponent = 0;
        return narrow<T>(std::frexp(widen(a), &exponent));
      },
      ZeroesHighHalf);
  rows.vector(
      rows.typed("v_frexp_exp" + suffixOf<Exponent>()),
      [](T a) {
        int exponent = 0;
        if (std::isfinite(widen(a)))
          std::frexp(widen(a), &exponent);
        return Exponent(exponent);
      },
      ZeroesHighHalf);
}

/// -0 counts as less than +0.
template <bool Greatest, Nans Returned, typename T>
static T extreme(FloatMode mode, T a, T b) {
  if (widen(a) < widen(b))
    return Greatest ? b : a;
  if (widen(a) > widen(b))
    return Greatest ? a : b;
  for (T source : {a, b})
    if (Returned == Nans::All
            ? isNan(source)
            : Returned == Nans::Signaling && isSignaling(source) &&
                  mode.has(FloatMode::Ieee))
      return quieted(source);
  if (isNan(a))
    return isNan(b) ? quieted(a) : b;
  if (isNan(b))
    return a;
  return std::signbit(widen(a)) == Greatest ? b : a;
}

template <Nans N, typename T>
static T least(Context how, T a, T b) {
  return extreme<false, N>(how.mode, a, b);
}

template <Nans N, typename T>
static T greatest(Context how, T a, T b) {
  return extreme<true, N>(how.mode, a, b);
}

template <Nans N, typename T>
static T median(Context how, T a, T b, T c) {
  if (isNan(a) || isNan(b) || isNan(c))
    return least<N>(how, least<N>(how, a, b), c);
  auto top = widen(greatest<N>(how, greatest<N>(how, a, b), c));
  if (top == widen(a))
    return greatest<N>(how, b, c);
  return greatest<N>(how, a, top == widen(b) ? c : b);
}

/// The mnemonics are such as v_`min``suffix`_f32 and v_`min``max``suffix`_f32.
template <Nans N, typename T>
static void addMinMax(const FloatOpcodeBuilder<T> &rows, const std::string &min,
                      const std::string &max, const std::string &suffix) {
  auto named = [&](const std::string &stem) {
    return rows.typed(stem + suffix);
  };
  auto min2 = [](Context how, T a, T b) { return least<N>(how, a, b); };
  auto max2 = [](Context how, T a, T b) { return greatest<N>(how, a, b); };
  auto min3 = [](Context how, T a, T b, T c) {
    return least<N>(how, least<N>(how, a, b), c);
  };
  auto max3 = [](Context how, T a, T b, T c) {
    return greatest<N>(how, greatest<N>(how, a, b), c);
  };
  rows.vector(named("v_" + min), min2, ZeroesHighHalf);
  rows.vector(named("v_" + max), max2, ZeroesHighHalf);
  if constexpr (sizeof(T) < 8) {
    rows.vector(named("v_" + min + "3"), min3);
    rows.vector(named("v_" + max + "3"), max3);
    rows.vector(named("v_" + min + max), [](Context how, T a, T b, T c) {
      return greatest<N>(how, least<N>(how, a, b), c);
    });
    rows.vector(named("v_" + max + min), [](Context how, T a, T b, T c) {
      return least<N>(how, greatest<N>(how, a, b), c);
    });
    if constexpr (N != Nans::All)
      rows.vector(named("v_med3"), [](Context how, T a, T b, T c) {
        return median<N>(how, a, b, c);
      });
    rows.scalar(named("s_" + min), min2);
    rows.scalar(named("s_" + max), max2);
  }
  if constexpr (sizeof(T) == 2) {
    rows.packed(named("v_pk_" + min), min2);
    rows.packed(named("v_pk_" + max), max2);
    if constexpr (N != Nans::Signaling) {
      rows.packed(named("v_pk_" + min + "3"), min3);
      rows.packed(named("v_pk_" + max + "3"), max3);
    }
  }
}

template <typename T>
static void addType(OpcodeTable &table) {
  FloatOpcodeBuilder<T> rows(table);
  addArithmetic(rows);
  addParts(rows);
  addMinMax<Nans::Signaling>(rows, "min", "max", "");
  addMinMax<Nans::None>(rows, "min", "max", "_num");
  addMinMax<Nans::All>(rows, "minimum", "maximum", "");
}

/// All arithmetic on bf16 is packed, or mixed with f32.
static void addBFloat(OpcodeTable &table) {
  using T = BFloat;
  AluOpcodeBuilder packed(table, Opcode::Family::Packed);
  packed("v_pk_add_bf16",
         [](T a, T b) { return narrow<T>(widen(a) + widen(b)); });
  packed("v_pk_mul_bf16",
         [](T a, T b) { return narrow<T>(widen(a) * widen(b)); });
  packed("v_pk_fma_bf16",
         [](T a, T b, T c) { return fusedMultiplyAdd(a, b, c); });
  packed("v_pk_min_num_bf16",
         [](Context how, T a, T b) { return least<Nans::None>(how, a, b); });
  packed("v_pk_max_num_bf16",
         [](Context how, T a, T b) { return greatest<Nans::None>(how, a, b); });

  AluOpcodeBuilder vector(table, Opcode::Family::Vector);
  constexpr unsigned mixes = MixesPrecision | MixesBFloat;
  auto fusedToBFloat = [](float a, float b, float c) {
    return narrow<T>(std::fma(a, b, c));
  };
  vector(
      "v_fma_mix_f32_bf16",
      [](float a, float b, float c) { return std::fma(a, b, c); }, mixes);
  vector("v_fma_mixlo_bf16", fusedToBFloat, mixes);
  vector("v_fma_mixhi_bf16", fusedToBFloat, mixes | UsesHighHalf);
}

void addFloatOpcodes(OpcodeTable &table) {
  addBFloat(table);
  addType<Half>(table);
  addType<float>(table);
  addType<double>(table);

  AluOpcodeBuilder scalar(table, Opcode::Family::Scalar);
  AluOpcodeBuilder vector(table, Opcode::Family::Vector);
  auto fused = [](float a, float b, float c) { return std::fma(a, b, c); };
  auto fusedToHalf = [](float a, float b, float c) {
    return narrow<Half>(std::fma(a, b, c));
  };
  scalar("s_fmamk_f32 s_fmaak_f32", fused);
  vector("v_fma_mix_f32", fused, MixesPrecision);
  vector("v_fma_mixlo_f16", fusedToHalf, MixesPrecision);
  vector("v_fma_mixhi_f16", fusedToHalf, MixesPrecision | UsesHighHalf);

  auto unfused = [](float a, float b, float c) { return multiplyAdd(a, b, c); };
  vector("v_mad_f32 v_madmk_f32 v_madak_f32", unfused);
  vector("v_mac_f32", unfused, ReadsResult);
  auto unfusedHalf = [](Half a, Half b, Half c) {
    return multiplyAdd(a, b, c);
  };
  vector("v_mad_f16 v_madmk_f16 v_madak_f16", unfusedHalf);
  vector("v_mac_f16", unfusedHalf, ReadsResult);
  vector("v_mad_legacy_f16", unfusedHalf, ZeroesHighHalf);
}

} // namespace lanefuzz::gcn
