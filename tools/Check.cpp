// The commands `check` and `reduce`, which judge a user's cases in every
// configuration that is left open.

#include "ir/Context.h"
#include "ir/Load.h"
#include "oracle/LaneGrid.h"
#include "support/Error.h"
#include "tools/Devices.h"
#include "tools/Toolchains.h"
#include "triage/FindingStore.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// One function on one target.
struct Checked {
  const LoadedCase *source;
  const Target *target;
  std::vector<Config> configs;
  std::vector<Outcome> outcomes;

  /// The plainest configuration among those with the gravest verdict.
  size_t gravest() const {
    return std::ranges::min_element(outcomes, {}, &Outcome::verdict) -
           outcomes.begin();
  }
  const Outcome &outcome() const { return outcomes[gravest()]; }
  const Config &config() const { return configs[gravest()]; }

  /// What ran any configuration that has the gravest verdict.
  Strings ranOn() const {
    Strings names;
    for (const Outcome &each : outcomes)
      for (const std::string &name : each.ranOn)
        if (each.verdict == outcome().verdict && !is_contained(names, name))
          names.push_back(name);
    return names;
  }

  std::map<std::string, std::string> declinedBy() const {
    std::map<std::string, std::string> reasons = outcome().declinedBy;
    for (const std::string &name : ranOn())
      reasons.erase(name);
    return reasons;
  }
};

/// Works out the exit status.
struct Standing {
  void note(Verdict verdict, bool strict) {
    found |= isFinding(verdict, strict);
    checked |= wasChecked(verdict);
  }

  CommandResult status() const {
    if (!checked)
      return makeError("nothing could be checked");
    return found ? ExitFinding : ExitNothingFound;
  }

  bool found = false, checked = false;
};

} // namespace

/// Judges the functions a few at a time, so that they share their compilations
/// and yet results appear as they come.
static Error checkAll(ArrayRef<LoadedCase> cases, Oracle &oracle,
                      function_ref<Error(const Checked &)> onChecked) {
  for (; !cases.empty();
       cases = cases.drop_front(cases.take_front(16).size())) {
    std::vector<Checked> all;
    std::vector<Case> programs;
    for (const LoadedCase &source : cases.take_front(16))
      for (const Target *target : source.config.targetsOrAll()) {
        all.push_back({&source, target, source.config.expand(*target)});
        for (const Config &config : all.back().configs)
          programs.push_back(source.in(config));
      }
    Expected<std::vector<Outcome>> outcomes = oracle.judge(programs);
    if (!outcomes)
      return outcomes.takeError();
    auto next = outcomes->begin();
    for (Checked &checked : all) {
      while (checked.outcomes.size() < checked.configs.size())
        checked.outcomes.push_back(std::move(*next++));
      if (Error error = onChecked(checked))
        return error;
    }
  }
  return Error::success();
}

static std::map<Verdict, unsigned> countVerdicts(const Checked &checked) {
  std::map<Verdict, unsigned> counts;
  for (const Outcome &outcome : checked.outcomes)
    ++counts[outcome.verdict];
  return counts;
}

static void printJson(StringRef file, const Checked &checked) {
  const Outcome &outcome = checked.outcome();
  json::Object counts;
  for (auto [verdict, count] : countVerdicts(checked))
    counts[verdictName(verdict)] = count;
  json::Object object{{"file", json::fixUTF8(file)},
                      {"function", json::fixUTF8(checked.source->name())},
                      {"target", StringRef(checked.target->name)},
                      {"verdict", verdictName(outcome.verdict)},
                      {"reason", json::fixUTF8(outcome.reason)},
                      {"config", checked.config()},
                      {"configurations", std::move(counts)},
                      {"unverified_rules", json::Array(outcome.rules)}};
  object["stand_in"] = outcome.stoodIn;
  object["ran_on"] = checked.ranOn();
  object["confirmed_on"] = outcome.confirmedOn;
  object["device"] = outcome.device;
  object["unsupported_on"] = toObject(checked.declinedBy());
  if (const std::optional<Mismatch> &mismatch = outcome.mismatch) {
    SetVector<size_t> threads;
    for (size_t index : seq(mismatch->actual.size()))
      if (mismatch->isWrong(index))
        threads.insert(index / mismatch->port.elements());
    object["mismatch"] = json::Object{{"output", mismatch->port.name()},
                                      {"input_set", outcome.inputSet},
                                      {"threads", json::Array(threads)}};
  }
  outs() << json::Value(std::move(object)) << "\n";
}

static void printText(StringRef file, const Checked &checked) {
  const Outcome &outcome = checked.outcome();
  outs() << formatv("{0}: @{1} on {2}: ", file, checked.source->name(),
                    checked.target->name);
  WithColor(outs(),
            isFinding(outcome.verdict)          ? raw_ostream::RED
            : outcome.verdict == Verdict::Agree ? raw_ostream::GREEN
                                                : raw_ostream::YELLOW,
            /*Bold=*/true)
      << verdictName(outcome.verdict);
  outs() << (outcome.reason.empty() ? "" : ": ") << outcome.reason;
  if (Strings names = checked.ranOn(); !names.empty())
    outs() << " [ran on " << join(names, "; ") << "]";
  if (outcome.stoodIn)
    outs() << " [with a stand-in for gpu.ballot]";
  outs() << "\n";
  for (const auto &[device, reason] : checked.declinedBy())
    outs() << formatv("  unsupported on {0}: {1}\n", device, reason);
  if (!outcome.confirmedOn.empty())
    outs() << "  confirmed on " << join(outcome.confirmedOn, "; ") << "\n";

  std::map<Verdict, unsigned> counts = countVerdicts(checked);
  if (counts.size() > 1) {
    outs() << "  configurations: ";
    interleaveComma(counts, outs(), [](const auto &entry) {
      outs() << entry.second << " " << verdictName(entry.first);
    });
    outs() << "\n";
  }
  if (outcome.verdict >= Verdict::Agree)
    return;
  outs() << "  with " << checked.config().describe();
  if (outcome.inputSet)
    outs() << formatv(", seed {0}, input set {1}", checked.config().seed,
                      *outcome.inputSet);
  outs() << "\n";
  if (!outcome.rules.empty())
    outs() << "  unverified hardware rules in this run: "
           << join(outcome.rules, ", ") << "\n";
  if (outcome.mismatch)
    printMismatch(outs(), *outcome.mismatch, checked.target->waveSize);
}

CommandResult runCheck(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  Oracle oracle(**toolchain, devices.get());
  Standing standing;
  bool badFile = false;
  for (const std::string &file : options.files) {
    auto cases = loadFile(file, options.flags, *context);
    if (!cases) {
      report(cases.takeError());
      badFile = true;
      continue;
    }
    if (Error error = checkAll(*cases, oracle, [&](const Checked &checked) {
          (options.json ? printJson : printText)(file, checked);
          outs().flush();
          standing.note(checked.outcome().verdict, options.strict);
          return Error::success();
        }))
      return error;
  }
  return badFile ? ExitCannotCheck : standing.status();
}

static Error saveFinding(const Checked &checked, const Options &options,
                         Oracle &oracle, FindingStore &store) {
  Expected<Finding> finding =
      triage({checked.source->in(checked.config()), checked.outcome()}, oracle,
             options.flags);
  if (!finding)
    return finding.takeError();
  if (Error error = store.add(*finding).takeError())
    return error;
  outs() << formatv("reduced to {0} operation{1}, in {2}\n{3}",
                    finding->operations, finding->operations == 1 ? "" : "s",
                    store.folderOf(*finding), finding->caseText);
  return Error::success();
}

CommandResult runReduce(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  const std::string &file = options.files.front();
  auto cases = loadFile(file, options.flags, *context);
  if (!cases)
    return cases.takeError();
  Expected<FindingStore> store = FindingStore::open(options.out);
  if (!store)
    return store.takeError();

  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  std::unique_ptr<device::DevicePool> devices = openDevices(options);
  Oracle oracle(**toolchain, devices.get());
  Standing standing;
  if (Error error = checkAll(*cases, oracle, [&](const Checked &checked) {
        printText(file, checked);
        outs().flush();
        standing.note(checked.outcome().verdict, options.strict);
        return checked.outcome().verdict < Verdict::Agree
                   ? saveFinding(checked, options, oracle, *store)
                   : Error::success();
      }))
    return error;
  return standing.status();
}

} // namespace lanefuzz
