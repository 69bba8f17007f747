// Draws a configuration, and has a program written for it.

#include "gen/Generator.h"

#include "gen/Writer.h"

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
    pipeline.passes = optionalPasses();
  return pipeline;
}

Case generateCase(MLIRContext &context, const PartialConfig &flags,
                  const Target &target, uint64_t number) {
  enum Stream : uint64_t { Pipelines, Programs };
  uint64_t seed = flags.seed.value_or(0);
  uint64_t targetKey = llvm::xxh3_64bits(StringRef(target.name));
  Random random{seed, targetKey, Programs, number};

  unsigned waves = random.percent(20) ? 2 : 1;
  Config config = flags.complete(
      {drawPipeline({seed, targetKey, Pipelines, number / programsPerPipeline},
                    target),
       waves * target.waveSize});
  config.seed = random.below(1'000'000);

  std::string name = llvm::formatv("seed{0}_program{1}", seed, number);
  return {Writer(context, random, config).write(name), config};
}

} // namespace lanefuzz
