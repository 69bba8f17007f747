// Reads parents, and fits their mutants into a stream of programs.

#include "guidance/MutantSource.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

bool isMutantSlot(uint64_t number) { return number % 2; }

std::optional<Case> readPrinted(StringRef text, MLIRContext &context) {
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      text, ParserConfig(&context, /*verifyAfterParse=*/false));
  if (!module)
    return std::nullopt;
  std::optional<PartialConfig> config = llvm::expectedToOptional(
      parseConfig(module.get()->getAttr(configAttrName)));
  if (!config)
    return std::nullopt;
  func::FuncOp function = *module->getOps<func::FuncOp>().begin();
  function->remove();
  Case program(function, config->simplest(*config->targets.front()));
  if (errorToBool(program.checkSupported()))
    return std::nullopt;
  return program;
}

MutantSource::MutantSource(MLIRContext &context, const Strings &texts,
                           const PartialConfig &flags,
                           SupportedOpsSource supportedOps)
    : flags(flags), supportedOps(std::move(supportedOps)) {
  for (const std::string &text : texts)
    // A case depends on its number of threads, and may come from a campaign
    // with other flags.
    if (std::optional<Case> parent = readPrinted(text, context);
        parent && (!flags.threads || parent->config.threads == flags.threads))
      parents.push_back(std::move(*parent));
}

std::optional<Case> MutantSource::mutant(uint64_t number, unsigned attempt) {
  if (parents.empty())
    return std::nullopt;
  const Target &target = *parents.front().config.pipeline.target;
  Random random{randomForMutants(flags, target, number).next(), attempt};
  Case &parent = parents[random.below(parents.size())];
  const Case &donor = parents[random.below(parents.size())];
  parent.config.pipeline = staysClose ? parents.front().config.pipeline
                                      : generatePipeline(flags, target, number);
  parent.config.seed = random.below(1'000'000);

  MutationEngine engine(
      random, supportedOpsFor(supportedOps, parent.config.pipeline), counts);
  if (staysClose)
    engine.steps = {1, 5};
  std::optional<Case> mutant = engine.mutate(parent, &donor);
  if (mutant)
    mutant->function().setName(
        llvm::formatv("seed{0}_mutant{1}", flags.seed.value_or(0), number)
            .str());
  return mutant;
}

} // namespace lanefuzz
