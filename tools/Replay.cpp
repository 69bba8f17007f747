// The command `replay`.

#include "ir/Context.h"
#include "support/Files.h"
#include "tools/Devices.h"
#include "tools/JUnit.h"
#include "tools/Toolchains.h"
#include "tools/Verdicts.h"
#include "triage/Corpus.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

namespace {

class Replay {
public:
  Replay(const Options &options, Toolchain &toolchain)
      : options(options), toolchain(toolchain) {}

  void load(const std::string &path);
  Error run(Oracle &oracle);
  CommandResult finish() const;

private:
  void add(const std::string &file, LoadedCase source,
           const Expectation &expectation);
  Expected<std::optional<std::string>>
  findLostCoverage(const CheckResult &checked, std::optional<Verdict> recorded);
  Expected<Verdict> verdictOfLinked(const CheckResult &checked, size_t index);
  Error record(StringRef file, const CheckResult &checked,
               std::optional<Verdict> recorded);

  const Options &options;
  Toolchain &toolchain;
  std::unique_ptr<Toolchain> linked = createLinkedToolchain();
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::vector<LoadedCase> cases;
  /// The file and the expectation of each case.
  std::vector<std::pair<std::string, Expectation>> origins;
  std::vector<std::tuple<std::string, LoadedKernel, Expectation>> kernels;
  std::vector<Replayed> results;
  bool badInput = false;
  size_t lostCoverage = 0;
};

} // namespace

/// An expectation holds for the configuration that the case records. So flags
/// only narrow what is left open, and --target only selects.
void Replay::add(const std::string &file, LoadedCase source,
                 const Expectation &expectation) {
  std::vector<const Target *> targets = source.config.targetsOrAll();
  erase_if(targets, [&](const Target *target) {
    return !is_contained(options.flags.targetsOrAll(), target);
  });
  if (targets.empty())
    return;
  source.config = source.config.orElse(options.flags);
  source.config.targets = targets;
  cases.push_back(std::move(source));
  origins.emplace_back(file, expectation);
}

void Replay::load(const std::string &path) {
  Strings files;
  succeeded(listCorpus(path).moveInto(files), badInput);
  for (const std::string &file : files) {
    CorpusFile loaded;
    if (!succeeded(loadCorpusFile(file, *context, &toolchain, options.flags)
                       .moveInto(loaded),
                   badInput))
      continue;
    for (auto [source, expectation] :
         zip_equal(loaded.cases, loaded.expectations))
      add(file, std::move(source), expectation);
    for (auto [kernel, expectation] :
         zip_equal(loaded.kernels, loaded.kernelExpectations))
      kernels.emplace_back(file, std::move(kernel), expectation);
  }
}

/// The verdict of the linked toolchain, without the user's arguments.
Expected<Verdict> Replay::verdictOfLinked(const CheckResult &checked,
                                          size_t index) {
  auto strip = [](Pipeline &pipeline) {
    pipeline.mlirArgs = pipeline.optArgs = pipeline.llcArgs = {};
  };
  if (checked.kernel) {
    if (!checked.kernel->unsupported.empty())
      return Verdict::Unsupported;
    KernelPipeline how = checked.kernel->pipelines[index];
    strip(how.pipeline);
    auto there = KernelOracle(checked.kernel->program, *linked).judgeOne(how);
    return there ? Expected<Verdict>(there->verdict) : there.takeError();
  }
  Case program = checked.source->in(checked.configs[index]);
  strip(program.config.pipeline);
  auto there = Oracle(*linked).judge(program);
  return there ? Expected<Verdict>(there->front().verdict) : there.takeError();
}

/// A case has lost coverage if the corpus says that this version checks it, and
/// it does not. Where the corpus is silent, the linked toolchain decides.
Expected<std::optional<std::string>>
Replay::findLostCoverage(const CheckResult &checked,
                         std::optional<Verdict> recorded) {
  const Outcome &outcome = checked.outcome();
  if (recorded && !wasChecked(*recorded))
    return std::nullopt;
  if (recorded && !wasChecked(outcome.verdict))
    return outcome.reason;
  if (!toolchain.isAsNewAsLinked() ||
      (!toolchain.toolFolder() && !options.flags.hasUserArguments()))
    return std::nullopt;

  for (auto [index, config, each] :
       enumerate(checked.configs, checked.outcomes)) {
    // GlobalISel is incomplete by design, so it counts only on its own.
    if (wasChecked(each.verdict) ||
        (config.pipeline.selector == Selector::Global &&
         wasChecked(outcome.verdict)))
      continue;
    Expected<Verdict> there = verdictOfLinked(checked, index);
    if (!there)
      return there.takeError();
    if (wasChecked(*there))
      return formatv("{0} with {1}: {2}", verdictName(each.verdict),
                     checked.describe(index), each.reason)
          .str();
  }
  return std::nullopt;
}

Error Replay::record(StringRef file, const CheckResult &checked,
                     std::optional<Verdict> recorded) {
  Verdict expected = recorded.value_or(Verdict::Agree);
  const Outcome &outcome = checked.outcome();
  Status status = statusOf(outcome.verdict, recorded, options.strict);
  std::optional<std::string> lost;
  // A build without the target, such as clang for SPIR-V, has lost nothing.
  if (errorToBool(toolchain.checkTarget(*checked.target)))
    status = Status::Skipped;
  else if (Error error = findLostCoverage(checked, recorded).moveInto(lost))
    return error;
  lostCoverage += lost.has_value();
  if (lost && expected == Verdict::Agree)
    status = Status::New;
  std::string message =
      formatv("{0}: {1}", statusName(status), verdictName(outcome.verdict));
  if (outcome.verdict != expected)
    message += formatv(", where {0} was expected", verdictName(expected));
  if (!outcome.reason.empty())
    message += ": " + outcome.reason;
  if (lost)
    message += *lost == outcome.reason ? " (lost coverage)"
                                       : " (lost coverage: " + *lost + ")";
  std::string name =
      formatv("@{0} on {1}", checked.name(), checked.target->name);
  results.push_back({file.str(), name, status, message});

  if (options.json) {
    json::Object object = toJSON(file, checked);
    object["expected"] = verdictName(expected);
    object["status"] = statusName(status);
    object["lost_coverage"] =
        lost ? json::Value(json::fixUTF8(*lost)) : nullptr;
    outs() << json::Value(std::move(object)) << "\n";
  } else if (status == Status::New) {
    printText(file, checked);
    if (lost)
      outs() << "  lost coverage: " << *lost << "\n";
    outs() << formatv("  new: {0} was expected\n", verdictName(expected));
  } else if (status == Status::Fixed || status == Status::Skipped || lost) {
    outs() << formatv("{0}: {1}: {2}\n", file, name, message);
  }
  outs().flush();
  return Error::success();
}

Error Replay::run(Oracle &oracle) {
  auto onChecked = [&](const CheckResult &checked) -> Error {
    const auto &[file, expectation] = origins[checked.source - cases.data()];
    if (expectation.fillsBatch)
      return Error::success();
    return record(file, checked, expectation.recordedFor(toolchain));
  };
  // A saved batch must be compiled with nothing else.
  auto batchOf = [&](const LoadedCase &source) {
    StringRef file = origins[&source - cases.data()].first;
    return file.ends_with("batch.mlir") ? file : "";
  };
  for (ArrayRef rest(cases); !rest.empty();) {
    ArrayRef<LoadedCase> part = rest.take_while([&](const LoadedCase &source) {
      return batchOf(source) == batchOf(rest.front());
    });
    if (Error error = checkAll(part, oracle, onChecked))
      return error;
    rest = rest.drop_front(part.size());
  }
  for (const auto &[file, kernel, expectation] : kernels) {
    Expected<CheckResult> checked = checkKernel(kernel, toolchain);
    if (!checked)
      return checked.takeError();
    if (Error error =
            record(file, *checked, expectation.recordedFor(toolchain)))
      return error;
  }
  return Error::success();
}

CommandResult Replay::finish() const {
  auto count = [&](Status status) {
    return size_t(std::ranges::count(results, status, &Replayed::status));
  };
  Strings counts;
  for (Status status : {Status::Pass, Status::Known, Status::Fixed, Status::New,
                        Status::Skipped})
    counts.push_back(formatv("{0} {1}", count(status), statusName(status)));
  if (!options.json)
    outs() << join(counts, ", ")
           << (lostCoverage ? formatv("; {0} lost coverage", lostCoverage).str()
                            : "")
           << "\n";
  if (options.junit)
    if (Error error = writeFile(*options.junit, toJUnit(results)))
      return error;
  if (badInput)
    return ExitCannotCheck;
  if (count(Status::Skipped) == results.size())
    return nothingChecked();
  return count(Status::New) ? ExitFinding : ExitNothingFound;
}

CommandResult runReplay(const Options &options) {
  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  Replay replay(options, **toolchain);
  for (const std::string &path : options.files)
    replay.load(path);
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  Oracle oracle(**toolchain, devices.get());
  if (Error error = replay.run(oracle))
    return error;
  return replay.finish();
}

} // namespace lanefuzz
