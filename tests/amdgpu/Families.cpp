// Makes the examples of each family from a short table of worked results.

#include "tests/amdgpu/Families.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::gcn {

/// Tries each predicate on operands that are less, equal, greater and, for
/// floats, unordered.
Examples comparisons() {
  using Truths = std::vector<std::pair<StringRef, StringRef>>;
  const Truths ordering = {{"lt", "100"},
                           {"eq", "010"},
                           {"le", "110"},
                           {"gt", "001"},
                           {"ge", "011"}};
  const Truths floats = {{"lt", "1000"},  {"eq", "0100"},  {"le", "1100"},
                         {"gt", "0010"},  {"lg", "1010"},  {"ge", "0110"},
                         {"o", "1110"},   {"u", "0001"},   {"nge", "1001"},
                         {"nlg", "0101"}, {"ngt", "1101"}, {"nle", "0011"},
                         {"neq", "1011"}, {"nlt", "0111"}};
  Truths vectorFloats = floats;
  vectorFloats.insert(vectorFloats.end(), {{"f", "0000"}, {"tru", "1111"}});
  Truths scalarIntegers = ordering, vectorIntegers = ordering;
  scalarIntegers.emplace_back("lg", "101");
  vectorIntegers.emplace_back("ne", "101");

  Examples examples;
  // `format` is given the predicate. Each value is compared with the second.
  auto add = [&](const char *target, const char *format, const Truths &truths,
                 std::vector<StringRef> values) {
    for (auto [predicate, outcomes] : truths)
      for (auto [value, outcome] : zip(values, outcomes))
        examples.push_back({target, formatv(format, predicate),
                            formatv("v[0:1]={0} s[0:1]={0} s[2:3]={1} scc={2}",
                                    value, values[1], int(outcome == '0')),
                            format[0] == 's' ? std::string("scc=") + outcome
                            : outcome == '1' ? "vcc=ffffffffffffffff"
                                             : "vcc=0"});
  };
  add("gfx942", "s_cmp_{0}_i32 s0, s2", scalarIntegers,
      {"80000000", "5", "10005"});
  add("gfx942", "s_cmp_{0}_u32 s0, s2", scalarIntegers, {"4", "5", "80000005"});
  add("gfx942", "s_cmpk_{0}_i32 s0, 0xfffe", scalarIntegers,
      {"fffffffd", "fffffffe", "fffe"});
  add("gfx942", "s_cmpk_{0}_u32 s0, 0xfffe", scalarIntegers,
      {"1", "fffe", "fffffffe"});
  add("gfx942", "s_cmp_{0}_u64 s[0:1], s[2:3]", {{"eq", "010"}, {"lg", "101"}},
      {"4", "5", "100000005"});
  add("gfx942", "v_cmp_{0}_i16 vcc, v0, s2", vectorIntegers,
      {"8000", "5", "ffff0006"});
  add("gfx942", "v_cmp_{0}_u16 vcc, v0, s2", vectorIntegers,
      {"10004", "5", "8000"});
  add("gfx942", "v_cmp_{0}_i32 vcc, v0, s2", vectorIntegers,
      {"80000000", "5", "10005"});
  add("gfx942", "v_cmp_{0}_u32 vcc, v0, s2", vectorIntegers,
      {"4", "5", "80000005"});
  add("gfx942", "v_cmp_{0}_i64 vcc, v[0:1], s[2:3]", vectorIntegers,
      {"8000000000000006", "5", "100000005"});
  add("gfx942", "v_cmp_{0}_u64 vcc, v[0:1], s[2:3]", vectorIntegers,
      {"4", "5", "8000000000000005"});
  for (const char *format :
       {"v_cmp_{0}_i16 vcc, v0, s2", "v_cmp_{0}_u16 vcc, v0, s2",
        "v_cmp_{0}_i32 vcc, v0, s2", "v_cmp_{0}_u32 vcc, v0, s2",
        "v_cmp_{0}_i64 vcc, v[0:1], s[2:3]",
        "v_cmp_{0}_u64 vcc, v[0:1], s[2:3]"})
    add("gfx942", format, {{"f", "00"}, {"t", "11"}}, {"4", "5"});
  const std::vector<StringRef> singles = {"c0000000", "bf800000", "0",
                                          "7fc00000"};
  const std::vector<StringRef> halves = {"c000", "bc00", "0", "7e00"};
  add("gfx942", "v_cmp_{0}_f32 vcc, v0, -1.0", vectorFloats, singles);
  add("gfx942", "v_cmp_{0}_f16 vcc, v0, -1.0", vectorFloats, halves);
  add("gfx942", "v_cmp_{0}_f64 vcc, v[0:1], -1.0", vectorFloats,
      {"bff0000000000001", "bff0000000000000", "0", "7ff8000000000000"});
  add("gfx1201", "s_cmp_{0}_f32 s0, s2", floats, singles);
  add("gfx1201", "s_cmp_{0}_f16 s0, s2", floats, halves);
  return examples;
}

/// Tries each format of load and store in each address space.
Examples accesses() {
  // The buffer and scratch start as the bytes 80, 81, 82 and so on.
  const std::pair<const char *, const char *> loads[] = {
      {"u8 v0", "v0=84"},
      {"i8 v0", "v0=ffffff84"},
      {"u16 v0", "v0=8584"},
      {"i16 v0", "v0=ffff8584"},
      {"b32 v0", "v0=87868584 v1=55667788"},
      {"b64 v[0:1]", "v[0:1]=8b8a898887868584 v2=2"},
      {"b96 v[0:2]", "v0=87868584 v2=8f8e8d8c v3=3"},
      {"b128 v[0:3]", "v0=87868584 v3=93929190"},
      {"d16_u8 v0", "v0=11220084"},
      {"d16_i8 v0", "v0=1122ff84"},
      {"d16_b16 v0", "v0=11228584"},
      {"d16_hi_u8 v0", "v0=00843344"},
      {"d16_hi_i8 v0", "v0=ff843344"},
      {"d16_hi_b16 v0", "v0=85843344"}};
  // What a store leaves is loaded into v[4:7].
  const std::tuple<const char *, const char *, const char *> stores[] = {
      {"b8", "v0", "v4=87868544"},
      {"b16", "v0", "v4=87863344"},
      {"b32", "v0", "v[4:5]=8b8a898811223344"},
      {"b64", "v[0:1]", "v[4:5]=5566778811223344 v6=8f8e8d8c"},
      {"b96", "v[0:2]", "v4=11223344 v[6:7]=9392919000000002"},
      {"b128", "v[0:3]", "v4=11223344 v[6:7]=300000002"},
      {"d16_hi_b8", "v0", "v4=87868522"},
      {"d16_hi_b16", "v0", "v4=87861122"}};
  const std::tuple<const char *, const char *, const char *> spaces[] = {
      {"global", "v[8:9]", ", off"},
      {"flat", "v[8:9]", ""},
      {"scratch", "off", ", off"}};
  const char *inputs = "v[0:1]=5566778811223344 v2=2 v3=3";

  Examples examples;
  for (auto [space, address, base] : spaces) {
    auto load = [&, space = space, address = address,
                 base = base](const char *what) {
      return formatv("{0}_load_{1}, {2}{3} offset:4", space, what, address,
                     base)
          .str();
    };
    for (auto [what, outputs] : loads)
      examples.push_back({"gfx1201", load(what), inputs, outputs});
    for (auto [format, data, outputs] : stores)
      examples.push_back(
          {"gfx1201",
           formatv("{0}_store_{1} {2}, {3}{4} offset:4\n{5}", space, format,
                   address, data, base, load("b128 v[4:7]")),
           inputs, outputs});
  }
  return examples;
}

/// The same formats through the buffer resource of scratch, in s[12:15].
Examples bufferAccesses() {
  const std::pair<const char *, const char *> loads[] = {
      {"ubyte v0", "v0=84"},
      {"sbyte v0", "v0=ffffff84"},
      {"ushort v0", "v0=8584"},
      {"sshort v0", "v0=ffff8584"},
      {"dword v0", "v0=87868584 v1=55667788"},
      {"dwordx2 v[0:1]", "v[0:1]=8b8a898887868584 v2=2"},
      {"dwordx3 v[0:2]", "v0=87868584 v2=8f8e8d8c v3=3"},
      {"dwordx4 v[0:3]", "v0=87868584 v3=93929190"},
      {"ubyte_d16 v0", "v0=11220084"},
      {"sbyte_d16 v0", "v0=1122ff84"},
      {"short_d16 v0", "v0=11228584"},
      {"ubyte_d16_hi v0", "v0=00843344"},
      {"sbyte_d16_hi v0", "v0=ff843344"},
      {"short_d16_hi v0", "v0=85843344"}};
  const std::pair<const char *, const char *> stores[] = {
      {"byte v0", "v4=87868544"},
      {"short v0", "v4=87863344"},
      {"dword v0", "v[4:5]=8b8a898811223344"},
      {"dwordx2 v[0:1]", "v[4:5]=5566778811223344 v6=8f8e8d8c"},
      {"dwordx3 v[0:2]", "v4=11223344 v[6:7]=9392919000000002"},
      {"dwordx4 v[0:3]", "v4=11223344 v[6:7]=300000002"},
      {"byte_d16_hi v0", "v4=87868522"},
      {"short_d16_hi v0", "v4=87861122"}};
  auto access = [](const char *direction, const char *what) {
    return formatv("buffer_{0}_{1}, off, s[12:15], 0 offset:4\n", direction,
                   what)
        .str();
  };
  const char *inputs = "v[0:1]=5566778811223344 v2=2 v3=3";

  Examples examples;
  for (auto [what, outputs] : loads)
    examples.push_back({"gfx1030", access("load", what), inputs, outputs});
  for (auto [what, outputs] : stores)
    examples.push_back(
        {"gfx1030", access("store", what) + access("load", "dwordx4 v[4:7]"),
         inputs, outputs});
  return examples;
}

namespace {

/// The letters stand for 1, 2, 3, +0, -0, a quiet NaN and a signaling one that
/// is the same when made quiet.
struct FloatFormat {
  StringRef suffix;
  std::array<const char *, 7> values;

  const char *operator[](char letter) const {
    return values.at(StringRef("123pmqs").find(letter));
  }
};

/// `results` has a letter for each kind of instruction.
struct Extremum {
  const char *format, *sources, *results;
};

} // namespace

Examples minimaAndMaxima() {
  const FloatFormat formats[] = {
      {"_f16", {"3c00", "4000", "4200", "0", "8000", "7e01", "7c01"}},
      {"_f32",
       {"3f800000", "40000000", "40400000", "0", "80000000", "7fc00001",
        "7f800001"}},
      {"_f64",
       {"3ff0000000000000", "4000000000000000", "4008000000000000", "0",
        "8000000000000000", "7ff8000000000001", "7ff0000000000001"}}};
  const struct {
    const char *target, *min, *max, *suffix;
  } kinds[] = {{"gfx1100", "min", "max", ""},
               {"gfx1201", "min", "max", "_num"},
               {"gfx1201", "minimum", "maximum", ""}};
  // The format is given the kind's words for min and max. '-' is no
  // instruction.
  const Extremum extrema[] = {
      {"v_{0}", "21", "111"},     {"v_{1}", "12", "222"},
      {"v_{0}", "pm", "mmm"},     {"v_{1}", "mp", "ppp"},
      {"v_{0}", "q2", "22q"},     {"v_{1}", "2s", "q2q"},
      {"s_{0}", "21", "-11"},     {"s_{1}", "2q", "-2q"},
      {"v_{0}3", "321", "111"},   {"v_{1}3", "1q3", "33q"},
      {"v_{0}{1}", "312", "222"}, {"v_{0}{1}", "123", "333"},
      {"v_{1}{0}", "312", "222"}, {"v_{1}{0}", "231", "111"},
      {"v_med3", "312", "22-"},   {"v_med3", "3q2", "22-"},
      {"v_pk_{0}", "21", "111"},  {"v_pk_{1}", "q2", "22q"}};

  Examples examples;
  for (auto [index, kind] : enumerate(kinds)) {
    for (const FloatFormat &format : formats) {
      for (const Extremum &extremum : extrema) {
        StringRef stem = extremum.format, sources = extremum.sources;
        bool isWide = format.suffix == "_f64",
             isPacked = stem.starts_with("v_pk");
        char result = extremum.results[index], file = stem.front();
        if (result == '-' || (isPacked && format.suffix != "_f16") ||
            (isWide && (file == 's' || sources.size() == 3 || isPacked)))
          continue;
        auto name = [&](unsigned first) {
          return formatv(false, isWide ? "{0}[{1}:{2}]" : "{0}{1}", file, first,
                         first + 1)
              .str();
        };
        Example example{
            kind.target,
            formatv(false, extremum.format, kind.min, kind.max).str() +
                kind.suffix + format.suffix.str() + " " + name(0),
            name(0) + "=0", name(0) + "=" + format[result]};
        for (auto [position, source] : enumerate(sources)) {
          example.program += ", " + name(2 + 2 * position);
          example.inputs += " " + name(2 + 2 * position) + "=" + format[source];
        }
        examples.push_back(example);
      }
    }
  }
  return examples;
}

} // namespace lanefuzz::gcn
