// The integer instructions of the vector ALU. A flag here is the lane's bit of
// VCC or of another lane mask.

#include "exec/amdgpu/AluOpcodeBuilder.h"

namespace lanefuzz::gcn {

using enum Opcode::Trait;

static i64 unsigned24(u32 value) { return extractBits(value, 0, 24); }
static i64 signed24(i32 value) { return extractBits(value, 0, 24); }

/// One byte of v_perm_b32.
static u32 selectByte(u64 bytes, unsigned selector) {
  if (selector < 8)
    return bytes >> 8 * selector & 0xff;
  if (selector < 12) // The sign of one of the four words.
    return (bytes >> (16 * (selector - 8) + 15) & 1) * 0xff;
  return selector == 12 ? 0 : 0xff;
}

/// Each bit of the result is the bit of `table` that the sources' bits number.
static u32 lookUpBits(u32 a, u32 b, u32 c, u32 table) {
  u32 result = 0;
  for (unsigned entry = 0; entry < 8; ++entry)
    if (table >> entry & 1)
      result |=
          (entry & 4 ? a : ~a) & (entry & 2 ? b : ~b) & (entry & 1 ? c : ~c);
  return result;
}

template <typename T>
static u16 shiftAndPack(i32 low, i32 high, u32 n) {
  return uint8_t(saturate<T>(low >> n % 32)) |
         uint8_t(saturate<T>(high >> n % 32)) << 8;
}

/// Saturates each byte to four bits.
template <typename Byte>
static u16 packNibbles(u32 bytes) {
  constexpr int least = std::is_signed_v<Byte> ? -8 : 0;
  u16 nibbles = 0;
  for (unsigned at = 0; at < 4; ++at)
    nibbles |= (std::clamp<int>(Byte(bytes >> 8 * at), least, least + 15) & 15)
               << 4 * at;
  return nibbles;
}

static void addMoves(const AluOpcodeBuilder &row) {
  row("v_mov_b16", [](u16 a) { return a; });
  row("v_mov_b32 v_accvgpr_read_b32 v_accvgpr_write_b32 v_accvgpr_mov_b32",
      [](u32 a) { return a; });
  row("v_mov_b64", [](u64 a) { return a; });
  row(
      "v_pk_mov_b32",
      [](u32 low, u32 high) { return llvm::Make_64(high, low); },
      SelectsDwords);
  row(
      "v_cndmask_b16", [](u16 a, u16 b, bool flag) { return flag ? b : a; },
      TakesSignModifiers);
  row(
      "v_cndmask_b32", [](u32 a, u32 b, bool flag) { return flag ? b : a; },
      TakesSignModifiers);
  row("v_cvt_u32_u16", [](u16 a) { return u32(a); });
  row("v_cvt_i32_i16", [](i16 a) { return i32(a); });
  row(
      "v_sat_pk_u8_i16",
      [](u32 a) {
        return u16(saturate<uint8_t>(i16(a)) | saturate<uint8_t>(i16(a >> 16))
                                                   << 8);
      },
      ZeroesHighHalf);
  row("v_sat_pk4_i4_i8", [](u32 a) { return packNibbles<int8_t>(a); });
  row("v_sat_pk4_u4_u8", [](u32 a) { return packNibbles<uint8_t>(a); });
  row("v_ashr_pk_i8_i32",
      [](i32 a, i32 b, u32 n) { return shiftAndPack<int8_t>(a, b, n); });
  row("v_ashr_pk_u8_i32",
      [](i32 a, i32 b, u32 n) { return shiftAndPack<uint8_t>(a, b, n); });
  row("v_cvt_pk_u16_u32", [](u32 a, u32 b) {
    return saturate<u16>(a) | u32(saturate<u16>(b)) << 16;
  });
  row("v_cvt_pk_i16_i32", [](i32 a, i32 b) {
    return u16(saturate<i16>(a)) | u32(saturate<i16>(b)) << 16;
  });
}

static void addBitwise(const AluOpcodeBuilder &row) {
  row("v_not_b16", [](u16 a) { return u16(~a); });
  row("v_and_b16", [](u16 a, u16 b) { return u16(a & b); });
  row("v_or_b16", [](u16 a, u16 b) { return u16(a | b); });
  row("v_xor_b16", [](u16 a, u16 b) { return u16(a ^ b); });
  row("v_not_b32", [](u32 a) { return ~a; });
  row("v_and_b32", [](u32 a, u32 b) { return a & b; });
  row("v_or_b32", [](u32 a, u32 b) { return a | b; });
  row("v_xor_b32", [](u32 a, u32 b) { return a ^ b; });
  row("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
  row("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
  row("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
  row("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
  row("v_bitop3_b16", [](u16 a, u16 b, u16 c, u32 table) {
    return u16(lookUpBits(a, b, c, table));
  }).immediate = "bitop3";
  row("v_bitop3_b32", [](u32 a, u32 b, u32 c, u32 table) {
    return lookUpBits(a, b, c, table);
  }).immediate = "bitop3";
  row("v_bitop2_b32", [](u32 a, u32 b, u32 table) {
    return lookUpBits(a, b, 0, table);
  }).immediate = "bitop3";
  row("v_lshl_or_b32", [](u32 a, u32 n, u32 c) { return a << n % 32 | c; });

  row("v_lshlrev_b32", [](u32 n, u32 a) { return a << n % 32; }, ReversedShift);
  row("v_lshrrev_b32", [](u32 n, u32 a) { return a >> n % 32; }, ReversedShift);
  row("v_ashrrev_i32", [](u32 n, i32 a) { return a >> n % 32; }, ReversedShift);
  row("v_lshlrev_b64", [](u32 n, u64 a) { return a << n % 64; });
  row("v_lshrrev_b64", [](u32 n, u64 a) { return a >> n % 64; });
  row("v_ashrrev_i64", [](u32 n, i64 a) { return a >> n % 64; });
  row("v_alignbit_b32", [](u32 high, u32 low, u32 n) {
    return u32(llvm::Make_64(high, low) >> n % 32);
  });
  row("v_alignbyte_b32", [](u32 high, u32 low, u32 n) {
    return u32(llvm::Make_64(high, low) >> n % 4 * 8);
  });
  row("v_perm_b32", [](u32 high, u32 low, u32 selectors) {
    u32 result = 0;
    for (unsigned at = 0; at < 32; at += 8)
      result |= selectByte(llvm::Make_64(high, low), selectors >> at & 0xff)
                << at;
    return result;
  });

  row("v_bfe_u32", [](u32 a, u32 offset, u32 width) {
    return extractBits(a, offset, width % 32);
  });
  row("v_bfe_i32", [](i32 a, u32 offset, u32 width) {
    return extractBits(a, offset, width % 32);
  });
  row("v_bfi_b32",
      [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); });
  row("v_bfm_b32", [](u32 width, u32 offset) {
    return ((1U << width % 32) - 1) << offset % 32;
  });
  // One step of a shift register with feedback.
  row("v_prng_b32", [](u32 a) { return a << 1 ^ (a >> 31 ? 197 : 0); });
  row("v_bfrev_b32", [](u32 a) { return llvm::reverseBits(a); });
  row("v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; });
  row("v_ffbh_u32 v_clz_i32_u32", [](u32 a) { return leadingZeros(a); });
  row("v_ffbl_b32 v_ctz_i32_b32", [](u32 a) { return trailingZeros(a); });
  row("v_ffbh_i32 v_cls_i32", [](i32 a) { return leadingSignBits(a); });
}

static void addSums(const AluOpcodeBuilder &row) {
  row("v_add_u32 v_add_nc_u32",
      [](u32 a, u32 b) { return Exact<u32>{i64(a) + b}; });
  row("v_sub_u32 v_sub_nc_u32",
      [](u32 a, u32 b) { return Exact<u32>{i64(a) - b}; });
  row(
      "v_subrev_u32 v_subrev_nc_u32",
      [](u32 a, u32 b) { return Exact<u32>{i64(b) - a}; }, ReversedSubtract);
  row("v_add_i32 v_add_nc_i32",
      [](i32 a, i32 b) { return Exact<i32>{i64(a) + b}; });
  row("v_sub_i32 v_sub_nc_i32",
      [](i32 a, i32 b) { return Exact<i32>{i64(a) - b}; });

  row("v_add_co_u32", [](u32 a, u32 b) { return addWithCarry(a, b, false); });
  row("v_sub_co_u32",
      [](u32 a, u32 b) { return subtractWithBorrow(a, b, false); });
  row(
      "v_subrev_co_u32",
      [](u32 a, u32 b) { return subtractWithBorrow(b, a, false); },
      ReversedSubtract);
  row("v_addc_co_u32 v_add_co_ci_u32",
      [](u32 a, u32 b, bool c) { return addWithCarry(a, b, c); });
  row("v_subb_co_u32 v_sub_co_ci_u32",
      [](u32 a, u32 b, bool c) { return subtractWithBorrow(a, b, c); });
  row(
      "v_subbrev_co_u32 v_subrev_co_ci_u32",
      [](u32 a, u32 b, bool c) { return subtractWithBorrow(b, a, c); },
      ReversedSubtract);

  row("v_add_nc_u64", [](u64 a, u64 b) { return a + b; });
  row("v_sub_nc_u64", [](u64 a, u64 b) { return a - b; });
  row("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
  row("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
  row("v_add_lshl_u32", [](u32 a, u32 b, u32 n) { return (a + b) << n % 32; });
  row("v_lshl_add_u32", [](u32 a, u32 n, u32 c) { return (a << n % 32) + c; });
  // The hardware shifts by 4 at most, and takes 5 to 7 for 0.
  row("v_lshl_add_u64",
      [](u64 a, u32 n, u64 c) { return (a << (n % 8 > 4 ? 0 : n % 8)) + c; });
}

static void addProducts(const AluOpcodeBuilder &row) {
  row("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
  row("v_mul_u64", [](u64 a, u64 b) { return a * b; });
  row("v_mul_hi_u32", [](u32 a, u32 b) { return u32(u64(a) * b >> 32); });
  row("v_mul_hi_i32", [](i32 a, i32 b) { return i32(i64(a) * b >> 32); });
  row("v_mul_u32_u24",
      [](u32 a, u32 b) { return Exact<u32>{unsigned24(a) * unsigned24(b)}; });
  row("v_mul_i32_i24",
      [](i32 a, i32 b) { return Exact<i32>{signed24(a) * signed24(b)}; });
  row("v_mul_hi_u32_u24",
      [](u32 a, u32 b) { return u32(unsigned24(a) * unsigned24(b) >> 32); });
  row("v_mul_hi_i32_i24",
      [](i32 a, i32 b) { return i32(signed24(a) * signed24(b) >> 32); });
  row("v_mad_u32_u24", [](u32 a, u32 b, u32 c) {
    return Exact<u32>{unsigned24(a) * unsigned24(b) + c};
  });
  row("v_mad_i32_i24", [](i32 a, i32 b, i32 c) {
    return Exact<i32>{signed24(a) * signed24(b) + c};
  });
  row("v_mad_u32_u16",
      [](u16 a, u16 b, u32 c) { return Exact<u32>{i64(a) * b + c}; });
  row("v_mad_i32_i16",
      [](i16 a, i16 b, i32 c) { return Exact<i32>{i64(a) * b + c}; });

  row("v_mad_u32", [](u32 a, u32 b, u32 c) { return a * b + c; });
  row("v_mad_nc_u64_u32", [](u32 a, u32 b, u64 c) { return u64(a) * b + c; });
  row("v_mad_nc_i64_i32",
      [](i32 a, i32 b, i64 c) { return u64(i64(a) * b) + c; });

  // The flag is bit 64 of the exact result.
  row("v_mad_u64_u32 v_mad_co_u64_u32", [](u32 a, u32 b, u64 c) {
    u64 sum = u64(a) * b + c;
    return WithFlag<u64>{sum, sum < c};
  });
  row("v_mad_i64_i32 v_mad_co_i64_i32", [](i32 a, i32 b, i64 c) {
    i64 sum = 0;
    bool overflows = llvm::AddOverflow(i64(a) * b, c, sum);
    return WithFlag<i64>{sum, (sum < 0) != overflows};
  });
}

/// Most 16-bit instructions have a packed twin.
static void addHalves(const AluOpcodeBuilder &row,
                      const AluOpcodeBuilder &packed) {
  auto twins = [&](const char *names, const char *packedName, auto laneFunction,
                   unsigned traits = ZeroesHighHalf) {
    row(names, laneFunction, traits);
    packed(packedName, laneFunction);
  };
  twins("v_add_u16 v_add_nc_u16", "v_pk_add_u16",
        [](u16 a, u16 b) { return Exact<u16>{a + b}; });
  twins("v_sub_u16 v_sub_nc_u16", "v_pk_sub_u16",
        [](u16 a, u16 b) { return Exact<u16>{a - b}; });
  twins(
      "v_add_i16 v_add_nc_i16", "v_pk_add_i16",
      [](i16 a, i16 b) { return Exact<i16>{a + b}; }, 0);
  twins(
      "v_sub_i16 v_sub_nc_i16", "v_pk_sub_i16",
      [](i16 a, i16 b) { return Exact<i16>{a - b}; }, 0);
  row(
      "v_subrev_u16", [](u16 a, u16 b) { return Exact<u16>{b - a}; },
      ZeroesHighHalf | ReversedSubtract);

  twins("v_mul_lo_u16", "v_pk_mul_lo_u16",
        [](u16 a, u16 b) { return u16(u32(a) * b); });
  auto madUnsigned = [](u16 a, u16 b, u16 c) {
    return Exact<u16>{i64(a) * b + c};
  };
  auto madSigned = [](i16 a, i16 b, i16 c) {
    return Exact<i16>{i64(a) * b + c};
  };
  twins("v_mad_u16", "v_pk_mad_u16", madUnsigned, 0);
  twins("v_mad_i16", "v_pk_mad_i16", madSigned, 0);
  row("v_mad_legacy_u16", madUnsigned, ZeroesHighHalf);
  row("v_mad_legacy_i16", madSigned, ZeroesHighHalf);

  constexpr unsigned shift = ZeroesHighHalf | ReversedShift;
  twins(
      "v_lshlrev_b16", "v_pk_lshlrev_b16",
      [](u16 n, u16 a) { return u16(a << n % 16); }, shift);
  twins(
      "v_lshrrev_b16", "v_pk_lshrrev_b16",
      [](u16 n, u16 a) { return u16(a >> n % 16); }, shift);
  twins(
      "v_ashrrev_i16", "v_pk_ashrrev_i16",
      [](u16 n, i16 a) { return i16(a >> n % 16); }, shift);
}

template <typename T>
static void addMinMax(const AluOpcodeBuilder &row,
                      const AluOpcodeBuilder &packed) {
  using std::max, std::min;
  std::string type = suffixOf<T>();
  auto least = [](T a, T b) { return min(a, b); };
  auto greatest = [](T a, T b) { return max(a, b); };
  row("v_min" + type, least, ZeroesHighHalf);
  row("v_max" + type, greatest, ZeroesHighHalf);
  auto least3 = [](T a, T b, T c) { return min(min(a, b), c); };
  auto greatest3 = [](T a, T b, T c) { return max(max(a, b), c); };
  row("v_min3" + type, least3);
  row("v_max3" + type, greatest3);
  row("v_med3" + type,
      [](T a, T b, T c) { return max(min(a, b), min(max(a, b), c)); });
  // The sum saturates even without clamp.
  auto addMin = [](T a, T b, T c) { return min(saturate<T>(i64(a) + b), c); };
  auto addMax = [](T a, T b, T c) { return max(saturate<T>(i64(a) + b), c); };
  if constexpr (sizeof(T) == 2) {
    packed("v_pk_min" + type, least);
    packed("v_pk_max" + type, greatest);
    packed("v_pk_min3" + type, least3);
    packed("v_pk_max3" + type, greatest3);
    packed("v_pk_add_min" + type, addMin);
    packed("v_pk_add_max" + type, addMax);
  } else {
    row("v_add_min" + type, addMin);
    row("v_add_max" + type, addMax);
    row("v_minmax" + type, [](T a, T b, T c) { return max(min(a, b), c); });
    row("v_maxmin" + type, [](T a, T b, T c) { return min(max(a, b), c); });
  }
}

template <typename T>
static void addWideMinMax(const AluOpcodeBuilder &row) {
  row("v_min" + suffixOf<T>(), [](T a, T b) { return std::min(a, b); });
  row("v_max" + suffixOf<T>(), [](T a, T b) { return std::max(a, b); });
}

static void swapRegisters(Wave &wave, const Operation &operation) {
  Operand a = operation.result, b = operation.sources[0];
  // An index can be out of range.
  if (a.kind == Operand::Kind::None || b.kind == Operand::Kind::None)
    return;
  a.field.rest = b.field.rest = Field::Rest::Keep;
  Lanes fromA = wave.readLanes(a), fromB = wave.readLanes(b);
  wave.writeLanes(a, fromB, wave.exec());
  wave.writeLanes(b, fromA, wave.exec());
}

void addVectorOpcodes(OpcodeTable &table) {
  AluOpcodeBuilder row(table, Opcode::Family::Vector);
  AluOpcodeBuilder packed(table, Opcode::Family::Packed);
  addMoves(row);
  addBitwise(row);
  addSums(row);
  addProducts(row);
  addHalves(row, packed);
  addMinMax<i16>(row, packed);
  addMinMax<u16>(row, packed);
  addMinMax<i32>(row, packed);
  addMinMax<u32>(row, packed);
  addWideMinMax<i64>(row);
  addWideMinMax<u64>(row);
  table.push_back(
      special("v_swap_b32 v_swap_b16", 1, 1, swapRegisters, {}, Swaps));
  table.push_back(
      special("v_swaprel_b32", 1, 2, swapRegisters, {},
              Swaps | ReadsM0 | IndexesSource | IndexesResult | IndexesApart));
}

} // namespace lanefuzz::gcn
