// The syntax of operands and modifiers, from LLVM's "AMDGPU Instruction
// Syntax".

#include "exec/amdgpu/Syntax.h"

#include "support/Error.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Kind = Operand::Kind;

/// Removes the first word from the text. A space in parentheses ends no word.
static StringRef takeWord(StringRef &text) {
  text = text.ltrim();
  size_t end = 0;
  for (int depth = 0; end < text.size() && (depth > 0 || text[end] != ' ');
       ++end)
    depth += (text[end] == '(') - (text[end] == ')');
  StringRef word = text.take_front(end);
  text = text.drop_front(end);
  return word;
}

Statement::Statement(StringRef text) {
  std::tie(mnemonic, text) = text.trim().split(' ');
  for (StringRef encoding : {"_dpp", "_sdwa", "_e32", "_e64"})
    mnemonic.consume_back(encoding);

  // The last operand is the first word without a comma after it.
  for (bool isOperand = true; !text.empty();) {
    StringRef word = takeWord(text);
    if (isOperand) {
      isOperand = word.consume_back(",");
      operands.push_back(word);
    } else {
      auto [name, value] = word.split(':');
      modifiers.push_back({name, value});
    }
  }
}

std::optional<StringRef> Statement::take(StringRef name) {
  for (Modifier &modifier : modifiers) {
    if (modifier.name != name)
      continue;
    StringRef value = modifier.value;
    modifiers.erase(&modifier);
    return value;
  }
  return std::nullopt;
}

std::optional<int64_t> parseModifierValue(StringRef text) {
  int64_t value = 0;
  if (!text.getAsInteger(0, value))
    return value;
  if (!text.consume_front("[") || !text.consume_back("]"))
    return std::nullopt;
  unsigned index = 0;
  for (StringRef bit : split(text, ',')) {
    if (bit != "0" && bit != "1")
      return std::nullopt;
    value |= int64_t(bit == "1") << index++;
  }
  return value;
}

static bool unwrap(StringRef &text, StringRef open, StringRef close) {
  StringRef inner = text;
  if (!inner.consume_front(open) || !inner.consume_back(close))
    return false;
  text = inner;
  return true;
}

static Operand constant(uint64_t bits) {
  return {.kind = Kind::Constant, .constant = bits};
}

static std::optional<Operand> parseName(StringRef text) {
  return StringSwitch<std::optional<Operand>>(text)
      .Case("null", Operand())
      .Case("off", Operand())
      .Case("vcc", Operand::scalar(Vcc, 2))
      .Case("vcc_lo", Operand::scalar(Vcc))
      .Case("vcc_hi", Operand::scalar(Vcc + 1))
      .Case("exec", Operand::scalar(Exec, 2))
      .Case("exec_lo", Operand::scalar(Exec))
      .Case("exec_hi", Operand::scalar(Exec + 1))
      .Case("m0", Operand::scalar(M0))
      .Case("flat_scratch", Operand::scalar(FlatScratch, 2))
      .Case("flat_scratch_lo", Operand::scalar(FlatScratch))
      .Case("flat_scratch_hi", Operand::scalar(FlatScratch + 1))
      .Case("src_flat_scratch_base_lo", Operand::scalar(FlatScratch, 2))
      .Case("src_flat_scratch_base_hi", Operand::scalar(FlatScratch + 1))
      .Case("sendmsg(MSG_RTN_GET_REALTIME)", constant(0))
      .Case("src_scc", Operand{Kind::Scc})
      .Case("src_private_base", constant(Make_64(privateAperture, 0)))
      .Case("src_shared_base", constant(Make_64(sharedAperture, 0)))
      .Default(std::nullopt);
}

/// Such as hwreg(HW_REG_MODE) or hwreg(HW_REG_MODE, 4, 2).
static std::optional<Operand> parseHardwareRegister(StringRef text) {
  using enum HardwareRegister;
  if (!unwrap(text, "hwreg(HW_REG_", ")"))
    return std::nullopt;
  text.consume_front("WAVE_");
  auto [name, place] = text.split(", ");
  auto [offset, width] = place.split(", ");
  Field field{0, 32};
  if (!place.empty() && (offset.getAsInteger(10, field.offset) ||
                         width.getAsInteger(10, field.width)))
    return std::nullopt;
  std::optional<HardwareRegister> known =
      StringSwitch<std::optional<HardwareRegister>>(name)
          .Case("MODE", Mode)
          .Case("FLAT_SCR_LO", FlatScratchLow)
          .Case("FLAT_SCR_HI", FlatScratchHigh)
          .Cases({"HW_ID", "HW_ID1"}, WaveSlot)
          .Cases({"HW_ID2", "XCC_ID"}, Zero)
          .Cases({"SHADER_CYCLES", "SHADER_CYCLES_LO"}, ClockLow)
          .Case("SHADER_CYCLES_HI", ClockHigh)
          .Default(std::nullopt);
  // The workgroup's cluster. A launch has none.
  if (text == "IB_STS2, 6, 4")
    known = Zero;
  if (!known)
    return std::nullopt;
  return Operand{
      .kind = Kind::Constant, .field = field, .constant = uint64_t(*known)};
}

/// Such as gpr_idx(SRC0,DST), which is a bit for each operand.
static std::optional<Operand> parseIndexedOperands(StringRef text) {
  if (!unwrap(text, "gpr_idx(", ")"))
    return std::nullopt;
  return constant(text.contains("SRC0") | text.contains("SRC1") << 1 |
                  text.contains("SRC2") << 2 | text.contains("DST") << 3);
}

/// Such as s4, v[2:3] or v7.h.
static std::optional<Operand> parseRegister(StringRef text) {
  static constexpr struct {
    StringLiteral prefix;
    Kind kind;
    unsigned first, count;
  } files[] = {{"v", Kind::Vector, 0, firstAgpr},
               {"s", Kind::Scalar, 0, Vcc},
               {"a", Kind::Vector, firstAgpr, agprCount},
               {"ttmp", Kind::Scalar, Ttmp0, 16}};

  Field field;
  if (text.consume_back(".l"))
    field = {0, 16};
  else if (text.consume_back(".h"))
    field = {16, 16};
  for (const auto &file : files) {
    if (!text.consume_front(file.prefix))
      continue;
    auto [from, to] =
        unwrap(text, "[", "]") ? text.split(':') : std::pair(text, text);
    unsigned first = 0, last = 0;
    if (from.getAsInteger(10, first) || to.getAsInteger(10, last) ||
        first > last || last >= file.count)
      return std::nullopt;
    return Operand{file.kind, uint8_t(last - first + 1),
                   uint16_t(file.first + first), field};
  }
  return std::nullopt;
}

/// An inline float has the format of the operand's size, even where that is an
/// integer. A 16-bit integer or a bf16 gets part of the 32-bit format.
static std::optional<Operand> parseFloat(StringRef text, Type type) {
  // LLVM prints 1/(2 pi) rounded to nearest, but the hardware's is rounded
  // down.
  if (type.bits == 64 && text.starts_with("0.159"))
    return constant(0x3fc45f306dc9c882);
  bool isHalf =
      type.bits == 16 && type.kind == Type::Kind::Float && !type.isBFloat;
  APFloat value(type.bits == 64 ? APFloat::IEEEdouble()
                : isHalf        ? APFloat::IEEEhalf()
                                : APFloat::IEEEsingle());
  if (errorToBool(value.convertFromString(text, APFloat::rmNearestTiesToEven)
                      .takeError()))
    return std::nullopt;
  return constant(value.bitcastToAPInt().getZExtValue());
}

static std::optional<Operand> parseConstant(StringRef text, Type type) {
  // LLVM marks a 64-bit literal only if its value could pass for a 32-bit one.
  bool isMarkedWide = unwrap(text, "lit64(", ")");
  if (uint64_t bits = 0;
      !text.getAsInteger(0, bits) && (isMarkedWide || !isUInt<32>(bits)))
    return constant(bits);

  bool isLiteral = unwrap(text, "lit(", ")") || text.starts_with("0x");
  if (text.contains('.'))
    return parseFloat(text, type);
  int64_t value = 0;
  if (text.getAsInteger(0, value))
    return std::nullopt;
  // Any other literal has 32 bits, and is extended as the operand's type says.
  if (type.kind == Type::Kind::Float && type.bits == 64 && isLiteral &&
      isUInt<32>(value))
    return constant(Make_64(value, 0));
  if (type.kind == Type::Kind::Signed && isUInt<32>(value))
    value = int32_t(value);
  return constant(value);
}

Expected<Operand> parseOperand(StringRef text, Type type) {
  bool sext = unwrap(text, "sext(", ")");
  bool neg = unwrap(text, "neg(", ")") ||
             (text.size() > 1 && !isDigit(text[1]) && text.consume_front("-"));
  bool abs = unwrap(text, "|", "|");

  std::optional<Operand> operand = parseRegister(text);
  for (auto parse : {parseName, parseHardwareRegister, parseIndexedOperands})
    if (!operand)
      operand = parse(text);
  if (!operand)
    operand = parseConstant(text, type);
  if (!operand)
    return makeError("operand {0}", text);
  operand->neg = neg;
  operand->abs = abs;
  if (sext)
    operand->field.rest = Field::Rest::Sign;
  return *operand;
}

} // namespace lanefuzz::gcn
