// Conversions and dot products of the floats of 8, 6 and 4 bits. The scaled
// conversions take a float, of which only the exponent counts: the small
// floats stand for their value times that power of two.

#include "exec/amdgpu/AluOpcodeBuilder.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

using enum Opcode::Trait;
using Context = const AluContext &;

/// From the widest to the narrowest.
enum Format : uint8_t { F32, F16, Bf16, Fp8, Bf8, Fp6, Bf6, Fp4 };

constexpr unsigned widths[] = {32, 16, 16, 8, 8, 6, 6, 4};
constexpr const char *suffixes[] = {"_f32", "_f16", "_bf16", "_fp8",
                                    "_bf8", "_fp6", "_bf6",  "_fp4"};

/// The integer that holds `Count` floats.
template <Format F, unsigned Count, unsigned Bits = widths[F] * Count>
using Packed = std::conditional_t<
    Bits == 8, uint8_t,
    std::conditional_t<Bits == 16, u16,
                       std::conditional_t<Bits == 32, u32, u64>>>;

} // namespace

static const fltSemantics &semanticsOf(Format format, const Target &target) {
  bool isFnuz = target.has(ChipFeature::FnuzFp8);
  if (format == Fp8)
    return isFnuz ? APFloat::Float8E4M3FNUZ() : APFloat::Float8E4M3FN();
  if (format == Bf8)
    return isFnuz ? APFloat::Float8E5M2FNUZ() : APFloat::Float8E5M2();
  return format == Fp6   ? APFloat::Float6E2M3FN()
         : format == Bf6 ? APFloat::Float6E3M2FN()
                         : APFloat::Float4E2M1FN();
}

/// Ignores the bits above the float.
static double decode(Context how, Format format, u32 bits) {
  if (format == F32)
    return std::bit_cast<float>(bits);
  if (format < Fp8)
    return format == F16 ? widen(Half(bits)) : widen(BFloat(bits));
  return APFloat(semanticsOf(format, *how.target),
                 APInt(32, bits).trunc(widths[format]))
      .convertToDouble();
}

static u32 encode(Context how, Format format, double value) {
  if (format == F32)
    return std::bit_cast<u32>(how.mode.flushesResults(32)
                                  ? flushDenormal(float(value))
                                  : float(value));
  if (format < Fp8)
    return format == F16 ? packPair<Half>(how.mode, value, 0)
                         : packPair<BFloat>(how.mode, value, 0);
  const fltSemantics &semantics = semanticsOf(format, *how.target);
  // The formats below 8 bits have neither an infinity nor a NaN.
  if (format > Bf8 ||
      (how.mode.has(FloatMode::SaturatesHalves) && std::isfinite(value))) {
    double greatest = APFloat::getLargest(semantics).convertToDouble();
    value = std::copysign(std::fmin(std::abs(value), greatest), value);
  }
  APFloat rounded(value);
  bool losesInfo = false;
  rounded.convert(semantics, APFloat::rmNearestTiesToEven, &losesInfo);
  return rounded.bitcastToAPInt().getZExtValue();
}

static u32 convert(Context how, Format to, Format from, u32 bits, float scale) {
  int exponent = biasedExponent(scale) - exponentBias<float>;
  double value = decode(how, from, bits);
  return encode(how, to,
                std::isfinite(scale)
                    ? std::ldexp(value, to < from ? exponent : -exponent)
                    : NAN);
}

static u64 convertEach(Context how, Format to, Format from, unsigned count,
                       u64 bits, float scale = 1) {
  u64 result = 0;
  for (unsigned index = 0; index < count; ++index)
    result |= u64(convert(how, to, from, bits >> index * widths[from], scale))
              << index * widths[to];
  return result;
}

static u64 joined(float low, float high) {
  return Make_64(std::bit_cast<u32>(high), std::bit_cast<u32>(low));
}

static std::string nameOf(std::string stem, Format to, Format from) {
  return stem.append(suffixes[to]).append(suffixes[from]);
}

template <Format To, Format From, unsigned Count>
static void addPlain(const AluOpcodeBuilder &row) {
  std::string name = nameOf(Count == 1 ? "v_cvt" : "v_cvt_pk", To, From);
  using Result = Packed<To, Count>;
  if constexpr (From == F32)
    row(name, [](Context how, float a, float b) {
      return Result(convertEach(how, To, From, Count, joined(a, b)));
    });
  else
    row(name, [](Context how, Packed<From, Count> a) {
      return Result(convertEach(how, To, From, Count, a));
    });
}

template <Format To, Format From, unsigned Count>
static void addScaled(const AluOpcodeBuilder &row) {
  std::string name =
      nameOf(Count == 1 ? "v_cvt_scalef32" : "v_cvt_scalef32_pk", To, From);
  using Result = Packed<To, Count>;
  if constexpr (From == F32)
    row(
        name,
        [](Context how, float a, float b, float scale) {
          return Result(convertEach(how, To, From, Count, joined(a, b), scale));
        },
        RoundsToNearest);
  else
    row(
        name,
        [](Context how, Packed<From, Count> a, float scale) {
          return Result(convertEach(how, To, From, Count, a, scale));
        },
        RoundsToNearest);
}

/// For operands of more than two dwords. The floats of two sources alternate in
/// the result.
static void convertMany(Wave &wave, const Operation &operation, Format to,
                        Format from) {
  const AluContext how{&wave.target, wave.mode};
  ArrayRef<Operand> sources = ArrayRef(operation.sources).drop_back();
  const Operand &result = operation.result;
  if (any_of(sources, [](const Operand &source) {
        return source.kind != Operand::Kind::Vector;
      }))
    return wave.end(LaunchResult::Status::Unsupported, "a scalar source");
  Lanes scales = wave.readLanes(operation.sources.back());
  for (LaneMask left = wave.exec(); left != 0; left &= left - 1) {
    unsigned lane = countr_zero(left);
    APInt out(32 * result.dwords, 0);
    for (auto [first, source] : enumerate(sources)) {
      APInt in(32 * source.dwords, 0);
      for (unsigned dword = 0; dword < source.dwords; ++dword)
        in.insertBits(wave.vgpr(source.index + dword)[lane], 32 * dword, 32);
      for (unsigned at = 0; at < in.getBitWidth() / widths[from]; ++at)
        out.insertBits(
            convert(how, to, from,
                    in.extractBitsAsZExtValue(widths[from], at * widths[from]),
                    std::bit_cast<float>(u32(scales[lane]))),
            (at * sources.size() + first) * widths[to], widths[to]);
    }
    for (unsigned dword = 0; dword < result.dwords; ++dword)
      wave.vgpr(result.index + dword)[lane] =
          out.extractBitsAsZExtValue(32, 32 * dword);
  }
}

template <Format To, Format From>
static void addMany(OpcodeTable &table, ArrayRef<StringRef> counts,
                    unsigned sources = 1) {
  std::string names;
  for (StringRef count : counts)
    names += (names.empty() ? "" : " ") +
             nameOf("v_cvt_scalef32_" + count.str(), To, From);
  table.push_back(special(names, 1, sources + 1,
                          [](Wave &wave, const Operation &operation) {
                            convertMany(wave, operation, To, From);
                          }));
}

template <Format Wide, Format Small>
static void addPair(OpcodeTable &table) {
  AluOpcodeBuilder row(table, Opcode::Family::Vector);
  if constexpr (widths[Small] == 6) {
    addMany<Wide, Small>(table, {"pk32"});
    if constexpr (Wide == F32) {
      addMany<Small, Wide>(table, {"pk16"});
      addMany<Small, Wide>(table, {"2xpk16"}, 2);
    } else {
      addMany<Small, Wide>(table, {"pk16", "pk32"});
    }
  } else {
    addScaled<Wide, Small, 2>(row);
    addScaled<Small, Wide, 2>(row);
    addMany<Small, Wide>(table, {"pk8"});
  }
  if constexpr (widths[Small] == 8 && Wide != Bf16) {
    addScaled<Wide, Small, 1>(row);
    addPlain<Wide, Small, 1>(row);
    addPlain<Wide, Small, 2>(row);
    addPlain<Small, Wide, 2>(row);
  }
}

template <Format... Small>
static void addFormats(OpcodeTable &table) {
  (addPair<F32, Small>(table), ...);
  (addPair<F16, Small>(table), ...);
  (addPair<Bf16, Small>(table), ...);
}

template <Format A, Format B>
static void addDotProduct(const AluOpcodeBuilder &row) {
  row(
      nameOf("v_dot4_f32", A, B),
      [](Context how, u32 a, u32 b, float c) {
        double sum = c;
        for (unsigned at = 0; at < 32; at += 8)
          sum += decode(how, A, a >> at) * decode(how, B, b >> at);
        return float(sum);
      },
      RoundsToNearest);
}

void addSmallFloatOpcodes(OpcodeTable &table) {
  addFormats<Fp8, Bf8, Fp6, Bf6, Fp4>(table);
  AluOpcodeBuilder row(table, Opcode::Family::Vector);
  addDotProduct<Fp8, Fp8>(row);
  addDotProduct<Fp8, Bf8>(row);
  addDotProduct<Bf8, Fp8>(row);
  addDotProduct<Bf8, Bf8>(row);
}

} // namespace lanefuzz::gcn
