// Draws a configuration, and has a program written for it.

#include "gen/Generator.h"

#include "gen/ProgramWriter.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace lanefuzz {

static Pipeline drawPipeline(Random random, const Target &target) {
  Pipeline pipeline = {&target};
  pipeline.opt = random.pick<unsigned>({0, 1, 2, 2, 2, 3, 3});
  // Few ship code from GlobalISel, and it declines some programs.
  pipeline.selector = random.percent(15) ? Selector::Global : Selector::Dag;
  if (random.percent(50))
    for (const std::string &pass : optionalPasses())
      if (random.percent(40))
        pipeline.passes.push_back(pass);
  if (random.percent(15))
    pipeline.passes.push_back(branchesFirstPass);
  pipeline.nativeReductions = random.percent(50);
  return pipeline;
}

/// Mostly one wave, else several or a part of one.
static unsigned drawThreads(Random &random, const Target &target) {
  unsigned threads =
      random.pick<unsigned>({1, 1, 1, 1, 1, 1, 1, 2, 2, 4}) * target.waveSize;
  return random.percent(8) ? threads - random.below(target.waveSize) : threads;
}

enum Purpose : uint64_t { Pipelines, Programs, Mutants };

static Random randomFor(Purpose purpose, const PartialConfig &flags,
                        const Target &target, uint64_t number) {
  return {flags.seed.value_or(0), llvm::xxh3_64bits(StringRef(target.name)),
          purpose, number};
}

Random randomForMutants(const PartialConfig &flags, const Target &target,
                        uint64_t number) {
  return randomFor(Mutants, flags, target, number);
}

Pipeline generatePipeline(const PartialConfig &flags, const Target &target,
                          uint64_t number) {
  Random random =
      randomFor(Pipelines, flags, target, number / programsPerPipeline);
  return flags.complete({drawPipeline(random, target)}).pipeline;
}

const SupportedOps &supportedOpsFor(const SupportedOpsSource &source,
                                    const Pipeline &pipeline) {
  return source ? source(pipeline) : linkedOps(*pipeline.target);
}

Case generateIdiom(MLIRContext &context, Random &random, const Config &config,
                   const SupportedOps &supported) {
  return {ProgramWriter(context, random, config, supported).writeIdiom(),
          config};
}

Case generateCase(MLIRContext &context, const PartialConfig &flags,
                  const Target &target, uint64_t number,
                  const SupportedOpsSource &supportedOps, unsigned scale) {
  Random random = randomFor(Programs, flags, target, number);
  Config config = {generatePipeline(flags, target, number)};
  config.threads = drawThreads(random, target);
  config.knownSize = random.percent(70);
  config = flags.complete(config);
  config.seed = random.below(1'000'000);

  const SupportedOps &supported =
      supportedOpsFor(supportedOps, config.pipeline);
  std::string name =
      llvm::formatv("seed{0}_program{1}", flags.seed.value_or(0), number);
  // Guards and idioms use fixed rows. If one is lacking, try again.
  for (unsigned attempt = 1;; ++attempt) {
    Case program(
        ProgramWriter(context, random, config, supported).write(name, scale),
        config);
    if (attempt == 50 || supported.covers(program))
      return program;
  }
}

} // namespace lanefuzz
