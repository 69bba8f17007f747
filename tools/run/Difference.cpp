// Reads elements as numbers, to compare and to print them.

#include "tools/run/Difference.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <charconv>
#include <complex>

using namespace llvm;

namespace lanefuzz {

/// It holds each 64-bit integer exactly.
using Number = std::complex<long double>;

static constexpr size_t shownElements = 4;

static uint64_t bitsAt(const uint8_t *bytes, size_t size) {
  uint64_t bits = 0;
  std::memcpy(&bits, bytes, size);
  return bits;
}

static double floatAt(const uint8_t *bytes, size_t size) {
  uint64_t bits = bitsAt(bytes, size);
  if (size == 2)
    return APFloat(APFloat::IEEEhalf(), APInt(16, bits)).convertToDouble();
  return size == 4 ? bit_cast<float>(uint32_t(bits)) : bit_cast<double>(bits);
}

/// The size of each of its floats, or 0 if it has none.
static size_t floatSizeOf(const ElementField &field) {
  if (field.kind == ElementField::Complex)
    return field.size / 2;
  return field.kind == ElementField::Float ? field.size : 0;
}

static Number numberOf(const ElementField &field, const uint8_t *element) {
  const uint8_t *bytes = element + field.offset;
  if (size_t size = floatSizeOf(field))
    return {floatAt(bytes, size),
            size == field.size ? 0 : floatAt(bytes + size, size)};
  uint64_t bits = bitsAt(bytes, field.size);
  if (field.kind == ElementField::Signed)
    return SignExtend64(bits, 8 * field.size);
  return field.kind == ElementField::Bool ? bits != 0 : bits;
}

static bool isNan(Number number) {
  return std::isnan(number.real()) || std::isnan(number.imag());
}

static bool isFinite(Number number) {
  return std::isfinite(number.real()) && std::isfinite(number.imag());
}

/// std::abs of a complex number is slow, and most numbers are real.
static long double magnitude(Number number) {
  return number.imag() == 0 ? std::abs(number.real()) : std::abs(number);
}

static bool isClose(const ElementField &field, const uint8_t *actual,
                    const uint8_t *expected, Tolerance tolerance) {
  if (!std::memcmp(actual + field.offset, expected + field.offset, field.size))
    return true;
  if (field.kind == ElementField::Bytes)
    return false;
  Number got = numberOf(field, actual), wanted = numberOf(field, expected);
  if (!isFinite(got) || !isFinite(wanted))
    return got == wanted || (isNan(got) && isNan(wanted));
  return magnitude(got - wanted) <=
         tolerance.absolute + tolerance.relative * magnitude(wanted);
}

static double roundingOf(const ArrayType &type, const ElementField &field,
                         ArrayRef<uint8_t> bytes) {
  size_t size = floatSizeOf(field);
  if (size == 0)
    return 0;
  long double largest = 0;
  for (size_t start = 0; start < bytes.size(); start += type.elementSize)
    if (Number number = numberOf(field, &bytes[start]); isFinite(number))
      largest = std::max(largest, std::abs(number));
  int digits = size == 2 ? 11 : size == 4 ? 24 : 53;
  return std::ldexp(largest, -digits / 2);
}

/// The fewest digits that give the same value again.
static std::string formatFloat(double value, size_t size) {
  std::array<char, 32> text;
  char *last = text.data() + text.size();
  return {text.data(),
          size == sizeof(double)
              ? std::to_chars(text.data(), last, value).ptr
              : std::to_chars(text.data(), last, float(value)).ptr};
}

static std::string formatField(const ElementField &field,
                               const uint8_t *element) {
  if (field.kind == ElementField::Bytes)
    return "bytes " + toHex(ArrayRef(element + field.offset, field.size),
                            /*LowerCase=*/true);
  Number number = numberOf(field, element);
  size_t size = floatSizeOf(field);
  if (size == 0)
    return number.real() < 0 ? itostr(int64_t(number.real()))
                             : utostr(uint64_t(number.real()));
  std::string text = formatFloat(number.real(), size);
  if (size != field.size)
    text += (std::signbit(number.imag()) ? "" : "+") +
            formatFloat(number.imag(), size) + "j";
  return text;
}

static std::string formatPlace(ArrayRef<uint64_t> shape, uint64_t number) {
  SmallVector<std::string> indices;
  for (uint64_t extent : reverse(shape)) {
    indices.push_back(utostr(number % extent));
    number /= extent;
  }
  return "[" + join(reverse(indices), ",") + "]";
}

std::optional<std::string> findDifference(const ArrayType &type,
                                          ArrayRef<uint8_t> actual,
                                          ArrayRef<uint8_t> expected,
                                          Tolerance tolerance) {
  if (actual == expected)
    return std::nullopt;
  SmallVector<Tolerance> tolerances(type.fields.size(), tolerance);
  if (tolerance.allowsRounding)
    for (auto [field, each] : zip_equal(type.fields, tolerances))
      each.absolute += roundingOf(type, field, expected);

  size_t elements = actual.size() / type.elementSize, count = 0;
  SmallVector<std::string> examples;
  for (size_t number = 0; number < elements; ++number) {
    const uint8_t *got = &actual[number * type.elementSize];
    const uint8_t *wanted = &expected[number * type.elementSize];
    for (auto [field, each] : zip_equal(type.fields, tolerances)) {
      if (isClose(field, got, wanted, each))
        continue;
      if (++count <= shownElements)
        examples.push_back(formatv(
            "{0}{1} is {2}, not {3}", formatPlace(type.shape, number),
            type.fields.size() == 1 ? "" : " at byte " + utostr(field.offset),
            formatField(field, got), formatField(field, wanted)));
      break;
    }
  }
  if (count == 0)
    return std::nullopt;
  return formatv("differs in {0} of {1} elements: {2}{3}", count, elements,
                 join(examples, "; "), count > shownElements ? "; ..." : "");
}

} // namespace lanefuzz
