// Comparisons, scalar and vector. v_cmpx uses the rows of v_cmp.

#include "exec/amdgpu/AluOpcodeBuilder.h"

namespace lanefuzz::gcn {

/// `prefix` and `suffix` surround the predicate in a mnemonic.
template <typename A, typename B = A>
static void addInteger(const AluOpcodeBuilder &row, const std::string &prefix,
                       const char *notEqual) {
  std::string suffix = suffixOf<A>();
  row(prefix + "eq" + suffix, [](A a, B b) { return a == b; });
  row(prefix + notEqual + suffix, [](A a, B b) { return a != b; });
  row(prefix + "lt" + suffix, [](A a, B b) { return a < b; });
  row(prefix + "le" + suffix, [](A a, B b) { return a <= b; });
  row(prefix + "gt" + suffix, [](A a, B b) { return a > b; });
  row(prefix + "ge" + suffix, [](A a, B b) { return a >= b; });
}

static llvm::APFloat toAPFloat(float value) { return llvm::APFloat(value); }
static llvm::APFloat toAPFloat(double value) { return llvm::APFloat(value); }
static llvm::APFloat toAPFloat(Half value) {
  return {llvm::APFloat::IEEEhalf(), llvm::APInt(16, u16(value))};
}

template <typename T>
static void addFloat(const AluOpcodeBuilder &row, const std::string &prefix) {
  auto withNegation = [&]<typename Test>(const char *name, const char *negation,
                                         Test) {
    row(prefix + name + suffixOf<T>(),
        [](T a, T b) { return Test()(widen(a), widen(b)); });
    row(prefix + negation + suffixOf<T>(),
        [](T a, T b) { return !Test()(widen(a), widen(b)); });
  };
  withNegation("eq", "neq", std::equal_to<>());
  withNegation("lt", "nlt", std::less<>());
  withNegation("le", "nle", std::less_equal<>());
  withNegation("gt", "ngt", std::greater<>());
  withNegation("ge", "nge", std::greater_equal<>());
  withNegation("lg", "nlg",
               [](double a, double b) { return std::islessgreater(a, b); });
  withNegation("u", "o",
               [](double a, double b) { return std::isunordered(a, b); });
}

/// The hardware's mask of classes has the bits of llvm::FPClassTest.
template <typename T>
static void addClassTest(const AluOpcodeBuilder &row) {
  row(
      "v_cmp_class" + suffixOf<T>(),
      [](T a, u16 classes) { return (toAPFloat(a).classify() & classes) != 0; },
      Opcode::KeepsDenormals);
}

/// The predicates that are always false and always true.
template <typename T>
static void addConstant(const AluOpcodeBuilder &row) {
  std::string type = suffixOf<T>();
  row("v_cmp_f" + type, [](T, T) { return false; });
  row("v_cmp_t" + type + (isFloat<T> ? " v_cmp_tru" + type : ""),
      [](T, T) { return true; });
}

template <typename... Types>
static void addVector(const AluOpcodeBuilder &row) {
  auto add = [&]<typename T>(T) {
    addConstant<T>(row);
    if constexpr (isFloat<T>) {
      addFloat<T>(row, "v_cmp_");
      addClassTest<T>(row);
    } else {
      addInteger<T>(row, "v_cmp_", "ne");
    }
  };
  (add(Types()), ...);
}

void addCompareOpcodes(OpcodeTable &table) {
  AluOpcodeBuilder scalar(table, Opcode::Family::Scalar);
  addInteger<i32>(scalar, "s_cmp_", "lg");
  addInteger<u32>(scalar, "s_cmp_", "lg");
  addInteger<i32, i16>(scalar, "s_cmpk_", "lg");
  addInteger<u32, u16>(scalar, "s_cmpk_", "lg");
  scalar("s_cmp_eq_u64", [](u64 a, u64 b) { return a == b; });
  scalar("s_cmp_lg_u64", [](u64 a, u64 b) { return a != b; });
  addFloat<Half>(scalar, "s_cmp_");
  addFloat<float>(scalar, "s_cmp_");

  AluOpcodeBuilder vector(table, Opcode::Family::Vector);
  addVector<i16, u16, i32, u32, i64, u64, Half, float, double>(vector);
}

} // namespace lanefuzz::gcn
