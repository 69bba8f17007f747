// The integer instructions of the scalar ALU. A flag here is SCC.

#include "exec/amdgpu/AluOpcodeBuilder.h"

namespace lanefuzz::gcn {

template <typename T>
static WithFlag<T> testNonzero(T value) {
  return {value, value != 0};
}

static WithFlag<i32> testOverflow(i64 exact) {
  return {i32(exact), exact != i32(exact)};
}

/// A bit for each group of four, which says whether it has any set.
static u32 activeQuads(u64 lanes) {
  u32 quads = 0;
  for (unsigned quad = 0; quad < 16; ++quad)
    quads |= u32((lanes >> 4 * quad & 15) != 0) << quad;
  return quads;
}

static u64 repeatBits(u32 bits, unsigned times) {
  u64 repeated = 0;
  for (unsigned at = 0; at < 64; ++at)
    repeated |= u64(bits >> at / times & 1) << at;
  return repeated;
}

/// The rows that exist for both 32 and 64 bits.
template <typename T>
static void addBitwise(const AluOpcodeBuilder &row) {
  using Signed = std::make_signed_t<T>;
  static constexpr unsigned bits = 8 * sizeof(T);
  // Stands in the size for each '#'.
  auto sized = [](llvm::StringRef pattern) {
    std::string names;
    for (char letter : pattern)
      names += letter == '#' ? std::to_string(bits) : std::string(1, letter);
    return names;
  };

  row(sized("s_mov_b#"), [](T a) { return a; });
  row(sized("s_cselect_b#"), [](T a, T b, bool scc) { return scc ? a : b; });
  row(
      sized("s_cmov_b#"), [](T a, bool scc, T old) { return scc ? a : old; },
      Opcode::ReadsResult);

  row(sized("s_not_b#"), [](T a) { return testNonzero(~a); });
  auto withSaveExec = [&](const char *plain, const char *saving,
                          auto laneFunction) {
    row(sized(plain), laneFunction);
    row(sized(saving), laneFunction, Opcode::SavesExec);
  };
  withSaveExec("s_and_b#", "s_and_saveexec_b#",
               [](T a, T b) { return testNonzero(a & b); });
  withSaveExec("s_or_b#", "s_or_saveexec_b#",
               [](T a, T b) { return testNonzero(a | b); });
  withSaveExec("s_xor_b#", "s_xor_saveexec_b#",
               [](T a, T b) { return testNonzero(a ^ b); });
  withSaveExec("s_nand_b#", "s_nand_saveexec_b#",
               [](T a, T b) { return testNonzero(~(a & b)); });
  withSaveExec("s_nor_b#", "s_nor_saveexec_b#",
               [](T a, T b) { return testNonzero(~(a | b)); });
  withSaveExec("s_xnor_b#", "s_xnor_saveexec_b#",
               [](T a, T b) { return testNonzero(~(a ^ b)); });
  auto firstAlone = [](T a, T b) { return testNonzero(a & ~b); };
  withSaveExec("s_andn2_b# s_and_not1_b#",
               "s_andn2_saveexec_b# s_and_not1_saveexec_b#", firstAlone);
  withSaveExec("s_orn2_b# s_or_not1_b#",
               "s_orn2_saveexec_b# s_or_not1_saveexec_b#",
               [](T a, T b) { return testNonzero(a | ~b); });
  auto execAlone = [](T a, T exec) { return testNonzero(~a & exec); };
  row(sized("s_andn1_saveexec_b# s_and_not0_saveexec_b#"), execAlone,
      Opcode::SavesExec);
  row(
      sized("s_orn1_saveexec_b# s_or_not0_saveexec_b#"),
      [](T a, T exec) { return testNonzero(~a | exec); }, Opcode::SavesExec);
  constexpr unsigned writesExec = Opcode::SavesExec | Opcode::ReturnsNewExec;
  row(sized("s_andn1_wrexec_b# s_and_not0_wrexec_b#"), execAlone, writesExec);
  row(sized("s_andn2_wrexec_b# s_and_not1_wrexec_b#"), firstAlone, writesExec);

  row(sized("s_quadmask_b#"),
      [](T a) { return testNonzero(T(activeQuads(a))); });
  row(sized("s_wqm_b#"),
      [](T a) { return testNonzero(T(repeatBits(activeQuads(a), 4))); });

  row(sized("s_lshl_b#"),
      [](T a, u32 n) { return testNonzero(a << n % bits); });
  row(sized("s_lshr_b#"),
      [](T a, u32 n) { return testNonzero(a >> n % bits); });
  row(sized("s_ashr_i#"),
      [](Signed a, u32 n) { return testNonzero(a >> n % bits); });

  row(sized("s_bfe_u#"), [](T a, u32 field) {
    return testNonzero(extractBits(a, field, field >> 16 & 0x7f));
  });
  row(sized("s_bfe_i#"), [](Signed a, u32 field) {
    return testNonzero(extractBits(a, field, field >> 16 & 0x7f));
  });
  row(sized("s_bfm_b#"), [](u32 width, u32 offset) {
    return llvm::maskTrailingOnes<T>(width % bits) << offset % bits;
  });
  row(sized("s_brev_b#"), [](T a) { return llvm::reverseBits(a); });
  row(
      sized("s_bitset0_b#"),
      [](u32 n, T old) { return old & ~(T(1) << n % bits); },
      Opcode::ReadsResult);
  row(
      sized("s_bitset1_b#"),
      [](u32 n, T old) { return old | T(1) << n % bits; }, Opcode::ReadsResult);
  row(sized("s_bitcmp0_b#"),
      [](T a, u32 n) { return (a >> n % bits & 1) == 0; });
  row(sized("s_bitcmp1_b#"),
      [](T a, u32 n) { return (a >> n % bits & 1) == 1; });

  row(sized("s_bcnt0_i32_b#"),
      [](T a) { return testNonzero(std::popcount(~a)); });
  row(sized("s_bcnt1_i32_b#"),
      [](T a) { return testNonzero(std::popcount(a)); });
  row(sized("s_ff0_i32_b#"), [](T a) { return trailingZeros(~a); });
  row(sized("s_ff1_i32_b# s_ctz_i32_b#"), [](T a) { return trailingZeros(a); });
  row(sized("s_flbit_i32_b# s_clz_i32_u#"),
      [](T a) { return leadingZeros(a); });
}

template <typename T>
static void addMinMax(const AluOpcodeBuilder &row) {
  row("s_min" + suffixOf<T>(),
      [](T a, T b) { return WithFlag<T>{std::min(a, b), a < b}; });
  row("s_max" + suffixOf<T>(),
      [](T a, T b) { return WithFlag<T>{std::max(a, b), a >= b}; });
}

template <unsigned Shift>
static void addShiftedAdd(const AluOpcodeBuilder &row) {
  row("s_lshl" + std::to_string(Shift) + "_add_u32", [](u32 a, u32 b) {
    u64 sum = (u64(a) << Shift) + b;
    return WithFlag<u32>{u32(sum), sum >> 32 != 0};
  });
}

static void addArithmetic(const AluOpcodeBuilder &row) {
  row("s_add_u32 s_add_co_u32",
      [](u32 a, u32 b) { return addWithCarry(a, b, false); });
  row("s_sub_u32 s_sub_co_u32",
      [](u32 a, u32 b) { return subtractWithBorrow(a, b, false); });
  row("s_addc_u32 s_add_co_ci_u32",
      [](u32 a, u32 b, bool scc) { return addWithCarry(a, b, scc); });
  row("s_subb_u32 s_sub_co_ci_u32",
      [](u32 a, u32 b, bool scc) { return subtractWithBorrow(a, b, scc); });
  row("s_add_i32 s_add_co_i32",
      [](i32 a, i32 b) { return testOverflow(i64(a) + b); });
  row("s_sub_i32 s_sub_co_i32",
      [](i32 a, i32 b) { return testOverflow(i64(a) - b); });
  row("s_add_nc_u64", [](u64 a, u64 b) { return a + b; });
  row("s_sub_nc_u64", [](u64 a, u64 b) { return a - b; });
  addShiftedAdd<1>(row);
  addShiftedAdd<2>(row);
  addShiftedAdd<3>(row);
  addShiftedAdd<4>(row);

  row("s_mul_i32", [](u32 a, u32 b) { return a * b; });
  row("s_mul_u64", [](u64 a, u64 b) { return a * b; });
  row("s_mul_hi_u32", [](u32 a, u32 b) { return u32(u64(a) * b >> 32); });
  row("s_mul_hi_i32", [](i32 a, i32 b) { return i32(i64(a) * b >> 32); });

  row("s_abs_i32", [](i32 a) { return testNonzero(u32(std::abs(i64(a)))); });
  row("s_absdiff_i32",
      [](u32 a, u32 b) { return testNonzero(u32(std::abs(i64(i32(a - b))))); });
  addMinMax<i32>(row);
  addMinMax<u32>(row);

  // These hold a 16-bit constant in the instruction.
  row("s_movk_i32", [](i16 k) { return i32(k); });
  row(
      "s_cmovk_i32", [](i16 k, bool scc, i32 old) { return scc ? k : old; },
      Opcode::ReadsResult);
  row(
      "s_addk_i32 s_addk_co_i32",
      [](i16 k, i32 old) { return testOverflow(i64(old) + k); },
      Opcode::ReadsResult);
  row(
      "s_mulk_i32", [](i16 k, i32 old) { return i32(i64(old) * k); },
      Opcode::ReadsResult);
}

void addScalarOpcodes(OpcodeTable &table) {
  AluOpcodeBuilder row(table, Opcode::Family::Scalar);
  addBitwise<u32>(row);
  addBitwise<u64>(row);
  addArithmetic(row);

  row("s_flbit_i32 s_cls_i32", [](i32 a) { return leadingSignBits(a); });
  row("s_flbit_i32_i64 s_cls_i32_i64",
      [](i64 a) { return leadingZeros<u64>(a < 0 ? ~a : a); });
  row("s_bitreplicate_b64_b32", [](u32 a) { return repeatBits(a, 2); });
  row("s_sext_i32_i8", [](i32 a) { return extractBits(a, 0, 8); });
  row("s_sext_i32_i16", [](i32 a) { return extractBits(a, 0, 16); });
  row("s_pack_ll_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | b << 16; });
  row("s_pack_lh_b32_b16",
      [](u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); });
  row("s_pack_hl_b32_b16", [](u32 a, u32 b) { return a >> 16 | b << 16; });
  row("s_pack_hh_b32_b16",
      [](u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); });
}

} // namespace lanefuzz::gcn
