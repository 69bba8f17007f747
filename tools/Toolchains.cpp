// Opens and probes the toolchain under test.

#include "tools/Toolchains.h"

#include "support/Child.h"
#include "support/Error.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

#include <list>

using namespace llvm;

namespace lanefuzz {

Expected<std::unique_ptr<Toolchain>> createToolchain(StringRef name) {
  if (name == "linked")
    return createLinkedToolchain();
  return createExternalToolchain(name);
}

Expected<std::unique_ptr<Toolchain>> openToolchain(const Options &options,
                                                   bool quiet) {
  if (options.toolchains.empty())
    return createLinkedToolchain();
  auto toolchain = createToolchain(options.toolchains.front());
  if (toolchain && !quiet)
    errs() << "lanefuzz: testing " << (*toolchain)->describe() << "\n";
  return toolchain;
}

Expected<std::vector<std::unique_ptr<Toolchain>>>
openToolchains(const Options &options) {
  std::vector<std::unique_ptr<Toolchain>> all;
  if (Error error = openToolchain(options).moveInto(all.emplace_back()))
    return error;
  while (all.size() < options.toolchains.size()) {
    StringRef name = options.toolchains[all.size()];
    if (Error error = createToolchain(name).moveInto(all.emplace_back()))
      return error;
  }
  return all;
}

Expected<UnderTest> openUnderTest(const Options &options) {
  UnderTest tested;
  if (Error error = openToolchains(options).moveInto(tested.toolchains))
    return error;
  if (Error error = KnownBugs::load(options.known, tested.toolchain())
                        .moveInto(tested.known))
    return error;
  return tested;
}

SupportedOpsSource ProbedTargets::supportedOps() const {
  return [this](const Pipeline &pipeline) -> const SupportedOps & {
    return probes.at({pipeline.target, pipeline.selector}).supported;
  };
}

std::map<const Target *, Strings> ProbedTargets::crashingCases() const {
  std::map<const Target *, Strings> cases;
  std::set<std::pair<unsigned, std::string>> seen;
  for (const auto &[key, result] : probes)
    for (const auto &[crash, text] : result.crashingCases)
      if (seen.emplace(key.first->backend().number, crash).second)
        cases[key.first].push_back(text);
  return cases;
}

/// One line for all targets. GlobalISel is incomplete by design.
static void warnOfLostForms(const ProbedTargets &probed) {
  std::set<std::string> lost;
  for (const auto &[key, result] : probed.probes)
    if (key.second == Selector::Dag)
      lost.insert(result.lost.begin(), result.lost.end());
  if (!lost.empty())
    errs() << formatv("lanefuzz: warning: lost coverage: the toolchain "
                      "declines {0} forms that the linked one compiles, such "
                      "as {1}; `lanefuzz doctor` lists them\n",
                      lost.size(), *lost.begin());
}

std::set<Selector> selectorsFor(const PartialConfig &flags,
                                const Target &target) {
  std::set<Selector> selectors;
  for (const Config &config : flags.expand(target))
    selectors.insert(config.pipeline.selector);
  return selectors;
}

/// Says in `lack` why the target is of no use, if so.
static Error probeTarget(Toolchain &toolchain, const Target &target,
                         ProbeEffort effort, ProbedTargets &probed,
                         std::string &lack) {
  lack = toString(toolchain.checkTarget(target));
  std::map<std::string, std::set<std::string>> formsByCrash;
  for (Selector selector : selectorsFor(probed.flags, target)) {
    if (!lack.empty())
      break;
    Probe &result = probed.probes[{&target, selector}];
    if (Error error =
            probe(toolchain, target, selector, effort).moveInto(result))
      return error;
    for (const auto &[form, reason] : result.crashes)
      formsByCrash[reason].insert(form);
    if (result.supported.suffices(target))
      continue;
    lack = formatv("the toolchain supports too few operations to generate "
                   "programs for {0}",
                   target.name);
    // Leaving the target out would hide this.
    if (!result.crashes.empty())
      return makeError("{0}, and fails on {1}: {2}", lack,
                       result.crashes.begin()->first,
                       result.crashes.begin()->second);
  }
  // The faults of a baseline are not under test.
  if (effort == ProbeEffort::Least)
    return Error::success();
  for (const auto &[reason, forms] : formsByCrash)
    errs() << formatv(
        "lanefuzz: warning: for {0} the toolchain crashes on {1}{2}: {3}\n",
        target.name, *forms.begin(),
        forms.size() > 1 ? formatv(" and {0} more", forms.size() - 1).str()
                         : "",
        reason);
  return Error::success();
}

/// A child for each core fills the cache of probes. Whatever goes wrong there
/// shows again when the parent asks.
static void probeOnAllCores(Toolchain &toolchain, const PartialConfig &flags,
                            ProbeEffort effort) {
  std::vector<std::pair<const Target *, Selector>> jobs;
  for (const Target *target : flags.targetsOrAll())
    for (Selector selector : selectorsFor(flags, *target))
      jobs.emplace_back(target, selector);
  std::optional<std::string> folder = toolchain.toolFolder();
  if (!folder || jobs.size() < 4 ||
      (effort == ProbeEffort::Least && toolchain.isAsNewAsLinked()))
    return;
  size_t cores = hardware_concurrency().compute_thread_count();
  std::list<Child> children;
  for (size_t first : seq(std::min(cores, jobs.size())))
    children.emplace_back([&](const Channel &) {
      // The parent's compile servers are not to be shared.
      auto own = expectedToOptional(
          createExternalToolchain(sys::path::parent_path(*folder)));
      for (size_t index = first; own && index < jobs.size(); index += cores)
        if (auto [target, selector] = jobs[index];
            !errorToBool((*own)->checkTarget(*target)) &&
            errorToBool(probe(**own, *target, selector, effort).takeError()))
          break;
    });
  for (Child &child : children)
    child.wait();
}

Expected<ProbedTargets> probeTargets(Toolchain &toolchain,
                                     const PartialConfig &flags,
                                     ProbeEffort effort) {
  probeOnAllCores(toolchain, flags, effort);
  ProbedTargets probed = {flags};
  probed.flags.targets.clear();
  for (const Target *target : flags.targetsOrAll()) {
    std::string lack;
    if (Error error = probeTarget(toolchain, *target, effort, probed, lack))
      return error;
    if (lack.empty())
      probed.flags.targets.push_back(target);
    else if (flags.targets.empty())
      errs() << "lanefuzz: warning: " << lack << ", which is left out\n";
    else
      return createStringError(lack);
  }
  if (probed.flags.targets.empty())
    return makeError("the toolchain has none of lanefuzz's targets");
  warnOfLostForms(probed);
  return probed;
}

} // namespace lanefuzz
