// Parses inputs, and has the generator and the mutators write them.

#include "tools/libfuzzer/Inputs.h"

#include "guidance/MutantSource.h"
#include "ir/Context.h"
#include "ir/Load.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

/// An MLIR context never frees its attributes, so it is replaced after this
/// many uses.
static constexpr unsigned usesPerContext = 4000;
static constexpr unsigned attempts = 16;
/// How often a mutation is a new program, or takes a new pipeline, in percent.
static constexpr unsigned newPrograms = 30, newPipelines = 30;

void FuzzerInputs::renewContext() {
  if (uses++ % usesPerContext == 0)
    context = createContext();
}

Expected<std::vector<Case>> FuzzerInputs::parse(StringRef input) {
  std::vector<Case> cases;
  // libFuzzer makes up a blank input when it has no other.
  if (input.trim().empty())
    return cases;
  if (printed.contains(xxh3_64bits(input))) {
    if (std::optional<Case> program = readPrinted(input, *context))
      cases.push_back(std::move(*program));
    return cases;
  }

  auto loaded = loadCases({input, "input"}, {}, *context);
  if (!loaded)
    return loaded.takeError();
  for (const LoadedCase &source : *loaded) {
    PartialConfig config = source.config.orElse(flags);
    for (const Target *target : config.targetsOrAll())
      if (Case program = source.in(config.simplest(*target));
          is_contained(flags.targetsOrAll(), target) &&
          !errorToBool(program.checkSupported()))
        cases.push_back(std::move(program));
  }
  return cases;
}

Expected<std::vector<Case>> FuzzerInputs::read(StringRef input) {
  renewContext();
  return parse(input);
}

std::optional<Case> FuzzerInputs::chooseCase(StringRef input, Random &random) {
  // What is wrong with an input was said when it ran.
  std::optional<std::vector<Case>> cases = expectedToOptional(parse(input));
  if (!cases || cases->empty())
    return std::nullopt;
  return std::move((*cases)[random.below(cases->size())]);
}

std::optional<Case> FuzzerInputs::draw(std::optional<Case> &parent,
                                       const std::optional<Case> &donor,
                                       Random &random) {
  PartialConfig seeded = flags;
  seeded.seed = random.below(UINT32_MAX);
  if (!parent || (!donor && random.percent(newPrograms)))
    return generateCase(*context, seeded, *random.pick(flags.targetsOrAll()),
                        0);

  Config &config = parent->config;
  config.seed = random.below(1'000'000);
  if (random.percent(newPipelines))
    config.pipeline = generatePipeline(seeded, *config.pipeline.target, 0);
  MutantCounts counts;
  MutationEngine engine(random, linkedOps(*config.pipeline.target), counts);
  if (donor && donor->config.pipeline.target == config.pipeline.target)
    return engine.mutate(*parent, &*donor, &spliceMutator());
  return engine.mutate(*parent, &*parent);
}

std::string FuzzerInputs::mutate(StringRef input,
                                 std::optional<StringRef> donorInput,
                                 size_t limit, uint64_t seed) {
  renewContext();
  Random random{seed};
  std::optional<Case> parent = chooseCase(input, random);
  std::optional<Case> donor =
      donorInput ? chooseCase(*donorInput, random) : std::nullopt;
  for (unsigned attempt = 0; attempt < attempts; ++attempt) {
    std::optional<Case> program = draw(parent, donor, random);
    if (!program || steering.removes(*program))
      continue;
    if (std::string text = program->print(); text.size() <= limit) {
      printed.insert(xxh3_64bits(text));
      return text;
    }
  }
  return "";
}

} // namespace lanefuzz
