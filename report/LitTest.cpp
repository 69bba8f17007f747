// CHECK lines go into a test only once FileCheck has been seen to reject the
// faulty output with them, and to accept the right one.

#include "report/LitTest.h"

#include "lowering/backends/Descriptor.h"
#include "report/ReproScript.h"
#include "report/ShellCommands.h"
#include "support/Error.h"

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

std::optional<bool> fileCheckAccepts(const Strings &directives,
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

class LitTestWriter {
public:
  explicit LitTestWriter(StepOutputs &outputs)
      : outputs(outputs), first(outputs.startOf(outputs.blamedStep())),
        last(outputs.blamedStep().writes), pipeline(outputs.pipeline()),
        prefix(first == kinds::kernels ? "// " : "; ") {}

  Expected<LitTest> write(const FaultLocation *fault);

private:
  std::string labelAt(IrKind kind) const;
  bool chooseChecks(const FaultLocation &fault);
  std::string runLine(ArrayRef<ShellCommand> steps, bool checked) const;
  std::string runLines();
  std::string testFolder() const;

  StepOutputs &outputs;
  /// The test's input is of kind `first`, and it checks the output of kind
  /// `last`.
  IrKind first, last;
  Pipeline pipeline;
  StringRef prefix;
  Strings checks;
};

} // namespace

std::string LitTestWriter::labelAt(IrKind kind) const {
  Listing empty("", outputs.stepFor(kind).language);
  return "CHECK-LABEL: " + empty.labelOf(outputs.kernel());
}

/// An -opt-bisect-limit selects other passes in the next version of LLVM, so it
/// is the last resort. For MLIR it is better to leave out the later passes.
bool LitTestWriter::chooseChecks(const FaultLocation &fault) {
  std::vector<Pipeline> pipelines = {outputs.pipeline()};
  if (outputs.blame->bracket && fault.goodOutput)
    pipelines.insert(first == kinds::kernels ? pipelines.begin()
                                             : pipelines.end(),
                     outputs.blame->bracket->bad);
  for (const Pipeline &each : pipelines) {
    std::optional<StringRef> faulty =
        expectedToOptional(outputs.output(fault.kind, each));
    for (Strings directives : fault.checks) {
      directives.insert(directives.begin(), labelAt(fault.kind));
      if (!faulty || fileCheckAccepts({directives.front()}, *faulty) != true ||
          fileCheckAccepts(directives, *faulty) != false ||
          (fault.goodOutput &&
           fileCheckAccepts(directives, *fault.goodOutput) != true))
        continue;
      pipeline = each;
      checks = std::move(directives);
      last = fault.kind;
      return true;
    }
  }
  return false;
}

std::string LitTestWriter::runLine(ArrayRef<ShellCommand> steps,
                                   bool checked) const {
  Strings commands;
  for (const ShellCommand &step : steps)
    commands.push_back(join(split(step.asFilter(), '%'), "%%"));
  commands.front() += first == kinds::kernels ? " %s" : " < %s";
  if (checked)
    commands.push_back("FileCheck %s");
  else if (!steps.back().output.empty())
    commands.back() += " -o /dev/null";
  std::string start = (prefix + "RUN: ").str();
  return start +
         join(commands, steps.size() > 1 ? " \\\n" + start + "  | " : " | ") +
         "\n";
}

std::string LitTestWriter::runLines() {
  std::vector<ShellCommand> all = commandsOf(outputs, pipeline), steps;
  copy_if(all, std::back_inserter(steps), [&](const ShellCommand &step) {
    return step.stepsDone > outputs.stepsTo(first) &&
           step.stepsDone <= outputs.stepsTo(last);
  });
  bool isText = outputs.stepFor(last).language != Language::Binary;
  if (!isText)
    checks.clear();
  std::string text = runLine(steps, isText);

  const ShellCommand &check = all.back();
  if (last != kinds::assembly || !check.output.empty())
    return text;
  if (steps.back().output != check.input)
    steps.pop_back();
  steps.push_back(check);
  return text + runLine(steps, /*checked=*/false);
}

std::string litComment(StringRef text, StringRef prefix) {
  static const Regex keyword("((RUN|CHECK|COM|XFAIL|REQUIRES|UNSUPPORTED|"
                             "DEFINE|RETRIES)[-{}A-Z0-9_]*|END)([:.])");
  std::string plain = text.str();
  while (keyword.match(plain))
    plain = keyword.sub("\\1 \\3", plain);
  return paragraph(plain, prefix);
}

std::string LitTestWriter::testFolder() const {
  const BackendDescriptor &backend = descriptorOf(outputs.target());
  if (first == kinds::optimized)
    return formatv("llvm/test/CodeGen/{0}", backend.codegenTests);
  if (first == kinds::translated)
    return formatv("llvm/test/Transforms, in a folder for {0}",
                   backend.codegenTests);
  if (outputs.blame->kind == Blame::Kind::Conversion)
    return formatv("mlir/test/Conversion/{0}", backend.conversionTests);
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

std::string litConfig(StringRef test, const Toolchain &toolchain) {
  return fillIn(configTemplate,
                {{"TEST", test.str()},
                 {"FOUND_WITH", pythonString(toolFolderOf(toolchain))},
                 {"FILECHECK", pythonString(LANEFUZZ_LLVM_TOOLS)}});
}

Expected<LitTest> LitTestWriter::write(const FaultLocation *fault) {
  std::string note;
  bool statesFault = true;
  if (outputs.outcome.compileFailure) {
    last = outputs.lastStep().writes;
    checks = {labelAt(last)};
    note = outputs.outcome.verdict == Verdict::Hang
               ? "This test hangs until the bug is fixed."
               : "This test passes once no tool fails.";
  } else if (fault && chooseChecks(*fault)) {
    note = formatv("The checks are about {0}. They test only for this bug, and "
                   "do not show that the whole output is correct.",
                   fault->lines.front().mnemonic);
  } else {
    statesFault = false;
    last = outputs.blamedStep().writes;
    checks = {labelAt(last)};
    note =
        "FIXME: The fault cannot be stated as a CHECK line, since lanefuzz "
        "could not tell which lines a correct output must have or lack. Once "
        "`lanefuzz check case.mlir --toolchain PREFIX` reports `agree`, "
        "generate the checks from that build's output and enable this test.";
  }
  for (const Strings &arguments :
       {pipeline.mlirArgs, pipeline.optArgs, pipeline.llcArgs})
    if (StringRef(join(arguments, "")).find_first_of("\r\n") != StringRef::npos)
      return makeError("a RUN line cannot hold an argument with a line break");
  Expected<StringRef> input = outputs.output(first, pipeline);
  if (!input)
    return input.takeError();

  std::string text = runLines();
  if (!statesFault)
    text += (prefix + "UNSUPPORTED: true\n").str();
  text += "\n" + litComment(outputs.summary(), prefix) + prefix.rtrim().str() +
          "\n" +
          litComment(note + " This test belongs under " + testFolder() + ".",
                     prefix) +
          "\n";
  for (const std::string &check : checks)
    text += (prefix + check + "\n").str();
  text += "\n" + withoutPreamble(*input);

  std::string name = first == kinds::kernels ? "test.mlir" : "test.ll";
  return LitTest{name, text, statesFault};
}

Expected<LitTest> writeLitTest(StepOutputs &outputs,
                               const FaultLocation *fault) {
  if (!outputs.blame)
    return makeError("no tool is blamed");
  return LitTestWriter(outputs).write(fault);
}

} // namespace lanefuzz
