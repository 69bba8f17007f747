// Decodes the words of a mnemonic.

#include "exec/ptx/Modifiers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz::ptx {

static std::optional<Type> parseElementType(StringRef name) {
  if (is_contained({"b", "u", "s"}, name.take_front())) {
    uint8_t bits = 0;
    if (name.drop_front().getAsInteger(10, bits) || !isPowerOf2_32(bits))
      return name == "bf16"    ? Type{Type::BFloat, 16}
             : name == "ue8m0" ? Type{Type::UE8M0, 8}
                               : std::optional<Type>();
    if (name[0] == 'b')
      return Type{Type::Bits, bits};
    if (bits > 64)
      return std::nullopt;
    return Type{name[0] == 's' ? Type::Signed : Type::Unsigned, bits};
  }
  return StringSwitch<std::optional<Type>>(name)
      .Case("pred", Type{Type::Predicate, 1})
      .Case("f16", Type{Type::Float, 16})
      .Case("f32", Type{Type::Float, 32})
      .Case("f64", Type{Type::Float, 64})
      .Case("tf32", Type{Type::TensorFloat, 32})
      .Case("e4m3", Type{Type::E4M3, 8})
      .Case("e5m2", Type{Type::E5M2, 8})
      .Case("e2m3", Type{Type::E2M3, 8})
      .Case("e3m2", Type{Type::E3M2, 8})
      .Case("e2m1", Type{Type::E2M1, 4})
      .Default(std::nullopt);
}

std::optional<Type> Type::parse(StringRef name) {
  bool isPacked = name.consume_back("x2");
  std::optional<Type> type = parseElementType(name);
  if (!type || (isPacked && type->bits > 32))
    return std::nullopt;
  type->elements = isPacked ? 2 : 1;
  return type;
}

uint64_t Type::saturate(uint64_t value, bool valueIsSigned) const {
  if (valueIsSigned && int64_t(value) < 0)
    return std::max(int64_t(value), isSigned() ? minIntN(bits) : 0);
  return std::min(value, isSigned() ? uint64_t(maxIntN(bits)) : maxUIntN(bits));
}

std::optional<MatrixShape> MatrixShape::parse(StringRef word) {
  MatrixShape shape;
  auto take = [&](StringRef letter, uint16_t &size) {
    return word.consume_front(letter) && !word.consumeInteger(10, size);
  };
  if (take("m", shape.m) && take("n", shape.n) &&
      (word.empty() || (take("k", shape.k) && word.empty())))
    return shape;
  return std::nullopt;
}

static void decodeMemoryWord(StringRef word, Modifiers &modifiers) {
  StateSpace space = StringSwitch<StateSpace>(word.split("::").first)
                         .Cases({"global", "const"}, StateSpace::Global)
                         .Case("shared", StateSpace::Shared)
                         .Case("local", StateSpace::Local)
                         .Case("param", StateSpace::Param)
                         .Default(StateSpace::Generic);
  if (modifiers.space == StateSpace::Generic)
    modifiers.space = space;
  modifiers.allowsShortAddresses |= space > StateSpace::Global;
  // A cluster has one workgroup here.
  modifiers.scope = StringSwitch<Scope>(word)
                        .Cases({"cta", "cluster"}, Scope::Workgroup)
                        .Cases({"gpu", "gl", "sys", "volatile"}, Scope::Device)
                        .Default(modifiers.scope);
  modifiers.releases |= word == "release" || word == "acq_rel";
  modifiers.isNonCoherent |= word == "nc";
  modifiers.hasCacheHint |= word == "L2::cache_hint";
  modifiers.onlyArrives |= word == "arrive";
}

static void decodeArithmeticWord(StringRef word, Modifiers &modifiers) {
  modifiers.rounding = StringSwitch<RoundingMode>(word)
                           .Cases({"rz", "rzi"}, RoundingMode::TowardZero)
                           .Cases({"rm", "rmi"}, RoundingMode::TowardNegative)
                           .Cases({"rp", "rpi"}, RoundingMode::TowardPositive)
                           .Case("rna", RoundingMode::NearestTiesToAway)
                           .Default(modifiers.rounding);
  modifiers.logic = StringSwitch<Logic>(word)
                        .Case("and", Logic::And)
                        .Case("or", Logic::Or)
                        .Case("xor", Logic::Xor)
                        .Default(modifiers.logic);
  modifiers.flushesSingle |= word == "ftz";
  modifiers.saturates |= word == "sat";
  modifiers.staysFinite |= word == "satfinite";
  modifiers.hasRelu |= word == "relu";
  modifiers.hasAbs |= word == "abs";
  modifiers.keepsNan |= word == "NaN";
  modifiers.setsCarry |= word == "cc";
}

Modifiers decodeModifiers(ArrayRef<StringRef> words) {
  Modifiers modifiers;
  unsigned types = 0;
  for (StringRef word : words.drop_front()) {
    if (std::optional<Type> type = Type::parse(word)) {
      modifiers.sourceType = *type;
      if (types < modifiers.types.size())
        modifiers.types[types++] = *type;
    } else if (std::optional<MatrixShape> shape = MatrixShape::parse(word)) {
      modifiers.shape = *shape;
    } else if (is_contained({"v2", "v4", "v8", "x2", "x4"}, word)) {
      modifiers.vectorSize = word[1] - '0';
    } else {
      modifiers.transposes |= word == "trans" || word == "col";
      decodeMemoryWord(word, modifiers);
      decodeArithmeticWord(word, modifiers);
    }
  }
  modifiers.type = modifiers.types[0];
  modifiers.flushesOthers = modifiers.flushesSingle && words[0] != "cvt";
  modifiers.isNonCoherent |= words[0] == "ldu";
  return modifiers;
}

} // namespace lanefuzz::ptx
