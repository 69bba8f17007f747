// Compiles a failure step by step.

#include "report/StepOutputs.h"

#include "support/Error.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace llvm;

namespace lanefuzz {

StepOutputs::StepOutputs(const Failure &failure,
                         const std::optional<Blame> &blame,
                         Toolchain &toolchain)
    : program(failure.program.clone()), outcome(failure.outcome), blame(blame),
      toolchain(toolchain), module(toolchain.wrap(&program)),
      recipe(toolchain.recipeFor(pipeline(), module.text)),
      toAssembly(*recipe.route(kinds::kernels, kinds::assembly)) {
  program.mlirVersion = toolchain.mlirMajorVersion();
}

IrKind StepOutputs::startOf(const CompileStep &step) const {
  return step.reads != kinds::kernels &&
                 stepFor(step.reads).language == Language::LlvmIr
             ? step.reads
             : kinds::kernels;
}

/// The checks of the final code count as part of the last step.
const CompileStep &StepOutputs::stepOfTool(StringRef tool) const {
  const auto *found = std::ranges::find(toAssembly, tool, &CompileStep::tool);
  return found == toAssembly.end() ? *toAssembly.back() : **found;
}

const CompileStep &StepOutputs::lastStep() const {
  return outcome.compileFailure ? stepOfTool(outcome.compileFailure->tool)
                                : *toAssembly.back();
}

const CompileStep &StepOutputs::blamedStep() const {
  const CompileStep &blamed = stepOfTool(blame->tool), &last = lastStep();
  return stepsTo(blamed.writes) < stepsTo(last.writes) ? blamed : last;
}

std::string StepOutputs::fileOf(IrKind kind) const {
  return kind == kinds::kernels ? "kernel.mlir" : stepFor(kind).file.str();
}

Expected<std::string> StepOutputs::compile(IrKind kind,
                                           const Pipeline &pipeline) {
  // To see a crash or a hang once more would only cost time.
  const std::optional<CompileFailure> &failure = outcome.compileFailure;
  if (failure && failure->kind != CompileFailure::Kind::InvalidOutput &&
      stepsTo(kind) >= stepsTo(lastStep().writes))
    return makeError("{0} fails", failure->tool);

  const CompileStep &step = stepFor(kind);
  IrKind start = step.isCheck ? step.reads : startOf(step);
  Expected<StringRef> input = output(start, pipeline);
  if (!input)
    return input.takeError();
  Expected<Compilation> result =
      toolchain.compile({*input, pipeline, start, kind});
  if (!result)
    return result.takeError();
  if (result->failure)
    return makeError("{0} fails", result->failure->tool);
  return std::move(result->output);
}

Expected<StringRef> StepOutputs::output(IrKind kind, const Pipeline &pipeline) {
  if (kind == kinds::kernels)
    return module.text;
  // Pipelines that differ only in later steps come out the same.
  Output wanted = {kind, pipeline};
  for (const CompileStep *later :
       ArrayRef(toAssembly)
           .drop_front(std::min(stepsTo(kind), toAssembly.size()))) {
    if (later->userArguments)
      (wanted.pipeline.*later->userArguments).clear();
    if (later->generatesCode())
      wanted.pipeline.selector = Selector::Dag;
  }
  auto found = find_if(known, [&](const Output &each) {
    return each.kind == kind && each.pipeline == wanted.pipeline;
  });
  if (found == known.end()) {
    wanted.problem =
        toString(compile(kind, wanted.pipeline).moveInto(wanted.text));
    found = known.insert(known.end(), std::move(wanted));
  }
  if (!found->problem.empty())
    return createStringError(found->problem);
  return found->text;
}

std::optional<Listing> StepOutputs::assembly() {
  std::optional<StringRef> text = expectedToOptional(output(kinds::assembly));
  if (!text)
    return std::nullopt;
  return Listing(*text, toAssembly.back()->language);
}

mlir::Value StepOutputs::wrongValue() const {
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
    return formatv("The fault is in {0}, but no single pass could be blamed.",
                   blame.name);
  if (blame.kind == Blame::Kind::Selector)
    return formatv(
        "The failure is blamed on {0}, the instruction selector in {1}.",
        blame.name, blame.tool);
  if (blame.confirmed == true)
    return formatv("It first goes wrong at {0} in {1}. Skipping only that pass "
                   "removes the failure.",
                   blame.name, blame.tool);
  if (blame.confirmed == false)
    return formatv("It first goes wrong at {0} in {1}. Skipping only that pass "
                   "does not remove the failure, so it only sets the stage for "
                   "a bug elsewhere, or a later pass makes the same mistake.",
                   blame.name, blame.tool);
  if (blame.bracket || outcome.compileFailure)
    return formatv("It first goes wrong at {0} in {1}.", blame.name,
                   blame.tool);
  return formatv("It is blamed on {0} in {1}, since it is wrong even without "
                 "any optional pass.",
                 blame.name, blame.tool);
}

std::string StepOutputs::summary() const {
  std::string text =
      formatv("On {0} the verdict is {1}: {2}.", target().name,
              verdictName(outcome.verdict),
              json::fixUTF8(StringRef(outcome.reason).rtrim('.')));
  return blame ? text + " " + describe(*blame, outcome) : text;
}

} // namespace lanefuzz
