// Opens and probes the toolchain under test.

#include "tools/Toolchains.h"

#include "support/Error.h"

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
  if (Error error = KnownFindings::load(options.known, tested.toolchain())
                        .moveInto(tested.known))
    return error;
  return tested;
}

SupportedOpsSource ProbedTargets::supportedOps() const {
  return [this](const Pipeline &pipeline) -> const SupportedOps & {
    return probes.at({pipeline.target, pipeline.selector}).supported;
  };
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
                         ProbedTargets &probed, std::string &lack) {
  lack = toString(toolchain.checkTarget(target));
  std::map<std::string, std::set<std::string>> formsByCrash;
  for (Selector selector : selectorsFor(probed.flags, target)) {
    if (!lack.empty())
      break;
    Probe &result = probed.probes[{&target, selector}];
    if (Error error = probe(toolchain, target, selector).moveInto(result))
      return error;
    for (const auto &[form, reason] : result.crashes)
      formsByCrash[reason].insert(form);
    if (!result.supported.suffices(target))
      lack = formatv("the toolchain compiles too little for {0}", target.name);
  }
  for (const auto &[reason, forms] : formsByCrash)
    errs() << formatv(
        "lanefuzz: warning: for {0} the toolchain crashes on {1}{2}: {3}\n",
        target.name, *forms.begin(),
        forms.size() > 1 ? formatv(" and {0} more", forms.size() - 1).str()
                         : "",
        reason);
  return Error::success();
}

Expected<ProbedTargets> probeTargets(Toolchain &toolchain,
                                     const PartialConfig &flags) {
  ProbedTargets probed = {flags};
  probed.flags.targets.clear();
  for (const Target *target : flags.targetsOrAll()) {
    std::string lack;
    if (Error error = probeTarget(toolchain, *target, probed, lack))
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
  return probed;
}

} // namespace lanefuzz
