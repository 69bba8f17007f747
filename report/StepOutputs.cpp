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

std::optional<bool> StepOutputs::reachesAssembly() {
  if (assembly())
    return true;
  // To see a hang once more would cost the whole time limit.
  if (outcome.isCompilerHang())
    return std::nullopt;
  IrKind start = startOf(*toAssembly.back());
  std::optional<StringRef> input = expectedToOptional(output(start));
  if (!input)
    return std::nullopt;
  std::optional<Compilation> result = expectedToOptional(
      toolchain.compile({*input, pipeline(), start, kinds::assembly}));
  return result ? std::optional(!result->failure) : std::nullopt;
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
  // The first sentence has named the pass that was running.
  if (outcome.compileFailure && !blame.bracket &&
      outcome.compileFailure->pass == blame.name)
    return "";
  if (!blame.bracket && !outcome.compileFailure)
    return formatv("The failure is blamed on the conversion {0} in {1}, since "
                   "it remains when all optional passes are skipped.",
                   blame.name, blame.tool);
  std::string text = formatv("The failure first appears when {0} runs {1}.",
                             blame.tool, blame.name);
  if (blame.confirmed == true)
    text += " Skipping only that pass removes the failure.";
  if (blame.confirmed == false)
    text += " Skipping only that pass does not remove the failure, so it may "
            "only expose a bug elsewhere, or a later pass may make the same "
            "mistake.";
  return text;
}

/// A pattern that takes the target and the reason.
static const char *openingFor(const Outcome &outcome) {
  switch (outcome.verdict) {
  case Verdict::Crash:
    return "The compiler crashes on a kernel for {0}. The crash is in {1}.";
  case Verdict::InvalidOutput:
    return outcome.compileFailure
               ? "The compiler emits invalid code for {0}. The error comes "
                 "from {1}."
               : "The kernel compiled for {0} is invalid: {1}.";
  case Verdict::Hang:
    if (outcome.compileFailure)
      return "The compiler hangs on a kernel for {0}. The hang is in {1}.";
    return "The code compiled for {0} hangs. The source program terminates, "
           "but {1}.";
  case Verdict::ExecutorMismatch:
    return "A device and lanefuzz's emulator disagree about a kernel compiled "
           "for {0}. It fails {1}.";
  case Verdict::SpecGap:
    return "The kernel compiled for {0} may be wrong, but the documentation "
           "does not settle it: {1}.";
  default:
    return outcome.mismatch
               ? "The kernel compiled for {0} computes wrong values: {1}."
               : "The kernel compiled for {0} is wrong: {1}.";
  }
}

std::string StepOutputs::summary() const {
  std::string text =
      formatv(openingFor(outcome), target().name,
              json::fixUTF8(StringRef(outcome.reason).rtrim('.')));
  std::string blamed = blame ? describe(*blame, outcome) : "";
  return blamed.empty() ? text : text + " " + blamed;
}

} // namespace lanefuzz
