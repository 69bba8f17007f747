// The forms of --arg: a file, zeros, a scalar, a struct and a null pointer.

#include "tools/ArgumentText.h"

#include "support/Error.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {
namespace {

struct ScalarType {
  StringRef name;
  ElementField::Kind kind;
  unsigned size;
  /// Null for an integer.
  const fltSemantics *semantics = nullptr;
  /// Whether an integer may have the range of either signedness.
  bool isSignless = false;
};

} // namespace

using Kind = Argument::Kind;

static ArrayRef<ScalarType> scalarTypes() {
  using enum ElementField::Kind;
  static const ScalarType types[] = {{"i8", Signed, 1},
                                     {"i16", Signed, 2},
                                     {"i32", Signed, 4},
                                     {"i64", Signed, 8},
                                     {"u8", Unsigned, 1},
                                     {"u16", Unsigned, 2},
                                     {"u32", Unsigned, 4},
                                     {"u64", Unsigned, 8},
                                     {"f16", Float, 2, &APFloat::IEEEhalf()},
                                     {"bf16", Bytes, 2, &APFloat::BFloat()},
                                     {"f32", Float, 4, &APFloat::IEEEsingle()},
                                     {"f64", Float, 8, &APFloat::IEEEdouble()}};
  return types;
}

static std::optional<ScalarType> findScalarType(StringRef name) {
  for (const ScalarType &type : scalarTypes())
    if (name.equals_insensitive(type.name))
      return type;
  return std::nullopt;
}

static Error unknownType(StringRef name) {
  return makeError(
      "'{0}' is not a type; the types are {1}", name,
      join(map_range(scalarTypes(), std::mem_fn(&ScalarType::name)), ", "));
}

static Expected<uint64_t> parseInteger(StringRef text, const ScalarType &type) {
  StringRef digits = text;
  bool isNegative = digits.consume_front("-");
  if (!isNegative)
    digits.consume_front("+");
  bool isHex = digits.consume_front_insensitive("0x");
  APInt magnitude;
  if (digits.getAsInteger(isHex ? 16 : 10, magnitude))
    return makeError("'{0}' is not an integer", text);

  unsigned bits = 8 * type.size;
  bool isSigned = type.kind == ElementField::Signed;
  uint64_t lowest = isSigned ? uint64_t(1) << (bits - 1) : 0;
  // Hexadecimal digits give the bits, as in i32:0xffffffff.
  uint64_t highest = maxUIntN(bits - (isSigned && !isHex && !type.isSignless));
  if (magnitude.ugt(isNegative ? lowest : highest))
    return makeError("{0} is outside the range of {1}, {2} to {3}", text,
                     type.name, int64_t(-lowest), highest);
  return isNegative ? -magnitude.getZExtValue() : magnitude.getZExtValue();
}

static Expected<uint64_t> parseFloat(StringRef text, const ScalarType &type) {
  std::string lower = text.lower();
  StringRef digits = lower;
  bool isNegative = digits.consume_front("-");
  if (!isNegative)
    digits.consume_front("+");
  if (digits.starts_with("0x") && !digits.contains('p'))
    return makeError("a hexadecimal float needs an exponent, as in 0x1.8p3; "
                     "to give its bits, write u{0}:{1}",
                     8 * type.size, text);

  APFloat value(*type.semantics);
  std::optional<APFloat::opStatus> status;
  if (digits.find_first_of("+-") != 0)
    status = expectedToOptional(value.convertFromString(
        digits == "infinity" ? "inf" : digits, APFloat::rmNearestTiesToEven));
  if (!status)
    return makeError("'{0}' is not a number", text);
  if (*status & APFloat::opOverflow)
    return makeError("{0} is too large for {1}", text, type.name);
  if (isNegative)
    value.changeSign();
  return value.bitcastToAPInt().getZExtValue();
}

/// Adds it at the next multiple of its size.
static Error appendScalar(std::vector<uint8_t> &bytes, StringRef text,
                          const ScalarType &type) {
  Expected<uint64_t> bits = type.semantics ? parseFloat(text.trim(), type)
                                           : parseInteger(text.trim(), type);
  if (!bits)
    return bits.takeError();
  bytes.resize(alignTo(bytes.size(), type.size));
  for (unsigned index = 0; index < type.size; ++index)
    bytes.push_back(*bits >> 8 * index);
  return Error::success();
}

/// Several scalars are the members of a struct, laid out as in C.
static Expected<ParsedArgument> parseScalars(StringRef text) {
  std::vector<uint8_t> bytes;
  unsigned alignment = 1;
  for (StringRef member : split(text, ',')) {
    if (!member.contains(':'))
      return makeError("a comma separates the members of a struct, each with "
                       "its type, as in i32:1000,f32:0.5");
    auto [name, value] = member.trim().split(':');
    std::optional<ScalarType> type = findScalarType(name);
    if (!type)
      return unknownType(name);
    if (Error error = appendScalar(bytes, value, *type))
      return error;
    alignment = std::max(alignment, type->size);
  }
  bytes.resize(alignTo(bytes.size(), alignment));
  return ParsedArgument{{Kind::Scalar, std::move(bytes)}};
}

static Expected<ParsedArgument> parseUnsized(StringRef text, bool isFloat,
                                             unsigned size) {
  if (size == 0)
    return makeError("the kernel does not give the size of a scalar there, so "
                     "this one needs a type");
  std::optional<ScalarType> type =
      findScalarType((isFloat ? "f" : "i") + utostr(8 * size));
  // Two bytes may be f16 or bf16.
  if (!type || (isFloat && size == 2))
    return makeError("the kernel takes {0} bytes there, so this scalar needs "
                     "a type",
                     size);
  type->isSignless = true;
  ParsedArgument parsed{{Kind::Scalar}};
  if (Error error = appendScalar(parsed.argument.bytes, text, *type))
    return error;
  return parsed;
}

static Expected<ParsedArgument> bufferOf(Expected<Array> array,
                                         StringRef file = "") {
  if (!array)
    return array.takeError();
  return ParsedArgument{{Kind::Buffer, std::move(array->bytes)},
                        std::move(array->type),
                        file.str()};
}

static Expected<Array> parseZeros(StringRef text) {
  auto [name, extents] = text.split(':');
  std::optional<ScalarType> type = findScalarType(name);
  if (!type)
    return unknownType(name);
  std::vector<uint64_t> shape;
  for (StringRef extent : split(extents, ','))
    if (extent.trim().getAsInteger(10, shape.emplace_back()))
      return makeError("'{0}' is not a shape; write zeros:{1}:64,1024, say",
                       extents, name);
  return makeZeros(type->kind, type->size, std::move(shape));
}

Expected<ParsedArgument> parseArgument(StringRef text, unsigned parameterSize) {
  auto [prefix, rest] = text.split(':');
  if (text == "null")
    return ParsedArgument{{Kind::Null}};
  if (prefix == "value" && !rest.empty()) {
    Expected<Array> array = readNpy(rest.str());
    if (!array)
      return array.takeError();
    return ParsedArgument{
        {Kind::Scalar, std::move(array->bytes)}, std::nullopt, rest.str()};
  }
  if (text.ends_with_insensitive(".npy") ||
      (!findScalarType(prefix) && sys::fs::exists(text)))
    return bufferOf(readNpy(text.str()), text);
  if (prefix == "zeros")
    return bufferOf(parseZeros(rest));
  if (prefix == "int" || prefix == "float")
    return parseUnsized(rest, prefix == "float", parameterSize);
  if (text.contains(':'))
    return parseScalars(text);
  return makeError("it is not a file, `null`, or a scalar with its type such "
                   "as i32:1000 or f32:1e-5");
}

} // namespace lanefuzz
