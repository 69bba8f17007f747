// The command `doctor`.

#include "ir/Context.h"
#include "ir/OpTable.h"
#include "lowering/Ptxas.h"
#include "oracle/Oracle.h"
#include "oracle/SelfTest.h"
#include "tools/Devices.h"
#include "tools/Toolchains.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static void listOperations(ArrayRef<const Target *> targets) {
  outs() << "\nOperations:\n";
  for (const OpRow &row : opTable()) {
    outs() << formatv("  {0,-48}", row.name());
    if (all_of(targets, [&](const Target *each) { return row.runsOn(*each); }))
      outs() << " all";
    else
      for (const Target *target : targets)
        if (row.runsOn(*target))
          outs() << " " << target->name;
    outs() << "\n";
  }
}

/// Targets in a row that have the same to report share their lines.
static void listDevices(device::DevicePool &devices,
                        ArrayRef<const Target *> targets) {
  outs() << "\nDevices:\n";
  auto linesOf = [&](const Target *target) {
    return describeSurvey(devices.survey(*target));
  };
  while (!targets.empty()) {
    Strings lines = linesOf(targets.front());
    outs() << "  ";
    for (ListSeparator comma;
         !targets.empty() && linesOf(targets.front()) == lines;)
      outs() << comma << targets.consume_front()->name;
    outs() << "\n";
    for (const std::string &line : lines)
      outs() << "    " << line << "\n";
  }
}

static Error listProbes(Toolchain &toolchain, const Target &target,
                        const Options &options) {
  for (Selector selector : selectorsFor(options.flags, target)) {
    outs().flush();
    Expected<Probe> result = probe(toolchain, target, selector);
    if (!result)
      return result.takeError();
    const std::set<std::string> &lacking = result->repertoire.lacking;
    if (!lacking.empty())
      outs() << formatv("    lacks {0} forms{1}{2}\n", lacking.size(),
                        selector == Selector::Global ? " with GlobalISel" : "",
                        options.listOperations ? ": " + join(lacking, ", ")
                                               : "");
    for (const auto &[form, reason] : result->crashes)
      outs() << formatv("    crashes on {0}: {1}\n", form, reason);
  }
  return Error::success();
}

CommandResult runDoctor(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto toolchain = openToolchain(options, /*quiet=*/true);
  if (!toolchain)
    return toolchain.takeError();
  outs() << "Toolchain: " << (*toolchain)->describe();
  if (std::optional<std::string> revision = (*toolchain)->revision())
    outs() << ", revision " << *revision;
  outs() << "\nptxas: "
         << findPtxas().value_or(
                "not on the PATH, so nothing assembles the PTX")
         << "\n\nTargets:\n";

  Oracle oracle(**toolchain);
  ExitStatus status = ExitNothingFound;
  std::vector<const Target *> targets = options.flags.targetsOrAll();
  for (const Target *target : targets) {
    outs() << formatv("  {0,-12} {1,3} lanes  ", target->name,
                      target->waveSize);
    if (Error error = (*toolchain)->checkTarget(*target)) {
      outs() << "missing: " << toString(std::move(error)) << "\n";
      status = options.flags.targets.empty() ? status : ExitCannotCheck;
      continue;
    }
    auto programs = selfTestCases(*context, *target, options.flags);
    if (!programs)
      return programs.takeError();
    auto outcomes = oracle.judge(*programs);
    if (!outcomes)
      return outcomes.takeError();
    // An older toolchain lacks some of what the self-test uses.
    auto rank = [](const Outcome &each) {
      return std::pair(!wasChecked(each.verdict), each.verdict);
    };
    const Outcome &outcome = *std::ranges::min_element(*outcomes, {}, rank);
    if (outcome.verdict == Verdict::Agree) {
      outs() << "works, on the emulator\n";
    } else {
      outs() << formatv("BROKEN: {0}: {1}\n", verdictName(outcome.verdict),
                        outcome.reason);
      status = ExitCannotCheck;
    }
    if (Error error = listProbes(**toolchain, *target, options))
      return error;
  }
  if (auto devices = openDevices(options, /*quiet=*/true))
    listDevices(*devices, targets);
  if (options.listOperations)
    listOperations(targets);
  return status;
}

} // namespace lanefuzz
