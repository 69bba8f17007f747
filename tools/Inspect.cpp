// The commands `gen`, `eval` and `lower`, each of which shows one step alone.

#include "campaign/Campaign.h"
#include "ir/Context.h"
#include "ir/Load.h"
#include "oracle/LaneGrid.h"
#include "support/Error.h"
#include "tools/Toolchains.h"
#include "triage/KnownBugs.h"

using namespace llvm;

namespace lanefuzz {

CommandResult runGen(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  Expected<ProbedTargets> probed = probeTargets(**toolchain, options.flags);
  if (!probed)
    return probed.takeError();
  Expected<KnownBugs> known = KnownBugs::load(options.known, **toolchain);
  if (!known)
    return known.takeError();
  Steering steering(*known);
  ProgramSource source =
      generatedPrograms(options.flags, probed->supportedOps(), &steering);
  const std::vector<const Target *> &targets = probed->flags.targets;
  for (uint64_t index : seq(options.programs.value_or(1)))
    outs() << (index ? "\n// -----\n\n" : "")
           << source
                  .make(*context, *targets[index % targets.size()],
                        index / targets.size())
                  .print();
  return ExitNothingFound;
}

static json::Array valuesOf(const Evaluation::Output &output) {
  json::Array threads;
  unsigned elements = output.port.elements();
  for (ArrayRef rest(output.values); !rest.empty();
       rest = rest.drop_front(elements)) {
    json::Array lanes;
    for (Lane lane : rest.take_front(elements))
      lanes.push_back(lane.isDefined() ? json::Value(lane.bits) : nullptr);
    threads.push_back(isScalarType(output.port.type)
                          ? lanes.front()
                          : json::Value(std::move(lanes)));
  }
  return threads;
}

/// Returns whether the case has a result.
static bool printEvaluation(const Case &program, bool asJson) {
  Evaluation evaluation;
  Verdict verdict = Verdict::Undefined;
  if (Error error = program.checkSupported()) {
    verdict = Verdict::Unsupported;
    evaluation.undefined = toString(std::move(error));
  } else {
    evaluation = evaluate(program, makeInputs(program, 0));
  }

  StringRef name = program.function().getName();
  StringRef target = program.config.pipeline.target->name;
  if (!asJson) {
    outs() << formatv("@{0} on {1}:", name, target);
    if (evaluation.undefined)
      outs() << formatv(" {0}: {1}", verdictName(verdict),
                        *evaluation.undefined);
    outs() << "\n";
    for (const Evaluation::Output &output : evaluation.outputs)
      printOutput(outs(), output);
    return !evaluation.undefined;
  }

  json::Array results, memories;
  for (const Evaluation::Output &output : evaluation.outputs)
    (output.port.kind == Port::Kind::Result ? results : memories)
        .push_back(valuesOf(output));
  json::Object object{{"function", json::fixUTF8(name)},
                      {"target", target},
                      {"memrefs", std::move(memories)}};
  if (evaluation.undefined) {
    object["verdict"] = verdictName(verdict);
    object["reason"] = json::fixUTF8(*evaluation.undefined);
    while (results.size() < program.function().getNumResults())
      results.push_back(std::vector<std::nullptr_t>(program.config.threads));
  }
  object["results"] = std::move(results);
  outs() << json::Value(std::move(object)) << "\n";
  return !evaluation.undefined;
}

CommandResult runEval(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto cases = loadFile(options.files.front(), options.flags, *context);
  if (!cases)
    return cases.takeError();
  bool anyResult = false;
  for (const LoadedCase &source : *cases)
    for (const Target *target : source.config.targetsOrAll())
      anyResult |= printEvaluation(source.in(source.config.simplest(*target)),
                                   options.json);
  if (!anyResult)
    return makeError("the reference interpreter could not evaluate any case");
  return ExitNothingFound;
}

CommandResult runLower(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  const std::string &file = options.files.front();
  auto cases = loadFile(file, options.flags, *context);
  if (!cases)
    return cases.takeError();

  // One module has one pipeline: that of the first case.
  const PartialConfig &first = cases->front().config;
  if (any_of(*cases, [&](const LoadedCase &source) {
        // The cases of a known bug are often for different targets.
        return source.config.targets.size() != 1 ||
               (source.config.targets != first.targets && !source.expectation);
      }))
    return makeError("a module is for one target; choose it with --target");
  const Target &target = *first.targets.front();
  Pipeline pipeline = first.simplest(target).pipeline;

  std::vector<Case> programs;
  for (const LoadedCase &source : *cases) {
    Case program = source.in(source.config.simplest(target));
    if (source.config.targets != first.targets)
      errs() << formatv("{0}: @{1} is left out, since it is for {2}; "
                        "--target lowers all cases for one target\n",
                        file, source.name(),
                        source.config.targets.front()->name);
    else if (Error error = program.checkSupported())
      errs() << formatv("{0}: @{1} is left out as unsupported: {2}\n", file,
                        source.name(), toString(std::move(error)));
    else
      programs.push_back(std::move(program));
  }
  if (programs.empty())
    return makeError("no case can be lowered");
  if (options.emit == kinds::binary.name && outs().is_displayed())
    return makeError("the output is binary; redirect it to a file");

  auto toolchain = openToolchain(options);
  if (!toolchain)
    return toolchain.takeError();
  KernelModule module =
      (*toolchain)
          ->wrap(to_vector(make_pointer_range(std::as_const(programs))));
  Expected<Compilation> compilation =
      (*toolchain)
          ->compile({module.text, pipeline, kinds::kernels, {options.emit}});
  if (!compilation)
    return compilation.takeError();
  if (const std::optional<CompileFailure> &failure = compilation->failure) {
    errs() << failure->log
           << formatv("{0}: {1} failed: {2}\n", file, failure->tool,
                      failure->reason);
    return failure->kind == CompileFailure::Kind::Declined ? ExitCannotCheck
                                                           : ExitFinding;
  }
  outs() << compilation->output;
  return ExitNothingFound;
}

} // namespace lanefuzz
