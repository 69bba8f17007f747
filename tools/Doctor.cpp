// The command `doctor`.

#include "ir/Context.h"
#include "ir/Load.h"
#include "ir/OpTable.h"
#include "oracle/Oracle.h"
#include "tools/Commands.h"

using namespace llvm;

namespace lanefuzz {

/// Goes through every stage, and has lanes talk to each other.
static constexpr StringLiteral probe = R"mlir(
func.func @probe(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %width = arith.constant 4 : i32
  %moved, %valid = gpu.shuffle xor %x, %one, %width : i32
  return %moved : i32
}
)mlir";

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

CommandResult runDoctor(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::unique_ptr<Toolchain> toolchain = createLinkedToolchain();
  outs() << "Toolchain: MLIR and LLVM " << toolchain->version() << ", linked";
  if (std::optional<std::string> revision = toolchain->revision())
    outs() << ", revision " << *revision;
  outs() << "\n\nTargets:\n";

  auto cases = loadCases({probe, "probe"}, options.flags, *context);
  if (!cases)
    return cases.takeError();
  Oracle oracle(*toolchain);
  ExitStatus status = ExitNothingFound;
  std::vector<const Target *> targets = options.flags.targetsOrAll();
  for (const Target *target : targets) {
    Config config = options.flags.plainest(*target);
    config.threads = 4;
    auto outcomes = oracle.judge(cases->front().in(config));
    if (!outcomes)
      return outcomes.takeError();
    const Outcome &outcome = outcomes->front();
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
  if (options.listOperations)
    listOperations(targets);
  return status;
}

} // namespace lanefuzz
