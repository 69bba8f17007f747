// The commands `bundle` and `import`, which stand on either side of a run of
// lanefuzz-runner on another machine.

#include "campaign/Bundler.h"
#include "campaign/ResultImporter.h"
#include "ir/Context.h"
#include "report/ReproFiles.h"
#include "support/Error.h"
#include "tools/Devices.h"
#include "tools/StatusFile.h"
#include "tools/SummaryTables.h"
#include "tools/Toolchains.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

static Error fill(Bundler &bundler, Toolchain &toolchain,
                  const Options &options) {
  if (options.files.empty()) {
    Expected<ProbedTargets> probed = probeTargets(toolchain, options.flags);
    if (!probed)
      return probed.takeError();
    return bundler.addGenerated(probed->flags, options.programs.value_or(1000),
                                probed->supportedOps());
  }
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::vector<LoadedCase> all;
  for (const std::string &file : options.files) {
    if (sys::fs::equivalent(file, options.out))
      return makeError("the bundle would overwrite '{0}'", file);
    auto cases = loadFile(file, options.flags, *context);
    if (!cases)
      return cases.takeError();
    std::ranges::move(*cases, std::back_inserter(all));
  }
  return bundler.addCases(all);
}

CommandResult runBundle(const Options &options) {
  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  Bundler bundler(options.out, **toolchain, options.inputSets);
  if (Error error = fill(bundler, **toolchain, options))
    return error;
  const Packer &counts = bundler.counts();
  printReasons(counts.leftOut, "left out");
  if (Error error = bundler.finish())
    return error;

  uint64_t size = 0;
  if (std::error_code code = sys::fs::file_size(options.out, size))
    return createFileError(options.out, code);
  outs() << formatv("{0}: {1:N} programs in {2:N} bytes; {3:N} of them fail on "
                    "the emulator\n",
                    options.out, counts.packed, size, counts.failing);
  return ExitNothingFound;
}

CommandResult runImport(const Options &options) {
  Expected<FindingStore> store = FindingStore::open(options.out);
  if (!store)
    return store.takeError();
  Expected<UnderTest> tested = openUnderTest(options);
  if (!tested)
    return tested.takeError();
  Toolchain &toolchain = tested->toolchain();
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  Oracle oracle(toolchain, devices.get());
  TriageOptions triage = {.reduces = !options.noTriage,
                          .addReport = addReproFiles,
                          .known = &tested->known,
                          .others = tested->others()};
  Triager triager(oracle, toolchain, triage);
  if (Error error = store->update([&](Finding &finding, StringRef folder) {
        return triager.recognizeSaved(finding, folder);
      }))
    return error;
  ResultImporter importer(*store, oracle, toolchain, triage);
  for (const std::string &file : options.files)
    if (Error error = importer.import(file))
      return error;

  printTallies(importer.tallies);
  printFindings(*store);
  if (all_of(make_second_range(importer.tallies), [](const Tally &tally) {
        return tally.count(Verdict::Unsupported) == tally.programs;
      }))
    return nothingChecked();
  return countFindings(*store, options.strict) ? ExitFinding : ExitNothingFound;
}

} // namespace lanefuzz
