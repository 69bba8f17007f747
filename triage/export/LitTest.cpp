// CHECK lines go into a test only once FileCheck has been seen to reject the
// faulty output with them, and to accept the right one.

#include "triage/export/LitTest.h"

#include "support/Error.h"
#include "triage/export/Script.h"
#include "triage/export/Steps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/FileCheck/FileCheck.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace lanefuzz {

static constexpr StringLiteral configTemplate =
    R"py("""Lets `lit @TEST@` run outside LLVM's tree, with the tools in $LLVM_BIN."""

import atexit
import os
import shutil
import tempfile

import lit.formats

config.name = "finding"
config.test_format = lit.formats.ShTest()
config.suffixes = [os.path.splitext("@TEST@")[1]]
config.test_source_root = os.path.dirname(os.path.abspath(__file__))
config.excludes = set(os.listdir(config.test_source_root)) - {"@TEST@"}
config.test_exec_root = tempfile.mkdtemp()
atexit.register(shutil.rmtree, config.test_exec_root, ignore_errors=True)

found_with = @FOUND_WITH@
tools = os.path.abspath(os.environ.get("LLVM_BIN") or found_with)
config.environment["PATH"] = os.pathsep.join([tools, os.environ["PATH"], @FILECHECK@])
)py";

/// Nothing if the directives are malformed.
static std::optional<bool> fileCheckAccepts(const Strings &directives,
                                            StringRef output) {
  FileCheck checker({});
  SourceMgr sources;
  sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  auto add = [&](StringRef text) {
    SmallString<0> plain;
    StringRef canonical =
        checker.CanonicalizeFile(*MemoryBuffer::getMemBufferCopy(text), plain);
    return sources
        .getMemoryBuffer(sources.AddNewSourceBuffer(
            MemoryBuffer::getMemBufferCopy(canonical), SMLoc()))
        ->getBuffer();
  };
  if (checker.readCheckFile(sources, add(join(directives, "\n") + "\n")))
    return std::nullopt;
  return checker.checkInput(sources, add(output));
}

namespace {

class TestWriter {
public:
  explicit TestWriter(Exhibit &exhibit)
      : exhibit(exhibit), first(exhibit.inputOf(exhibit.blamedStage())),
        last(exhibit.blamedStage()), pipeline(exhibit.pipeline()),
        prefix(first == Stage::Kernels ? "// " : "; ") {}

  Expected<LitTest> write(const Suspect *suspect);

private:
  std::string labelAt(Stage stage) const;
  bool chooseChecks(const Suspect &suspect);
  std::string runLine(ArrayRef<ToolStep> steps, bool checked) const;
  std::string runLines();
  std::string comment(StringRef text) const;
  std::string home() const;

  Exhibit &exhibit;
  /// The test holds the one, and checks the other.
  Stage first, last;
  Pipeline pipeline;
  StringRef prefix;
  Strings checks;
};

} // namespace

std::string TestWriter::labelAt(Stage stage) const {
  Listing empty("", languageOf(stage, exhibit.target().backend()));
  return "CHECK-LABEL: " + empty.labelOf(exhibit.kernel());
}

/// A limit on LLVM's passes means something else in the next version, so it is
/// the last resort. For MLIR it is better to leave out the later passes.
bool TestWriter::chooseChecks(const Suspect &suspect) {
  std::vector<Pipeline> pipelines = {exhibit.pipeline()};
  if (exhibit.blame->bracket && suspect.rightOutput)
    pipelines.insert(first == Stage::Kernels ? pipelines.begin()
                                             : pipelines.end(),
                     exhibit.blame->bracket->bad);
  for (const Pipeline &each : pipelines) {
    std::optional<StringRef> faulty =
        expectedToOptional(exhibit.output(suspect.stage, each));
    for (Strings directives : suspect.checks) {
      directives.insert(directives.begin(), labelAt(suspect.stage));
      if (!faulty || fileCheckAccepts({directives.front()}, *faulty) != true ||
          fileCheckAccepts(directives, *faulty) != false ||
          (suspect.rightOutput &&
           fileCheckAccepts(directives, *suspect.rightOutput) != true))
        continue;
      pipeline = each;
      checks = std::move(directives);
      last = suspect.stage;
      return true;
    }
  }
  return false;
}

std::string TestWriter::runLine(ArrayRef<ToolStep> steps, bool checked) const {
  Strings commands;
  for (const ToolStep &step : steps)
    commands.push_back(join(split(step.asFilter(), '%'), "%%"));
  commands.front() += first == Stage::Kernels ? " %s" : " < %s";
  if (checked)
    commands.push_back("FileCheck %s");
  else if (!steps.back().output.empty())
    commands.back() += " -o /dev/null";
  std::string start = (prefix + "RUN: ").str();
  return start +
         join(commands, steps.size() > 1 ? " \\\n" + start + "  | " : " | ") +
         "\n";
}

std::string TestWriter::runLines() {
  std::vector<ToolStep> all = stepsOf(exhibit, pipeline), steps;
  copy_if(all, std::back_inserter(steps), [&](const ToolStep &step) {
    return step.stage > first && step.stage <= last;
  });
  // The serializer's output is no text.
  bool isText = steps.back().output != "kernel.spv";
  if (!isText)
    checks.clear();
  std::string text = runLine(steps, isText);

  const ToolStep &check = all.back();
  if (last != Stage::Assembly || !check.output.empty())
    return text;
  if (steps.back().output != check.input)
    steps.pop_back();
  steps.push_back(check);
  return text + runLine(steps, /*checked=*/false);
}

/// lit and FileCheck would obey a keyword in a tool's message.
std::string TestWriter::comment(StringRef text) const {
  static const Regex keyword("((RUN|CHECK|COM|XFAIL|REQUIRES|UNSUPPORTED|"
                             "DEFINE|RETRIES)[-{}A-Z0-9_]*|END)([:.])");
  std::string plain = text.str();
  while (keyword.match(plain))
    plain = keyword.sub("\\1 \\3", plain);
  return paragraph(plain, prefix);
}

std::string TestWriter::home() const {
  constexpr const char *backends[] = {"AMDGPU", "NVPTX", "SPIRV"},
                       *dialects[] = {"ROCDL", "NVVM", "SPIRV"};
  int backend = exhibit.target().backend().number;
  if (first == Stage::Optimized)
    return formatv("llvm/test/CodeGen/{0}", backends[backend]);
  if (first == Stage::Translated)
    return formatv("llvm/test/Transforms, in a folder for {0}",
                   backends[backend]);
  if (exhibit.blame->kind == Blame::Kind::Conversion)
    return formatv("mlir/test/Conversion/GPUTo{0}", dialects[backend]);
  return "mlir/test";
}

static std::string withoutPreamble(StringRef input) {
  while (input.starts_with("; ModuleID") ||
         input.starts_with("source_filename"))
    input = input.split('\n').second;
  return input.ltrim().str();
}

static std::string pythonString(StringRef text) {
  return formatv("{0}", json::Value(json::fixUTF8(text)));
}

Expected<LitTest> TestWriter::write(const Suspect *suspect) {
  std::string note;
  bool statesFault = true;
  if (exhibit.outcome.compileFailure) {
    last = exhibit.lastStage();
    checks = {labelAt(last)};
    note = exhibit.outcome.verdict == Verdict::Hang
               ? "This test hangs until that is fixed."
               : "This test passes once no tool fails.";
  } else if (suspect && chooseChecks(*suspect)) {
    note = formatv("The checks are about {0}. They show that this fault is "
                   "gone, and not that the whole output is right.",
                   suspect->lines.front().mnemonic);
  } else {
    statesFault = false;
    last = exhibit.blamedStage();
    checks = {labelAt(last)};
    note = "FIXME: The fault cannot be stated as a CHECK line, since the "
           "evidence does not say which lines a right output must have or "
           "lack. Once `lanefuzz check case.mlir --toolchain PREFIX` agrees, "
           "generate the checks from that build's output and enable this test.";
  }
  for (const Strings &arguments :
       {pipeline.mlirArgs, pipeline.optArgs, pipeline.llcArgs})
    if (StringRef(join(arguments, "")).find_first_of("\r\n") != StringRef::npos)
      return makeError("a RUN line cannot hold an argument with a line break");
  Expected<StringRef> input = exhibit.output(first, pipeline);
  if (!input)
    return input.takeError();

  std::string text = runLines();
  if (!statesFault)
    text += (prefix + "UNSUPPORTED: true\n").str();
  text += "\n" + comment(exhibit.summary()) + prefix.rtrim().str() + "\n" +
          comment(note + " It belongs under " + home() + ".") + "\n";
  for (const std::string &check : checks)
    text += (prefix + check + "\n").str();
  text += "\n" + withoutPreamble(*input);

  std::string name = first == Stage::Kernels ? "test.mlir" : "test.ll";
  return LitTest{
      name, text, statesFault,
      fillIn(configTemplate,
             {{"TEST", name},
              {"FOUND_WITH", pythonString(toolFolderOf(exhibit.toolchain))},
              {"FILECHECK", pythonString(LANEFUZZ_LLVM_TOOLS)}})};
}

Expected<LitTest> writeLitTest(Exhibit &exhibit, const Suspect *suspect) {
  if (!exhibit.blame)
    return makeError("no tool is blamed");
  return TestWriter(exhibit).write(suspect);
}

} // namespace lanefuzz
