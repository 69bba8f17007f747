// The command `doctor`.

#include "ir/Context.h"
#include "ir/OpTable.h"
#include "oracle/Oracle.h"
#include "oracle/SelfTest.h"
#include "tools/Devices.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static void listOperations(ArrayRef<const Target *> targets) {
  outs() << "\nOperations:\n";
  for (const OpRow &row : opTable()) {
    outs() << formatv("  {0,-34}", row.name());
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

CommandResult runDoctor(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::unique_ptr<Toolchain> toolchain = createLinkedToolchain();
  outs() << "Toolchain: MLIR and LLVM " << toolchain->version() << ", linked";
  if (std::optional<std::string> revision = toolchain->revision())
    outs() << ", revision " << *revision;
  outs() << "\n\nTargets:\n";

  Oracle oracle(*toolchain);
  ExitStatus status = ExitNothingFound;
  std::vector<const Target *> targets = options.flags.targetsOrAll();
  for (const Target *target : targets) {
    auto programs = selfTestCases(*context, *target, options.flags);
    if (!programs)
      return programs.takeError();
    auto outcomes = oracle.judge(*programs);
    if (!outcomes)
      return outcomes.takeError();
    const Outcome &outcome =
        *std::ranges::max_element(*outcomes, {}, [](const Outcome &each) {
          return each.verdict != Verdict::Agree;
        });
    outs() << formatv("  {0,-12} {1,3} lanes  ", target->name,
                      target->waveSize);
    if (outcome.verdict == Verdict::Agree) {
      outs() << "works, on the emulator\n";
    } else {
      outs() << formatv("BROKEN: {0}: {1}\n", verdictName(outcome.verdict),
                        outcome.reason);
      status = ExitCannotCheck;
    }
  }
  if (auto devices = openDevices(options, /*quiet=*/true))
    listDevices(*devices, targets);
  if (options.listOperations)
    listOperations(targets);
  return status;
}

} // namespace lanefuzz
