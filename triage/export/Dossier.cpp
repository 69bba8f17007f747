// Gathers the files of a finding. One that cannot be made is left out, with the
// reason in `finding.json`.

#include "triage/export/Dossier.h"

#include "oracle/Compare.h"
#include "oracle/Emulators.h"
#include "support/Files.h"
#include "triage/export/Explanation.h"
#include "triage/export/HostProgram.h"
#include "triage/export/LitTest.h"
#include "triage/export/Report.h"
#include "triage/export/Script.h"
#include "triage/export/Steps.h"

using namespace llvm;

namespace lanefuzz {

/// Null if there is no code to run.
static std::unique_ptr<Executor> loadCode(Exhibit &exhibit) {
  std::unique_ptr<Executor> emulator;
  if (exhibit.outcome.compileFailure)
    return emulator;
  if (auto binary = expectedToOptional(exhibit.output(Stage::Binary)))
    consumeError(createEmulator(exhibit.target(), *binary).moveInto(emulator));
  return emulator;
}

/// Printing LLVM IR forgets the order of each value's uses, and a pass can
/// depend on that.
static std::string caveatOn(const Exhibit &exhibit, Executor *emulator) {
  if (!emulator || exhibit.outcome.device)
    return "";
  CpuTimes unused;
  if (runAndCompare(exhibit.program, exhibit.kernel(), *emulator, unused)
          .verdict == exhibit.outcome.verdict)
    return "";
  return "\n" + paragraph("The files of this finding were made from printed "
                          "IR, and their code does not go wrong in this way. "
                          "`lanefuzz check case.mlir` shows the failure.");
}

Error addDossier(Finding &finding, const Failure &failure,
                 const std::optional<Blame> &blame, Toolchain &toolchain) {
  Exhibit exhibit(failure, blame, toolchain);
  std::map<std::string, std::string> leftOut;
  auto add = [&](const std::string &name, auto contents) {
    if (contents)
      finding.files[name] = *contents;
    else
      leftOut[name] = json::fixUTF8(toString(contents.takeError()));
  };
  for (Stage stage :
       {Stage::Kernels, Stage::Translated, Stage::Optimized, Stage::Assembly})
    if (exhibit.target().backend() != spirvBackend ||
        languageOf(stage, spirvBackend) != Language::LlvmIr)
      add(exhibit.fileOf(stage), exhibit.output(stage));

  std::unique_ptr<Executor> emulator = loadCode(exhibit);
  std::optional<LaneTrace> trace;
  if (failure.outcome.mismatch) {
    trace = traceLanes(exhibit.program, failure.outcome, exhibit.kernel(),
                       emulator.get());
    finding.evidence["lanes"] = describeWave(exhibit, *trace);
  }
  const LaneTrace *lanes = trace ? &*trace : nullptr;
  std::optional<Suspect> found = findSuspect(exhibit, lanes);
  const Suspect *suspect = found ? &*found : nullptr;
  finding.evidence["explanation"] =
      explain(exhibit, lanes, suspect) + caveatOn(exhibit, emulator.get());

  json::Array commands;
  for (const ToolStep &step : stepsOf(exhibit, exhibit.pipeline()))
    commands.push_back(json::fixUTF8(step.asCommand()));
  finding.evidence["commands"] = std::move(commands);
  finding.files["repro.sh"] = writeScript(exhibit, suspect);

  if (Expected<LitTest> test = writeLitTest(exhibit, suspect)) {
    finding.files[test->name] = test->text;
    finding.files["lit.cfg.py"] = test->config;
    finding.evidence["lit_test"] =
        json::Object{{"file", test->name}, {"states_fault", test->statesFault}};
  } else {
    leftOut["lit test"] = json::fixUTF8(toString(test.takeError()));
  }
  if (std::optional<std::string> name = hostProgramName(exhibit))
    add(*name, writeHostProgram(exhibit));

  finding.evidence["not_exported"] = toObject(leftOut);
  finding.files["report.md"] = writeReport(exhibit, finding);
  return Error::success();
}

} // namespace lanefuzz
