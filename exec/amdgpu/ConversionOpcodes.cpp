// Conversions from and to floats, scalar and vector.

#include "exec/amdgpu/AluOpcodeBuilder.h"

namespace lanefuzz::gcn {

/// Rounds toward zero and saturates. A NaN gives 0.
template <typename T>
static T toInteger(double value) {
  if (std::isnan(value))
    return 0;
  return T(std::clamp<double>(value, std::numeric_limits<T>::min(),
                              std::numeric_limits<T>::max()));
}

/// A double holds every source exactly.
template <typename To, typename From>
static To convert(From from) {
  if constexpr (!isFloat<From>)
    return narrow<To>(from);
  else if constexpr (isFloat<To>)
    return narrow<To>(widen(from));
  else
    return toInteger<To>(widen(from));
}

template <typename A, typename B>
static void addBothWays(const AluOpcodeBuilder &row,
                        const std::string &prefix) {
  row(
      prefix + suffixOf<A>() + suffixOf<B>(), [](B b) { return convert<A>(b); },
      Opcode::ZeroesHighHalf);
  row(
      prefix + suffixOf<B>() + suffixOf<A>(), [](A a) { return convert<B>(a); },
      Opcode::ZeroesHighHalf);
}

template <unsigned Byte>
static void addByteConversion(const AluOpcodeBuilder &vector) {
  vector("v_cvt_f32_ubyte" + std::to_string(Byte),
         [](u32 a) { return float(a >> 8 * Byte & 0xff); });
}

/// Maps -1 to 1, or 0 to 1, to the range of T.
template <typename T>
static u16 normalize(double value) {
  constexpr double least = std::is_signed_v<T> ? -1 : 0;
  return toInteger<T>(
      std::rint(std::clamp(value, least, 1.0) * std::numeric_limits<T>::max()));
}

template <typename T>
static void addPackedIntegers(const AluOpcodeBuilder &vector) {
  std::string type = suffixOf<T>();
  auto addNormalized = [&]<typename From>(From) {
    std::string types = type + suffixOf<From>();
    vector(
        "v_cvt_pknorm" + types + " v_cvt_pk_norm" + types,
        [](From low, From high) {
          return normalize<T>(widen(low)) | u32(normalize<T>(widen(high)))
                                                << 16;
        },
        Opcode::RoundsToNearest);
  };
  addNormalized(float());
  addNormalized(Half());
  vector(
      "v_cvt_norm" + type + "_f16",
      [](Half a) { return normalize<T>(widen(a)); },
      Opcode::RoundsToNearest | Opcode::ZeroesHighHalf);
  vector("v_cvt_pk" + type + "_f32", [](float low, float high) {
    return u16(toInteger<T>(low)) | u32(toInteger<T>(high)) << 16;
  });
}

template <typename T>
static constexpr auto pack = [](const AluContext &how, float low, float high) {
  return packPair<T>(how.mode, low, high);
};

void addConversionOpcodes(OpcodeTable &table) {
  AluOpcodeBuilder scalar(table, Opcode::Family::Scalar);
  addBothWays<float, i32>(scalar, "s_cvt");
  addBothWays<float, u32>(scalar, "s_cvt");
  addBothWays<float, Half>(scalar, "s_cvt");
  scalar("s_cvt_hi_f32_f16", [](const AluContext &how, u32 a) {
    auto half = Half(a >> 16);
    return convert<float>(how.mode.flushesSources(16) ? flushDenormal(half)
                                                      : half);
  });

  AluOpcodeBuilder vector(table, Opcode::Family::Vector);
  addBothWays<Half, i16>(vector, "v_cvt");
  addBothWays<Half, u16>(vector, "v_cvt");
  addBothWays<float, i32>(vector, "v_cvt");
  addBothWays<float, u32>(vector, "v_cvt");
  addBothWays<float, Half>(vector, "v_cvt");
  addBothWays<double, i32>(vector, "v_cvt");
  addBothWays<double, u32>(vector, "v_cvt");
  addBothWays<double, float>(vector, "v_cvt");
  addByteConversion<0>(vector);
  addByteConversion<1>(vector);
  addByteConversion<2>(vector);
  addByteConversion<3>(vector);

  vector("v_cvt_f32_bf16", [](BFloat a) { return convert<float>(a); });
  vector("v_pack_b32_f16",
         [](Half low, Half high) { return u32(low) | u32(high) << 16; });
  vector("v_cvt_pk_f16_f32", pack<Half>, Opcode::RoundsToNearest);
  vector("v_cvt_pk_bf16_f32", pack<BFloat>, Opcode::RoundsToNearest);
  vector("v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32", pack<Half>,
         Opcode::RoundsTowardZero);
  scalar("s_cvt_pk_rtz_f16_f32", pack<Half>, Opcode::RoundsTowardZero);
  addPackedIntegers<i16>(vector);
  addPackedIntegers<u16>(vector);

  vector("v_cvt_flr_i32_f32 v_cvt_floor_i32_f32",
         [](float a) { return toInteger<i32>(std::floor(a)); });
  vector("v_cvt_rpi_i32_f32 v_cvt_nearest_i32_f32",
         [](float a) { return toInteger<i32>(std::floor(a + 0.5)); });
  vector("v_cvt_off_f32_i4",
         [](i32 a) { return float(extractBits(a, 0, 4)) / 16; });
  auto insertByte = [](float a, u32 byte, u32 others) {
    unsigned at = byte % 4 * 8;
    return (others & ~(0xffU << at)) | u32(toInteger<uint8_t>(std::rint(a)))
                                           << at;
  };
  vector("v_cvt_pk_u8_f32", insertByte);
  vector("v_cvt_pkaccum_u8_f32", insertByte, Opcode::ReadsResult);
}

} // namespace lanefuzz::gcn
