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

static u32 packRounded(const llvm::fltSemantics &format, float low,
                       float high) {
  return roundTo(format, low) | u32(roundTo(format, high)) << 16;
}

void addConversionOpcodes(OpcodeTable &table) {
  AluOpcodeBuilder scalar(table, Opcode::Family::Scalar);
  addBothWays<float, i32>(scalar, "s_cvt");
  addBothWays<float, u32>(scalar, "s_cvt");
  addBothWays<float, Half>(scalar, "s_cvt");
  scalar("s_cvt_hi_f32_f16",
         [](u32 a) { return convert<float>(Half(a >> 16)); });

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
  vector("v_cvt_pk_f16_f32", [](float low, float high) {
    return packRounded(llvm::APFloat::IEEEhalf(), low, high);
  });
  vector("v_cvt_pk_bf16_f32", [](float low, float high) {
    return packRounded(llvm::APFloat::BFloat(), low, high);
  });
}

} // namespace lanefuzz::gcn
