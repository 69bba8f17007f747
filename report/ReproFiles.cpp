// Gathers the files of a finding. One that cannot be made is left out, with the
// reason in `finding.json`.

#include "report/ReproFiles.h"

#include "lowering/backends/Descriptor.h"
#include "oracle/Compare.h"
#include "report/Explanation.h"
#include "report/FullOutputTest.h"
#include "report/HostProgram.h"
#include "report/LitTest.h"
#include "report/Report.h"
#include "report/ReproScript.h"
#include "report/ShellCommands.h"
#include "support/Files.h"

#include "llvm/IR/PrintPasses.h"

using namespace llvm;

namespace lanefuzz {

/// Null if there is no code to run.
static std::unique_ptr<Executor> loadCode(StepOutputs &outputs) {
  std::unique_ptr<Executor> emulator;
  if (outputs.outcome.compileFailure)
    return emulator;
  if (auto binary = expectedToOptional(outputs.output(kinds::binary)))
    consumeError(createEmulator(outputs.target(), *binary).moveInto(emulator));
  return emulator;
}

/// Printing LLVM IR forgets the order of each value's uses, and a pass can
/// depend on that.
static std::string noteIfNotReproduced(const StepOutputs &outputs,
                                       Executor *emulator) {
  if (!emulator || outputs.outcome.device)
    return "";
  CpuTimes unused;
  if (runAndCompare(outputs.program, outputs.kernel(), *emulator, unused)
          .verdict == outputs.outcome.verdict)
    return "";
  return "\n" +
         paragraph("The failure disappears once the IR is printed and parsed "
                   "again, so the files of this finding do not show it. "
                   "Run `lanefuzz check case.mlir` to reproduce it.");
}

/// The code of an AMDGPU kernel ends before its descriptor.
static StringRef codeOf(StringRef output) {
  return output.split("\t.section\t.rodata").first;
}

/// The blamed tool's output, just before and just after the pass joins in.
static std::optional<std::string> diffOfBlamedPass(StepOutputs &outputs) {
  if (!outputs.blame || !outputs.blame->bracket ||
      outputs.blame->kind == Blame::Kind::Selector ||
      outputs.blame->kind == Blame::Kind::Tool)
    return std::nullopt;
  auto [bad, good] = *outputs.blame->bracket;
  IrKind kind = outputs.blamedStep().writes;
  auto before = expectedToOptional(outputs.output(kind, good)),
       after = expectedToOptional(outputs.output(kind, bad));
  if (!before || !after || before == after)
    return std::nullopt;
  return doSystemDiff(codeOf(*before), codeOf(*after), "-%l\n", "+%l\n",
                      " %l\n");
}

/// A test of the whole output takes the place of one with few or no checks.
static Error addMinimalIr(Finding &finding, StepOutputs &outputs,
                          ArrayRef<std::unique_ptr<Toolchain>> others,
                          std::map<std::string, std::string> &leftOut) {
  std::optional<MinimalIr> ir;
  if (Error error = minimalIrOf(outputs).moveInto(ir))
    return error;
  if (!ir)
    return Error::success();
  finding.files["minimal.ll"] = ir->text;
  finding.evidence["minimal_command"] =
      json::fixUTF8(commandOf(*ir, outputs.toolchain) + " < minimal.ll");
  if (outputs.outcome.compileFailure)
    return Error::success();
  Expected<std::string> test = writeFullOutputTest(
      *ir, *outputs.blame, outputs.summary(), outputs.toolchain, others);
  if (!test) {
    leftOut["test of the whole output"] = toString(test.takeError());
    return Error::success();
  }
  if (const json::Object *narrow = finding.evidence.getObject("lit_test");
      narrow && narrow->getBoolean("states_fault") == true)
    finding.files["narrow-test.ll"] = finding.files["test.ll"];
  finding.files["test.ll"] = *test;
  finding.files["lit.cfg.py"] = litConfig("test.ll", outputs.toolchain);
  finding.evidence["lit_test"] =
      json::Object{{"file", "test.ll"}, {"states_fault", true}};
  return Error::success();
}

Error addReproFiles(Finding &finding, const Failure &failure,
                    const std::optional<Blame> &blame, Toolchain &toolchain,
                    ArrayRef<std::unique_ptr<Toolchain>> others) {
  StepOutputs outputs(failure, blame, toolchain);
  std::map<std::string, std::string> leftOut;
  auto add = [&](const std::string &name, auto contents) {
    if (contents)
      finding.files[name] = *contents;
    else
      leftOut[name] = json::fixUTF8(toString(contents.takeError()));
  };
  add(outputs.fileOf(kinds::kernels), outputs.output(kinds::kernels));
  for (const CompileStep *step : outputs.steps())
    if (step->language != Language::Mlir && step->language != Language::Binary)
      add(step->file.str(), outputs.output(step->writes));

  std::unique_ptr<Executor> emulator = loadCode(outputs);
  std::optional<LaneTrace> trace;
  if (failure.outcome.mismatch) {
    trace = traceLanes(outputs.program, failure.outcome, outputs.kernel(),
                       emulator.get());
    finding.evidence["lanes"] = describeWave(outputs, *trace);
  }
  const LaneTrace *lanes = trace ? &*trace : nullptr;
  std::optional<FaultLocation> found = locateFault(outputs, lanes);
  const FaultLocation *fault = found ? &*found : nullptr;
  finding.evidence["explanation"] =
      explain(outputs, lanes, fault) +
      noteIfNotReproduced(outputs, emulator.get());

  json::Array commands;
  for (const ShellCommand &command : commandsOf(outputs, outputs.pipeline()))
    commands.push_back(json::fixUTF8(command.onFiles()));
  finding.evidence["commands"] = std::move(commands);
  finding.files["repro.sh"] = writeScript(outputs, fault);

  if (Expected<LitTest> test = writeLitTest(outputs, fault)) {
    finding.files[test->name] = test->text;
    finding.files["lit.cfg.py"] = litConfig(test->name, toolchain);
    finding.evidence["lit_test"] =
        json::Object{{"file", test->name}, {"states_fault", test->statesFault}};
  } else {
    leftOut["lit test"] = json::fixUTF8(toString(test.takeError()));
  }
  if (Error error = addMinimalIr(finding, outputs, others, leftOut))
    return error;
  if (std::optional<std::string> diff = diffOfBlamedPass(outputs))
    finding.files["pass.diff"] = *diff;
  if (std::optional<std::string> name = hostProgramName(outputs))
    add(*name, writeHostProgram(outputs));

  finding.evidence["not_exported"] = toObject(leftOut);
  finding.files["report.md"] = writeReport(outputs, finding);
  return Error::success();
}

} // namespace lanefuzz
