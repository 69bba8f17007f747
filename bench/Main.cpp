// lanefuzz-bench: the measurements of bench/run that need lanefuzz's libraries.
// Each prints one JSON object.

#include "bench/FaultInjector.h"
#include "bench/InProcessCampaign.h"
#include "support/ExitStatus.h"

#include "llvm/ADT/StringExtras.h"

using namespace lanefuzz;
using namespace lanefuzz::bench;
using namespace llvm;

static constexpr StringLiteral usage = R"(usage:
  lanefuzz-bench faults SETTING SECONDS
      The CPU time until each fault shows, if that is within SECONDS.
  lanefuzz-bench features SETTING SECONDS
      The features that have been reached after each CPU second.
  lanefuzz-bench scale SETTING PROGRAMS SCALE
      The CPU time by stage, for programs of SCALE times the usual length.
SETTING is: TARGET blind|guided SEED EMPTY-FOLDER
)";

static json::Value measureFaults(const BenchSettings &settings, double limit) {
  json::Object faults;
  for (const Fault &fault : allFaults())
    if (fault.target == StringRef(settings.target->name))
      faults[fault.name] = nullptr;
  InProcessCampaign campaign(settings);
  FaultInjector injector(*settings.target);
  while (injector.countUndetected() && campaign.seconds < limit)
    for (auto [fault, verdict] : injector.tryFaults(campaign.runBatch()))
      faults[fault->name] = json::Object{{"seconds", campaign.seconds},
                                         {"programs", campaign.tally.programs},
                                         {"verdict", verdictName(verdict)}};
  return json::Object{{"faults", std::move(faults)},
                      {"tally", toJSON(campaign.tally)}};
}

static json::Value measureFeatures(BenchSettings settings, size_t seconds) {
  settings.traces = true;
  InProcessCampaign campaign(settings);
  std::vector<size_t> features;
  while (features.size() < seconds) {
    size_t before = campaign.countFeatures();
    std::ignore = campaign.runBatch();
    features.resize(std::min(size_t(campaign.seconds), seconds), before);
  }
  return json::Object{{"features", features},
                      {"tally", toJSON(campaign.tally)}};
}

static json::Value measureScale(const BenchSettings &settings,
                                uint64_t programs) {
  InProcessCampaign campaign(settings);
  uint64_t operations = 0;
  while (campaign.tally.programs < programs)
    for (const Case &program : campaign.runBatch())
      operations += program.countOperations();
  return json::Object{{"operations", operations},
                      {"seconds", campaign.seconds},
                      {"tally", toJSON(campaign.tally)}};
}

/// Nothing if the arguments are not as `usage` has them.
static std::optional<json::Value> measure(ArrayRef<StringRef> words) {
  BenchSettings settings = {};
  unsigned amount = 0;
  if (words.size() < 6 || !findTarget(words[1]) ||
      (words[2] != "blind" && words[2] != "guided") ||
      !to_integer(words[3], settings.seed, 10) ||
      !to_integer(words[5], amount, 10))
    return std::nullopt;
  settings.target = findTarget(words[1]);
  settings.guided = words[2] == "guided";
  settings.folder = words[4];
  if (words[0] == "faults" && words.size() == 6)
    return measureFaults(settings, amount);
  if (words[0] == "features" && words.size() == 6)
    return measureFeatures(settings, amount);
  if (words[0] == "scale" && words.size() == 7 &&
      to_integer(words[6], settings.scale, 10))
    return measureScale(settings, amount);
  return std::nullopt;
}

int main(int argc, char **argv) {
  std::optional<json::Value> result =
      measure(SmallVector<StringRef>(argv + 1, argv + argc));
  if (!result) {
    errs() << usage;
    return ExitCannotCheck;
  }
  outs() << *result << "\n";
}
