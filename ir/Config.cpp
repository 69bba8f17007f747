// Combines and enumerates configurations.

#include "ir/Config.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

StringRef selectorName(Selector selector) {
  return selector == Selector::Dag ? "dag" : "global";
}

std::optional<Selector> parseSelector(StringRef name) {
  for (Selector selector : {Selector::Dag, Selector::Global})
    if (name == selectorName(selector))
      return selector;
  return std::nullopt;
}

const Strings &optionalPasses() {
  static const Strings passes = {
      "canonicalize",      "cse",  "loop-invariant-code-motion",
      "control-flow-sink", "sccp", "int-range-optimizations"};
  return passes;
}

std::string Config::describe() const {
  const Backend &backend = pipeline.target->backend();
  Strings words = {std::string(pipeline.target->name)};
  if (backend.usesLlvm)
    words.push_back(formatv("O{0}", pipeline.opt));
  if (backend.hasGlobalISel)
    words.push_back(selectorName(pipeline.selector).str());
  words.push_back(formatv("{0} threads", threads));
  if (!knownSize)
    words.push_back("(size unknown)");
  if (pipeline.nativeReductions)
    words.push_back("(native reductions)");
  if (!pipeline.passes.empty())
    words.push_back("with " + join(pipeline.passes, ","));
  for (const Strings *arguments :
       {&pipeline.mlirArgs, &pipeline.optArgs, &pipeline.llcArgs})
    append_range(words, *arguments);
  return join(words, " ");
}

PartialConfig PartialConfig::orElse(const PartialConfig &other) const {
  auto either = [](const auto &first, const auto &second) {
    return first ? first : second;
  };
  return {targets.empty() ? other.targets : targets,
          either(opt, other.opt),
          either(selector, other.selector),
          either(passes, other.passes),
          either(mlirArgs, other.mlirArgs),
          either(optArgs, other.optArgs),
          either(llcArgs, other.llcArgs),
          either(threads, other.threads),
          either(seed, other.seed),
          either(nativeReductions, other.nativeReductions),
          either(knownSize, other.knownSize)};
}

Config PartialConfig::complete(Config defaults) const {
  Pipeline &pipeline = defaults.pipeline;
  pipeline.opt = opt.value_or(pipeline.opt);
  pipeline.selector = selector.value_or(pipeline.selector);
  pipeline.passes = passes.value_or(pipeline.passes);
  pipeline.mlirArgs = mlirArgs.value_or(pipeline.mlirArgs);
  pipeline.optArgs = optArgs.value_or(pipeline.optArgs);
  pipeline.llcArgs = llcArgs.value_or(pipeline.llcArgs);
  defaults.threads = threads.value_or(defaults.threads);
  defaults.seed = seed.value_or(defaults.seed);
  pipeline.nativeReductions =
      nativeReductions.value_or(pipeline.nativeReductions);
  defaults.knownSize = knownSize.value_or(defaults.knownSize);
  const Backend &backend = pipeline.target->backend();
  if (!backend.hasGlobalISel)
    pipeline.selector = Selector::Dag;
  if (!backend.usesLlvm) {
    pipeline.opt = Pipeline().opt;
    pipeline.nativeReductions = false;
  }
  if (backend.isShader) {
    defaults.knownSize = true;
    std::erase(pipeline.passes, branchesFirstPass);
  }
  return defaults;
}

std::vector<const Target *> PartialConfig::targetsOrAll() const {
  if (!targets.empty())
    return targets;
  std::vector<const Target *> all;
  for (const Target &target : allTargets())
    all.push_back(&target);
  return all;
}

Config PartialConfig::simplest(const Target &target) const {
  return complete({{&target}, target.waveSize});
}

std::vector<Config> PartialConfig::expand(const Target &target) const {
  std::vector<Config> configs;
  auto add = [&](const Pipeline &pipeline, unsigned size, bool isKnown) {
    Config config = complete({pipeline, size, /*seed=*/0, isKnown});
    if (!is_contained(configs, config))
      configs.push_back(std::move(config));
  };
  // Native reductions matter to few cases, and would double the compilations.
  // So they go with one of the sizes.
  auto addSmall = [&](Pipeline pipeline, unsigned waves) {
    pipeline.nativeReductions = waves == 2;
    add(pipeline, waves * target.waveSize, /*isKnown=*/waves == 1);
  };
  constexpr Selector selectors[] = {Selector::Dag, Selector::Global};
  for (unsigned waves : {1, 2})
    for (Selector isel : selectors)
      for (unsigned level : {2, 3, 1, 0})
        addSmall({&target, level, isel}, waves);
  for (const Strings &mlirPasses :
       {optionalPasses(), Strings{branchesFirstPass}})
    for (Selector isel : selectors) {
      addSmall({&target, 2, isel, mlirPasses}, 1);
      addSmall({&target, 0, isel, mlirPasses}, 2);
    }

  // The size is no part of a pipeline, so these need no further compilation.
  unsigned wave = target.waveSize, partial = wave - wave / 4 - 1;
  for (Selector isel : selectors) {
    for (unsigned level : {2, 3, 1, 0})
      add({&target, level, isel}, 2 * wave, /*isKnown=*/true);
    for (unsigned size : {wave, 2 * wave, 4 * wave, partial, wave + partial})
      for (bool isKnown : {true, false})
        add({&target, 2, isel}, size, isKnown);
  }
  return configs;
}

} // namespace lanefuzz
