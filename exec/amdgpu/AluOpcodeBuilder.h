// Turns a lambda that computes one lane into a row of an ALU table. The types
// of its parameters and of its result say what the operands are.

#ifndef LANEFUZZ_EXEC_AMDGPU_ALUOPCODEBUILDER_H
#define LANEFUZZ_EXEC_AMDGPU_ALUOPCODEBUILDER_H

#include "exec/amdgpu/Floats.h"
#include "exec/amdgpu/Opcode.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lanefuzz::gcn {

// NOLINTBEGIN(readability-identifier-naming): as in the mnemonics.
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;
// NOLINTEND(readability-identifier-naming)

// Besides integers, floats and bool (a flag), a parameter can be this. The
// first can be a `const AluContext &`, which is no operand.
enum class LaneIndex : u32 {};

// Besides integers, floats and bool (a flag), a result can be one of these.

template <typename T>
struct WithFlag {
  T value;
  bool flag;
};

/// Wraps around, or saturates if the instruction has `clamp`.
template <typename T>
struct Exact {
  i64 value;
};

/// A float that the hardware computes to within 1 ULP, with denormals flushed.
struct Approximate {
  double value;
};

template <typename T>
T saturate(i64 value) {
  return std::clamp<i64>(value, std::numeric_limits<T>::min(),
                         std::numeric_limits<T>::max());
}

namespace detail {

template <typename T>
constexpr Type typeOf() {
  using Kind = Type::Kind;
  if constexpr (std::is_same_v<T, bool>)
    return {Kind::Flag, 1};
  if constexpr (std::is_same_v<T, LaneIndex>)
    return {Kind::LaneIndex, 32};
  if constexpr (isFloat<T>)
    return {Kind::Float, 8 * sizeof(T), std::is_same_v<T, BFloat>};
  return {std::is_signed_v<T> ? Kind::Signed : Kind::Unsigned, 8 * sizeof(T)};
}

template <typename T>
T load(AluInputs::Source source, unsigned lane) {
  u64 bits = source.low[lane];
  if constexpr (sizeof(T) == 8)
    bits |= u64(source.high[lane]) << 32;
  if constexpr (isFloat<T>)
    return std::bit_cast<T>(BitsOf<T>(bits));
  else
    return T(bits);
}

template <typename T>
struct Result {
  static void describe(Opcode &opcode) {
    opcode.result = typeOf<T>();
    if (isFloat<T>)
      opcode.traits |= Opcode::Saturates | Opcode::UsesFloats;
  }
  static void store(T value, AluContext, AluOutputs &out, unsigned lane) {
    u64 bits = 0;
    if constexpr (isFloat<T>)
      bits = std::bit_cast<BitsOf<T>>(value);
    else
      bits = std::make_unsigned_t<T>(value);
    out.low[lane] = u32(bits);
    if constexpr (sizeof(T) == 8)
      out.high[lane] = bits >> 32;
  }
};

template <>
struct Result<bool> {
  static void describe(Opcode &opcode) { opcode.hasFlag = true; }
  static void store(bool value, AluContext, AluOutputs &out, unsigned lane) {
    out.low[lane] = 0;
    out.flags[lane] = value;
  }
};

template <typename T>
struct Result<WithFlag<T>> {
  static void describe(Opcode &opcode) {
    Result<T>::describe(opcode);
    opcode.hasFlag = true;
  }
  static void store(WithFlag<T> result, AluContext how, AluOutputs &out,
                    unsigned lane) {
    Result<T>::store(result.value, how, out, lane);
    out.flags[lane] = result.flag;
  }
};

template <typename T>
struct Result<Exact<T>> {
  static void describe(Opcode &opcode) {
    opcode.result = typeOf<T>();
    opcode.traits |= Opcode::Saturates;
  }
  static void store(Exact<T> result, AluContext how, AluOutputs &out,
                    unsigned lane) {
    Result<T>::store(how.clamp ? saturate<T>(result.value) : T(result.value),
                     how, out, lane);
  }
};

template <>
struct Result<Approximate> {
  static void describe(Opcode &opcode) {
    Result<float>::describe(opcode);
    opcode.traits |= Opcode::Approximates;
  }
  static void store(Approximate result, AluContext how, AluOutputs &out,
                    unsigned lane) {
    float value = result.value;
    bool steps = how.truncate && std::abs(value) > std::abs(result.value);
    value = std::bit_cast<float>(std::bit_cast<u32>(value) - steps);
    Result<float>::store(flushDenormal(value), how, out, lane);
  }
};

template <typename Lambda, typename R, typename... Sources, size_t... Index>
void describeSources(Opcode &opcode, std::index_sequence<Index...>) {
  static_assert(sizeof...(Sources) <= maxSources);
  Result<R>::describe(opcode);
  opcode.sources = {typeOf<Sources>()...};
  if ((isFloat<Sources> || ...))
    opcode.traits |= Opcode::UsesFloats;
  opcode.laneFunction = [](const AluInputs &in, AluOutputs &__restrict out) {
    const AluContext &how = in;
    // More copies of the body would only take longer to compile.
#ifdef __clang__
#pragma clang loop interleave_count(1) unroll(disable)
#endif
    for (unsigned lane = 0; lane < in.count; ++lane)
      if constexpr (std::is_invocable_v<Lambda, Sources...>)
        Result<R>::store(Lambda()(load<Sources>(in.sources[Index], lane)...),
                         how, out, lane);
      else
        Result<R>::store(
            Lambda()(how, load<Sources>(in.sources[Index], lane)...), how, out,
            lane);
  };
}

template <typename Lambda, typename R, typename... Sources>
void describe(Opcode &opcode, R (Lambda::*)(Sources...) const) {
  describeSources<Lambda, R, Sources...>(opcode,
                                         std::index_sequence_for<Sources...>());
}

template <typename Lambda, typename R, typename... Sources>
void describe(Opcode &opcode,
              R (Lambda::*)(const AluContext &, Sources...) const) {
  describeSources<Lambda, R, Sources...>(opcode,
                                         std::index_sequence_for<Sources...>());
}

} // namespace detail

/// Adds the rows of one family to a table. `row(names, lambda, traits)` adds
/// one. The lambda must capture nothing.
class AluOpcodeBuilder {
public:
  AluOpcodeBuilder(OpcodeTable &table, Opcode::Family family)
      : table(table), family(family) {}

  template <typename Lambda>
  Opcode &operator()(std::string_view names, Lambda,
                     unsigned traits = 0) const {
    Opcode &opcode = add(names, traits);
    detail::describe(opcode, &Lambda::operator());
    return opcode;
  }

private:
  /// Not inlined into each of the several hundred rows.
  LLVM_ATTRIBUTE_NOINLINE Opcode &add(std::string_view names,
                                      unsigned traits) const {
    return table.emplace_back(Opcode{std::string(names), family, traits});
  }

  OpcodeTable &table;
  Opcode::Family family;
};

/// The end of a mnemonic for the type, such as "_u32".
template <typename T>
std::string suffixOf() {
  Type type = detail::typeOf<T>();
  return (type.isBFloat                     ? "_bf"
          : type.kind == Type::Kind::Float  ? "_f"
          : type.kind == Type::Kind::Signed ? "_i"
                                            : "_u") +
         std::to_string(type.bits);
}

// Lane functions that several tables have in common.

inline WithFlag<u32> addWithCarry(u32 a, u32 b, bool carry) {
  u64 sum = u64(a) + b + carry;
  return {u32(sum), sum >> 32 != 0};
}

inline WithFlag<u32> subtractWithBorrow(u32 a, u32 b, bool borrow) {
  return {a - b - borrow, u64(b) + borrow > a};
}

/// Extends the field's sign if T is signed.
template <typename T>
T extractBits(T value, unsigned offset, unsigned width) {
  constexpr unsigned bits = 8 * sizeof(T);
  if (width == 0)
    return 0;
  unsigned unused = bits - std::min(width, bits);
  return T(std::make_unsigned_t<T>(value >> offset % bits) << unused) >> unused;
}

/// Two floats in one dword, with the mode applied to each as to any result.
template <typename T>
u32 packPair(FloatMode mode, double low, double high) {
  auto bitsOf = [&](double value) {
    T rounded = narrow<T>(value);
    if constexpr (std::is_same_v<T, Half>) {
      if (mode.flushesResults(16))
        rounded = flushDenormal(rounded);
      if (mode.has(FloatMode::SaturatesHalves) && !std::isinf(value))
        rounded = saturateInfinity(rounded);
    }
    return u32(rounded);
  };
  return bitsOf(low) | bitsOf(high) << 16;
}

/// Rounds the product, and has no denormals in any mode.
template <typename T>
T multiplyAdd(T a, T b, T c) {
  auto flushed = [](T value) { return widen(flushDenormal(value)); };
  T product = narrow<T>(flushed(a) * flushed(b));
  return flushDenormal(narrow<T>(flushed(product) + flushed(c)));
}

// The three searches give -1 if they find nothing.

template <typename T>
i32 leadingZeros(T value) {
  return value ? std::countl_zero(value) : -1;
}

template <typename T>
i32 trailingZeros(T value) {
  return value ? std::countr_zero(value) : -1;
}

inline i32 leadingSignBits(i32 value) {
  return leadingZeros<u32>(value < 0 ? ~value : value);
}

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_ALUOPCODEBUILDER_H
