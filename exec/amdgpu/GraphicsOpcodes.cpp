// Arithmetic that was made for graphics, but that a kernel can use too: the
// products of DirectX 9, cube maps, and the mean of pixels.

#include "exec/amdgpu/AluOpcodeBuilder.h"

namespace lanefuzz::gcn {
namespace {

/// Where a direction meets a cube.
struct CubePoint {
  float face, s, t, majorAxis;
};

} // namespace

static CubePoint cubePointOf(float x, float y, float z) {
  using std::abs;
  if (abs(z) >= abs(x) && abs(z) >= abs(y))
    return z < 0 ? CubePoint{5, -x, -y, z} : CubePoint{4, x, -y, z};
  if (abs(y) >= abs(x))
    return y < 0 ? CubePoint{3, x, -z, y} : CubePoint{2, x, z, y};
  return x < 0 ? CubePoint{1, z, -y, x} : CubePoint{0, -z, -y, x};
}

/// Zero times anything is +0, even an infinity or a NaN.
static bool isZeroProduct(float a, float b) { return a == 0 || b == 0; }

void addGraphicsOpcodes(OpcodeTable &table) {
  AluOpcodeBuilder row(table, Opcode::Family::Vector);
  row("v_mul_legacy_f32 v_mul_dx9_zero_f32",
      [](float a, float b) { return isZeroProduct(a, b) ? 0 : a * b; });
  auto fused = [](float a, float b, float c) {
    return isZeroProduct(a, b) ? c : std::fma(a, b, c);
  };
  row("v_fma_legacy_f32 v_fma_dx9_zero_f32", fused);
  row("v_fmac_legacy_f32 v_fmac_dx9_zero_f32", fused, Opcode::ReadsResult);
  row("v_mad_legacy_f32", [](float a, float b, float c) {
    return isZeroProduct(flushDenormal(a), flushDenormal(b))
               ? multiplyAdd(0.0F, 0.0F, c)
               : multiplyAdd(a, b, c);
  });
  row("v_mullit_f32", [](float a, float b, float c) {
    constexpr float lowest = std::numeric_limits<float>::lowest();
    if (b > lowest && c > 0)
      return isZeroProduct(a, b) ? 0 : a * b;
    return lowest;
  });

  row("v_cubeid_f32",
      [](float x, float y, float z) { return cubePointOf(x, y, z).face; });
  row("v_cubesc_f32",
      [](float x, float y, float z) { return cubePointOf(x, y, z).s; });
  row("v_cubetc_f32",
      [](float x, float y, float z) { return cubePointOf(x, y, z).t; });
  row("v_cubema_f32", [](float x, float y, float z) {
    return 2 * cubePointOf(x, y, z).majorAxis;
  });

  // Each byte of the third source says whether to round up.
  row("v_lerp_u8", [](u32 a, u32 b, u32 c) {
    u32 means = 0;
    for (unsigned at = 0; at < 32; at += 8)
      means |= ((a >> at & 0xff) + (b >> at & 0xff) + (c >> at & 1)) / 2 << at;
    return means;
  });
}

} // namespace lanefuzz::gcn
