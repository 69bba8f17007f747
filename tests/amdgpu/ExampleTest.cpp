// Runs the worked examples of instructions, and checks that every row of the
// instruction tables has one. examples/README.md describes their format.

#include "tests/amdgpu/Families.h"
#include "tests/amdgpu/Harness.h"

#include "exec/amdgpu/Syntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <gtest/gtest.h>

#include <map>
#include <numeric>

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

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
  auto file = MemoryBuffer::getFile(name);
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

static Examples allExamples() {
  Examples examples = comparisons();
  for (auto family : {accesses, bufferAccesses, ldsAccessesAndAtomics,
                      minimaAndMaxima, floatFunctions, smallFloatConversions})
    append_range(examples, family());
  std::error_code error;
  for (sys::fs::directory_iterator file(LANEFUZZ_EXAMPLES, error), end;
       !error && file != end; file.increment(error))
    if (sys::path::extension(file->path()) == ".txt")
      append_range(examples, readExamples(file->path()));
  EXPECT_FALSE(error) << error.message();
  return examples;
}

static SmallVector<Assignment> parseAssignments(StringRef text) {
  SmallVector<StringRef> words;
  SplitString(text, words);
  return SmallVector<Assignment>(words.begin(), words.end());
}

/// Removes the assignments to `name`, and returns their values.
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

static std::string describeEnding(const std::optional<LaunchResult> &result) {
  static constexpr const char *names[] = {"finished", "fault", "hang",
                                          "invalid", "unsupported"};
  if (!result)
    return "";
  return names[int(result->status)] +
         (result->reason.empty() ? "" : ": " + result->reason);
}

static void check(const Example &example) {
  SCOPED_TRACE(example.target + ": " + example.program + " with " +
               example.inputs);
  auto [state, termination] = StringRef(example.outputs).split("ends ");
  SmallVector<Assignment> inputs = parseAssignments(example.inputs);
  SmallVector<Assignment> outputs = parseAssignments(state);
  ASSERT_FALSE(outputs.empty() && termination.empty());

  Target target = targetNamed(example.target);
  Harness harness(target, takeRules(inputs, "other"));
  Wave &wave = harness.wave;
  std::array<uint8_t, 128> buffer;
  std::iota(buffer.begin(), buffer.end(), 0x80);
  std::string address =
      utohexstr(harness.state.memory.map("the buffer", buffer, true));
  harness.workgroup.store(common::Space::Shared, 0, buffer,
                          {common::Access::Kind::Store});
  assign(wave, Assignment("s[8:9]=" + address));
  assign(wave, Assignment("v[8:9]=" + address));
  wave.allocateScratch(32);
  for (unsigned lane = 0; lane < wave.size; ++lane)
    std::copy_n(buffer.begin(), 32, wave.scratchOf(lane).begin());
  llvm::copy(scratchResource(wave.size), &wave.sgprs[12]);
  bool checksWaits = !takeRules(inputs, "waits").empty();
  for (const Assignment &input : inputs)
    assign(wave, input);

  harness.run(assemble(target, example.program), checksWaits);
  ASSERT_EQ(describeEnding(harness.finish()), termination.str());
  EXPECT_EQ(harness.assumptions.namesUsed(), takeRules(outputs, "uses"));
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
      if (instruction.canExecute())
        for (const Operation &operation : instruction.operations)
          covered.insert(operation.opcode);
      left = left.drop_front(instruction.size);
    }
  }
  // MatrixTest.cpp has the matrix instructions.
  for (const Opcode &opcode : allOpcodes())
    if (opcode.matrix.kind == MatrixForm::Kind::None)
      EXPECT_TRUE(covered.contains(&opcode))
          << opcode.names << " has no example";
}

TEST(Examples, CoverBothBehavioursOfEveryRule) {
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
