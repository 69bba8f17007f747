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
  explicit Replay(const Options &options) : options(options) {}

  void load(const std::string &path);
  Error run(Oracle &oracle, const Toolchain &toolchain);
  CommandResult finish() const;

private:
  void add(const std::string &file, LoadedCase source,
           const Expectation &expectation);
  void record(StringRef file, const CheckResult &checked,
              std::optional<Verdict> recorded);

  const Options &options;
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::vector<LoadedCase> cases;
  /// The file and the expectation of each case.
  std::vector<std::pair<std::string, Expectation>> origins;
  std::vector<Replayed> results;
  bool badInput = false;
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

/// A bad file does not keep the others from running.
void Replay::load(const std::string &path) {
  auto succeeded = [&](Error error) {
    if (!error)
      return true;
    report(std::move(error));
    badInput = true;
    return false;
  };
  Strings files;
  succeeded(listCorpus(path).moveInto(files));
  for (const std::string &file : files)
    if (CorpusFile loaded;
        succeeded(loadCorpusFile(file, *context).moveInto(loaded)))
      for (auto [source, expectation] :
           zip_equal(loaded.cases, loaded.expectations))
        add(file, std::move(source), expectation);
}

void Replay::record(StringRef file, const CheckResult &checked,
                    std::optional<Verdict> recorded) {
  Verdict expected = recorded.value_or(Verdict::Agree);
  const Outcome &outcome = checked.outcome();
  Status status = statusOf(outcome.verdict, recorded, options.strict);
  std::string message =
      formatv("{0}: {1}", statusName(status), verdictName(outcome.verdict));
  if (outcome.verdict != expected)
    message += formatv(", where {0} was expected", verdictName(expected));
  if (!outcome.reason.empty())
    message += ": " + outcome.reason;
  std::string name =
      formatv("@{0} on {1}", checked.source->name(), checked.target->name);
  results.push_back({file.str(), name, status, message});

  if (options.json) {
    json::Object object = toJSON(file, checked);
    object["expected"] = verdictName(expected);
    object["status"] = statusName(status);
    outs() << json::Value(std::move(object)) << "\n";
  } else if (status == Status::New) {
    printText(file, checked);
    outs() << formatv("  new: {0} was expected\n", verdictName(expected));
  } else if (status == Status::Fixed || status == Status::Skipped) {
    outs() << formatv("{0}: {1}: {2}\n", file, name, message);
  }
  outs().flush();
}

Error Replay::run(Oracle &oracle, const Toolchain &toolchain) {
  return checkAll(cases, oracle, [&](const CheckResult &checked) {
    const auto &[file, expectation] = origins[checked.source - cases.data()];
    record(file, checked, expectation.recordedFor(toolchain));
    return Error::success();
  });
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
    outs() << join(counts, ", ") << "\n";
  if (options.junit)
    if (Error error = writeFile(*options.junit, toJUnit(results)))
      return error;
  if (badInput)
    return ExitCannotCheck;
  return Standing{count(Status::New) > 0,
                  count(Status::Skipped) < results.size()}
      .status();
}

CommandResult runReplay(const Options &options) {
  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  Replay replay(options);
  for (const std::string &path : options.files)
    replay.load(path);
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  Oracle oracle(**toolchain, devices.get());
  if (Error error = replay.run(oracle, **toolchain))
    return error;
  return replay.finish();
}

} // namespace lanefuzz
