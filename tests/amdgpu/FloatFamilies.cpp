// Makes the examples of float functions and of conversions, for each format,
// from worked results in decimal.

#include "tests/amdgpu/Families.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

struct Format {
  std::string name;
  const fltSemantics &semantics;

  unsigned width() const { return APFloat::getSizeInBits(semantics); }

  /// The values side by side, from the lowest bits.
  APInt pack(ArrayRef<double> values) const {
    APInt bits(alignTo(values.size() * width(), 32), 0);
    for (auto [index, value] : enumerate(values)) {
      APFloat rounded(value);
      bool losesInfo = false;
      rounded.convert(semantics, APFloat::rmNearestTiesToEven, &losesInfo);
      bits.insertBits(rounded.bitcastToAPInt(), index * width());
    }
    return bits;
  }
};

const Format f16{"f16", APFloat::IEEEhalf()}, bf16{"bf16", APFloat::BFloat()},
    f32{"f32", APFloat::IEEEsingle()}, f64{"f64", APFloat::IEEEdouble()},
    fp8{"fp8", APFloat::Float8E4M3FN()}, bf8{"bf8", APFloat::Float8E5M2()},
    fp6{"fp6", APFloat::Float6E2M3FN()}, bf6{"bf6", APFloat::Float6E3M2FN()},
    fp4{"fp4", APFloat::Float4E2M1FN()};

/// The registers from `first` on that hold the bits.
struct Registers {
  char file;
  unsigned first;
  APInt bits;

  unsigned count() const { return bits.getBitWidth() / 32; }
  std::string name() const {
    return formatv("{0}[{1}:{2}]", file, first, first + count() - 1);
  }
  std::string assignments() const {
    std::string text;
    for (unsigned at = 0; at < count(); ++at)
      text += formatv(" {0}{1}={2:x-}", file, first + at,
                      bits.extractBitsAsZExtValue(32, 32 * at));
    return text;
  }
};

} // namespace

static Example exampleOf(const char *target, const std::string &mnemonic,
                         const APInt &result, ArrayRef<APInt> sources) {
  char file = mnemonic[0] == 's' || mnemonic.starts_with("v_s_") ? 's' : 'v';
  Registers output{file, 0, result};
  Example example{
      target, mnemonic + " " + output.name(),
      Registers{file, 0, APInt(result.getBitWidth(), 0)}.assignments(),
      output.assignments()};
  for (auto [index, bits] : enumerate(sources)) {
    Registers input{file, unsigned(32 * (index + 1)), bits};
    example.program += ", " + input.name();
    example.inputs += input.assignments();
  }
  return example;
}

Examples floatFunctions() {
  using Forms = std::vector<std::pair<const char *, const Format &>>;
  const Forms parts = {{"v_", f16}, {"v_", f32}, {"v_", f64}};
  const Forms roundings = {
      {"v_", f16}, {"v_", f32}, {"v_", f64}, {"s_", f16}, {"s_", f32}};
  const Forms angles = {{"v_", f16}, {"v_", f32}, {"v_", bf16}};
  const Forms powers = {
      {"v_", f16}, {"v_", f32}, {"v_", bf16}, {"v_s_", f16}, {"v_s_", f32}};
  const Forms roots = {{"v_", f16},  {"v_", f32},   {"v_", f64},
                       {"v_", bf16}, {"v_s_", f16}, {"v_s_", f32}};
  const struct {
    const char *stem;
    const Forms &forms;
    std::vector<std::pair<double, double>> values;
  } functions[] = {
      {"ceil", roundings, {{2.25, 3}, {-0.5, -0.0}}},
      {"rndne", roundings, {{2.5, 2}, {-3.5, -4}}},
      {"fract", parts, {{-2.25, 0.75}}},
      {"frexp_mant", parts, {{-12, -0.75}, {INFINITY, INFINITY}}},
      {"rcp", roots, {{4, 0.25}, {-0.0, -INFINITY}}},
      {"sqrt", roots, {{6.25, 2.5}, {2, 1.4142135623730951}, {-0.0, -0.0}}},
      {"rsq", roots, {{16, 0.25}, {0, INFINITY}}},
      {"exp", powers, {{-3, 0.125}, {0.5, 1.41421356237}, {-INFINITY, 0}}},
      {"log", powers, {{32, 5}, {10, 3.32192809489}, {0, -INFINITY}}},
      {"sin", angles, {{0.125, 0.70710678119}, {20.75, -1}, {0.5, 0}}},
      {"cos", angles, {{0.375, -0.70710678119}, {-20, 1}, {0.25, 0}}},
      {"tanh", angles, {{0.5, 0.46211715726}, {-INFINITY, -1}}}};

  Examples examples;
  for (const auto &[stem, forms, values] : functions)
    for (const auto &[prefix, format] : forms)
      for (auto [x, y] : values)
        examples.push_back(exampleOf("gfx1250",
                                     prefix + (stem + ("_" + format.name)),
                                     format.pack(y), format.pack(x)));
  return examples;
}

/// `count` values that every small format holds, times a factor.
static std::vector<double> smallValues(unsigned count, double factor = 1) {
  constexpr double values[] = {1.5, -6, 0.5, 3, -1, 0, 4};
  std::vector<double> scaled;
  scaled.reserve(count);
  for (unsigned index = 0; index < count; ++index)
    scaled.push_back(values[index % std::size(values)] * factor);
  return scaled;
}

/// Converts between the small values and, if it is scaled, 4 times them.
static Example conversion(const char *target, StringRef stem, const Format &to,
                          const Format &from, unsigned count) {
  bool isScaled = stem.starts_with("scalef32");
  auto valuesOf = [&](const Format &format) {
    return smallValues(count, isScaled && format.width() > 8 ? 4 : 1);
  };
  std::vector<double> values = valuesOf(from), alternate[2];
  std::vector<APInt> sources = {from.pack(values)};
  if (&from == &f32 && (count == 2 || stem.contains("2x"))) {
    for (auto [index, value] : enumerate(values))
      alternate[index % 2].push_back(value);
    sources = {from.pack(alternate[0]), from.pack(alternate[1])};
  }
  // The fraction of the scale does not count.
  if (isScaled)
    sources.push_back(f32.pack(5));
  return exampleOf(target,
                   formatv("v_cvt_{0}{1}_{2}", stem, to.name, from.name),
                   to.pack(valuesOf(to)), sources);
}

Examples smallFloatConversions() {
  Examples examples;
  auto add = [&](const char *target, StringRef stem, const Format *to,
                 const Format *from, unsigned count) {
    examples.push_back(conversion(target, stem, *to, *from, count));
  };
  for (const Format *wide : {&f32, &f16, &bf16}) {
    for (const Format *small : {&fp8, &bf8, &fp4}) {
      add("gfx950", "scalef32_pk_", wide, small, 2);
      add("gfx950", "scalef32_pk_", small, wide, 2);
      add("gfx1250", "scalef32_pk8_", small, wide, 8);
      if (wide == &bf16 || small == &fp4)
        continue;
      add("gfx950", "scalef32_", wide, small, 1);
      add("gfx1250", "", wide, small, 1);
      add("gfx1250", "pk_", wide, small, 2);
      add("gfx1250", "pk_", small, wide, 2);
    }
    for (const Format *small : {&fp6, &bf6}) {
      add("gfx950", "scalef32_pk32_", wide, small, 32);
      add("gfx950", wide == &f32 ? "scalef32_2xpk16_" : "scalef32_pk32_", small,
          wide, 32);
      add("gfx1250", "scalef32_pk16_", small, wide, 16);
    }
  }
  // 1.5 * 2 - 6 * 1 + 0.5 * -4 + 3 * 8 + 100
  for (const Format *a : {&fp8, &bf8})
    for (const Format *b : {&fp8, &bf8})
      examples.push_back(exampleOf(
          "gfx1201", "v_dot4_f32_" + a->name + "_" + b->name, f32.pack(119),
          {a->pack(smallValues(4)), b->pack({2, 1, -4, 8}), f32.pack(100)}));
  return examples;
}

} // namespace lanefuzz::gcn
