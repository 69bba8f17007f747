// The command `sweep`.

#include "gen/Sweep.h"
#include "campaign/InvalidForms.h"
#include "ir/Context.h"
#include "tools/Fuzz.h"
#include "tools/Toolchains.h"

using namespace llvm;

namespace lanefuzz {

static void printCoverage(const Target &target, const Sweep &sweep) {
  constexpr const char *line = "  {0,-48} {1,7} {2,5}  {3}{4}\n";
  outs() << target.name << "\n"
         << formatv(line, "OPERATION", "FORMS", "TYPES", "TRIED WITH", "");
  for (const Sweep::Entry &entry : sweep.entries())
    outs() << formatv(
        line, entry.row->name(), entry.forms.size(), entry.types,
        entry.withLanesOff ? "all lanes active, and with some inactive"
                           : "all lanes active",
        entry.byHalves
            ? " (all values of each half of the immediate, not all pairs)"
            : "");
}

/// Returns whether any form crashes the toolchain.
static bool printInvalidForms(ArrayRef<InvalidForm> invalidForms) {
  constexpr StringLiteral labels[] = {"declined", "accepted", "CRASH"};
  if (!invalidForms.empty())
    outs() << "  Invalid arguments, which the compiler may reject:\n";
  for (const InvalidForm &tried : invalidForms)
    outs() << formatv("    {0,-9} {1}{2}{3}\n", labels[int(tried.kind)],
                      tried.form, tried.reason.empty() ? "" : ": ",
                      tried.reason);
  return is_contained(map_range(invalidForms, std::mem_fn(&InvalidForm::kind)),
                      InvalidForm::Kind::Crash);
}

CommandResult runSweep(const Options &given) {
  Expected<UnderTest> tested = openUnderTest(given);
  if (!tested)
    return tested.takeError();
  Toolchain &toolchain = tested->toolchain();
  Options options = given;
  options.flags.selector = options.flags.selector.value_or(Selector::Dag);
  Expected<ProbedTargets> probed = probeTargets(toolchain, options.flags);
  if (!probed)
    return probed.takeError();
  options.flags = probed->flags;

  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::map<const Target *, Sweep> sweeps;
  ExitStatus ofInvalidForms = ExitNothingFound;
  for (const Target *target : options.flags.targets) {
    Config config = options.flags.simplest(*target);
    const SupportedOps &supported = probed->supportedOps()(config.pipeline);
    printCoverage(
        *target,
        sweeps.try_emplace(target, *context, config, supported).first->second);
    auto invalidForms = tryInvalidForms(toolchain, config);
    if (!invalidForms)
      return invalidForms.takeError();
    if (printInvalidForms(*invalidForms))
      ofInvalidForms = ExitFinding;
    outs() << "\n";
  }
  outs().flush();

  CommandResult status = runPrograms(
      options,
      ProgramSource{
          "sweep",
          [&](mlir::MLIRContext &into, const Target &target, uint64_t number) {
            return sweeps.at(&target).makeCase(into, number);
          },
          [&](const Target &target) { return sweeps.at(&target).size(); }},
      tested->known, *probed);
  if (!status)
    return status;
  return std::max(*status, ofInvalidForms);
}

} // namespace lanefuzz
