// Compiles a failure stage by stage.

#include "triage/export/Exhibit.h"

#include "support/Error.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace llvm;

namespace lanefuzz {

Exhibit::Exhibit(const Failure &failure, const std::optional<Blame> &blame,
                 Toolchain &toolchain)
    : program(failure.program.clone()), outcome(failure.outcome), blame(blame),
      toolchain(toolchain),
      module(wrapInKernels(&program, toolchain.hasGpuBallot())) {
  program.mlirVersion = toolchain.mlirVersion();
}

Stage Exhibit::inputOf(Stage stage) const {
  if (target().backend() == spirvBackend || stage <= Stage::Translated)
    return Stage::Kernels;
  return stage == Stage::Optimized ? Stage::Translated : Stage::Optimized;
}

Stage Exhibit::stageOf(StringRef tool) const {
  for (Stage stage : {Stage::Converted, Stage::Translated, Stage::Optimized})
    if (toolOf(stage, amdgpuBackend) == tool)
      return stage;
  return Stage::Assembly;
}

Stage Exhibit::lastStage() const {
  return outcome.compileFailure ? stageOf(outcome.compileFailure->tool)
                                : Stage::Assembly;
}

Stage Exhibit::blamedStage() const {
  return std::min(stageOf(blame->tool), lastStage());
}

std::string Exhibit::fileOf(Stage stage) const {
  const Backend &backend = target().backend();
  if (stage == Stage::Translated && backend == spirvBackend)
    return "kernel.spv";
  constexpr const char *early[] = {"kernel.mlir", "converted.mlir", "kernel.ll",
                                   "optimized.ll"},
                       *assembly[] = {"kernel.s", "kernel.ptx",
                                      "kernel.spvasm"};
  return stage < Stage::Assembly ? early[int(stage)] : assembly[backend.number];
}

Expected<std::string> Exhibit::compile(Stage stage, const Pipeline &pipeline) {
  // To see a crash or a hang once more would only cost time.
  const std::optional<CompileFailure> &known = outcome.compileFailure;
  if (known && known->kind != CompileFailure::Kind::InvalidOutput &&
      stage >= lastStage())
    return makeError("{0} fails", known->tool);

  Expected<StringRef> input = output(inputOf(stage), pipeline);
  if (!input)
    return input.takeError();
  Expected<Compilation> result =
      toolchain.compile({*input, pipeline, inputOf(stage), stage});
  if (!result)
    return result.takeError();
  if (result->failure)
    return makeError("{0} fails", result->failure->tool);
  return std::move(result->output);
}

/// Pipelines that differ only after `stage` come out the same.
static Pipeline upTo(Stage stage, Pipeline pipeline) {
  if (stage < Stage::Assembly) {
    pipeline.llcArgs.clear();
    pipeline.selector = Selector::Dag;
  }
  if (stage < Stage::Optimized)
    pipeline.optArgs.clear();
  return pipeline;
}

Expected<StringRef> Exhibit::output(Stage stage, const Pipeline &pipeline) {
  if (stage == Stage::Kernels)
    return module.text;
  if (stage == Stage::Binary && target().backend() == nvptxBackend)
    stage = Stage::Assembly;
  Output wanted = {stage, upTo(stage, pipeline)};
  auto known = find_if(outputs, [&](const Output &each) {
    return each.stage == stage && each.pipeline == wanted.pipeline;
  });
  if (known == outputs.end()) {
    wanted.problem =
        toString(compile(stage, wanted.pipeline).moveInto(wanted.text));
    known = outputs.insert(outputs.end(), std::move(wanted));
  }
  if (!known->problem.empty())
    return createStringError(known->problem);
  return known->text;
}

mlir::Value Exhibit::wrongValue() const {
  const Port &port = outcome.mismatch->port;
  mlir::Block &body = program.function().front();
  if (port.kind == Port::Kind::Result)
    return body.getTerminator()->getOperand(port.position);
  mlir::Value memory = body.getArgument(port.position);
  auto store = memory.hasOneUse()
                   ? dyn_cast<mlir::memref::StoreOp>(*memory.user_begin())
                   : nullptr;
  return store ? store.getValueToStore() : nullptr;
}

static std::string describe(const Blame &blame, const Outcome &outcome) {
  if (blame.kind == Blame::Kind::Tool)
    return formatv("It is put down to {0}, but to no one pass.", blame.name);
  if (blame.kind == Blame::Kind::Selector)
    return formatv("It is put down to {0} in {1}.", blame.name, blame.tool);
  if (blame.bracket || outcome.compileFailure)
    return formatv("It first goes wrong at {0} in {1}.", blame.name,
                   blame.tool);
  return formatv(
      "It is put down to {0} in {1}, since it stays without any optional pass.",
      blame.name, blame.tool);
}

std::string Exhibit::summary() const {
  std::string text =
      formatv("On {0} the verdict is {1}: {2}.", target().name,
              verdictName(outcome.verdict),
              json::fixUTF8(StringRef(outcome.reason).rtrim('.')));
  return blame ? text + " " + describe(*blame, outcome) : text;
}

} // namespace lanefuzz
