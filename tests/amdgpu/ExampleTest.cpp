// Runs the worked examples of instructions, and checks that every row of the
// instruction tables has one. examples/README.md describes their format.

#include "tests/amdgpu/Bench.h"

#include "exec/amdgpu/Syntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>

#include <map>
#include <numeric>

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

struct Example {
  std::string target, program, inputs, outputs;
};

using Examples = std::vector<Example>;

/// Such as v[0:1]=5, or v0@14=1,2,3 for lanes 14 to 16.
struct Assignment {
  explicit Assignment(StringRef text) {
    std::tie(name, values) = text.split('=');
    std::tie(name, firstLane) = name.split('@');
  }

  Operand operand() const {
    return name == "scc" ? Operand{Operand::Kind::Scc}
                         : cantFail(parseOperand(name, {}));
  }

  /// The lanes that it names, with their values.
  std::map<unsigned, uint64_t> lanes(unsigned waveSize) const {
    auto hex = [](StringRef text) {
      return std::stoull(text.str(), nullptr, 16);
    };
    std::map<unsigned, uint64_t> result;
    if (firstLane.empty()) {
      for (unsigned lane = 0; lane < waveSize; ++lane)
        result[lane] = hex(values) + (values.ends_with("+lane") ? lane : 0);
      return result;
    }
    unsigned lane = std::stoi(firstLane.str());
    for (StringRef value : split(values, ','))
      result[lane++] = hex(value);
    return result;
  }

  StringRef name, firstLane, values;
};

} // namespace

static Examples readExamples(StringRef name) {
  auto file = MemoryBuffer::getFile(LANEFUZZ_EXAMPLES "/" + name + ".txt");
  EXPECT_TRUE(file) << "cannot read the examples " << name.str();
  Examples examples;
  StringRef targets, given;
  for (StringRef line : split(file ? (*file)->getBuffer() : "", '\n')) {
    if (line.consume_front("on ")) {
      targets = line;
    } else if (line.consume_front("given")) {
      given = line;
    } else if (!line.empty() && !line.starts_with("#")) {
      auto [setUp, outputs] = line.split(" => ");
      auto [program, inputs] = setUp.split(" with ");
      for (StringRef target : split(targets, ' '))
        examples.push_back({target.str(), join(split(program, "; "), "\n"),
                            (given + " " + inputs).str(), outputs.str()});
    }
  }
  return examples;
}

/// Tries each predicate on operands that are less, equal, greater and, for
/// floats, unordered.
static Examples comparisons() {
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
  const std::vector<StringRef> singles = {"c0000000", "bf800000", "0",
                                          "7fc00000"};
  const std::vector<StringRef> halves = {"c000", "bc00", "0", "7e00"};
  add("gfx942", "v_cmp_{0}_f32 vcc, v0, -1.0", floats, singles);
  add("gfx942", "v_cmp_{0}_f16 vcc, v0, -1.0", floats, halves);
  add("gfx1201", "s_cmp_{0}_f32 s0, s2", floats, singles);
  add("gfx1201", "s_cmp_{0}_f16 s0, s2", floats, halves);
  return examples;
}

/// Tries each format of load and store in each address space.
static Examples accesses() {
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

static Examples allExamples() {
  Examples examples = comparisons();
  append_range(examples, accesses());
  for (const char *name : {"scalar", "vector", "float", "operands", "dpp",
                           "lanes", "memory", "control"})
    append_range(examples, readExamples(name));
  return examples;
}

static SmallVector<Assignment> parseAssignments(StringRef text) {
  SmallVector<StringRef> words;
  SplitString(text, words);
  return SmallVector<Assignment>(words.begin(), words.end());
}

/// Removes the assignments that name unverified rules, and returns the rules.
static UnverifiedRules takeRules(SmallVector<Assignment> &assignments,
                                 StringRef name) {
  UnverifiedRules rules;
  for (const Assignment &assignment : assignments)
    if (assignment.name == name)
      rules.insert(assignment.values.str());
  erase_if(assignments,
           [&](const Assignment &one) { return one.name == name; });
  return rules;
}

static void assign(Wave &wave, const Assignment &input) {
  for (auto [lane, value] : input.lanes(wave.size)) {
    Lanes values{};
    values.at(lane) = value;
    wave.writeLanes(input.operand(), values, LaneMask(1) << lane);
    wave.writeScalar(input.operand(), value);
  }
}

static void expectAssigned(Wave &wave, const Assignment &output) {
  Lanes actual = wave.readLanes(output.operand());
  for (auto [lane, value] : output.lanes(wave.size))
    ASSERT_EQ(utohexstr(actual.at(lane)), utohexstr(value))
        << output.name.str() << " in lane " << lane;
}

static std::string describeEnding(const Wave &wave) {
  static constexpr const char *names[] = {"finished", "fault", "hang",
                                          "unsupported"};
  if (!wave.ending)
    return "";
  return names[int(wave.ending->status)] +
         (wave.ending->reason.empty() ? "" : ": " + wave.ending->reason);
}

static void check(const Example &example) {
  SCOPED_TRACE(example.target + ": " + example.program + " with " +
               example.inputs);
  auto [state, ending] = StringRef(example.outputs).split("ends ");
  SmallVector<Assignment> inputs = parseAssignments(example.inputs);
  SmallVector<Assignment> outputs = parseAssignments(state);
  ASSERT_FALSE(outputs.empty() && ending.empty());

  Target target = targetNamed(example.target);
  Bench bench(target, takeRules(inputs, "other"));
  Wave &wave = bench.wave;
  std::array<uint8_t, 128> buffer;
  std::iota(buffer.begin(), buffer.end(), 0x80);
  std::string address = utohexstr(bench.memory.map(buffer, true));
  assign(wave, Assignment("s[8:9]=" + address));
  assign(wave, Assignment("v[8:9]=" + address));
  wave.allocateScratch(32);
  for (unsigned lane = 0; lane < wave.size; ++lane)
    std::copy_n(buffer.begin(), 32, wave.scratchOf(lane).begin());
  for (const Assignment &input : inputs)
    assign(wave, input);

  bench.run(assemble(target, example.program));
  ASSERT_EQ(describeEnding(wave), ending.str());
  EXPECT_EQ(bench.readings.namesUsed(), takeRules(outputs, "uses"));
  for (const Assignment &output : outputs)
    expectAssigned(wave, output);
}

TEST(Examples, GiveTheWorkedResults) {
  for (const Example &example : allExamples())
    check(example);
}

TEST(Examples, CoverEveryRow) {
  std::set<const Opcode *> covered;
  for (const Example &example : allExamples()) {
    Target target = targetNamed(example.target);
    Decoder decoder(target);
    std::vector<uint8_t> code = assemble(target, example.program);
    for (ArrayRef<uint8_t> left = code; !left.empty();) {
      Instruction instruction = decoder.decode(left);
      if (instruction.unsupported.empty() && instruction.illegal.empty())
        covered.insert(instruction.operations.front().opcode);
      left = left.drop_front(instruction.size);
    }
  }
  for (const Opcode &opcode : allOpcodes())
    EXPECT_TRUE(covered.contains(&opcode)) << opcode.names << " has no example";
}

TEST(Examples, CoverBothReadingsOfEveryRule) {
  std::set<std::pair<std::string, bool>> covered;
  for (const Example &example : allExamples()) {
    SmallVector<Assignment> inputs = parseAssignments(example.inputs);
    SmallVector<Assignment> outputs = parseAssignments(example.outputs);
    UnverifiedRules other = takeRules(inputs, "other");
    for (const std::string &rule : takeRules(outputs, "uses"))
      covered.emplace(rule, other.contains(rule));
  }
  EXPECT_EQ(covered.size(), 2 * std::size(ruleNames));
}

} // namespace lanefuzz::gcn
