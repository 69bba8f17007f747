// The float instructions, scalar and vector, that integer division expands to.
// They use the host's arithmetic, so the payload of a NaN result is the host's.

#include "exec/amdgpu/Formula.h"

namespace lanefuzz::gcn {

/// Rounds toward zero and saturates. A NaN gives 0.
template <typename T>
static T toInteger(float value) {
  if (std::isnan(value))
    return 0;
  return T(std::clamp<double>(value, std::numeric_limits<T>::min(),
                              std::numeric_limits<T>::max()));
}

template <unsigned Byte>
static void addByteConversion(const Rows &vector) {
  vector("v_cvt_f32_ubyte" + std::to_string(Byte),
         [](u32 a) { return float(a >> 8 * Byte & 0xff); });
}

void addFloatOpcodes(OpcodeTable &table) {
  Rows scalar(table, Opcode::Family::Scalar);
  Rows vector(table, Opcode::Family::Vector);
  Rows packed(table, Opcode::Family::Packed);
  auto both = [&](const std::string &name, auto formula, unsigned traits = 0) {
    scalar("s_" + name, formula, traits);
    vector("v_" + name, formula, traits);
  };

  both("cvt_f32_i32", [](i32 a) { return float(a); });
  both("cvt_f32_u32", [](u32 a) { return float(a); });
  both("cvt_i32_f32", [](float a) { return toInteger<i32>(a); });
  both("cvt_u32_f32", [](float a) { return toInteger<u32>(a); });
  addByteConversion<0>(vector);
  addByteConversion<1>(vector);
  addByteConversion<2>(vector);
  addByteConversion<3>(vector);
  both("trunc_f32", [](float a) { return std::trunc(a); });
  vector("v_pack_b32_f16",
         [](Half low, Half high) { return u32(low) | u32(high) << 16; });

  auto add = [](float a, float b) { return a + b; };
  auto multiply = [](float a, float b) { return a * b; };
  auto fused = [](float a, float b, float c) { return std::fma(a, b, c); };
  both("add_f32", add);
  both("sub_f32", [](float a, float b) { return a - b; });
  // Unlike its integer namesakes, it has DPP move src0.
  vector("v_subrev_f32", [](float a, float b) { return b - a; });
  both("mul_f32", multiply);
  vector("v_ldexp_f32", [](float a, i32 n) { return std::ldexp(a, n); });
  // The assembly has the constant of fmamk and fmaak in its place in a * b + c.
  vector("v_fma_f32 v_fmamk_f32 v_fmaak_f32", fused);
  scalar("s_fmamk_f32 s_fmaak_f32", fused);
  both("fmac_f32", fused, Opcode::ReadsResult);
  packed("v_pk_add_f32", add);
  packed("v_pk_mul_f32", multiply);
  packed("v_pk_fma_f32", fused);

  auto reciprocal = [](float a) { return Approximate{1.0 / flushDenormal(a)}; };
  vector("v_rcp_f32 v_rcp_iflag_f32", reciprocal);
  scalar("v_s_rcp_f32", reciprocal);
}

} // namespace lanefuzz::gcn
