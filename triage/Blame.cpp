// Works from the last tool back to the first. An early pass may only set the
// stage for a later one, so it is blamed only if its output is wrong whatever
// follows.

#include "triage/Blame.h"

#include "ir/OpTable.h"
#include "lowering/backends/Descriptor.h"
#include "triage/BlameSubject.h"
#include "triage/CaseTraits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {
namespace {

using Kind = Blame::Kind;

bool isInvalidIr(const std::optional<CompileFailure> &failure) {
  return failure && failure->tool == "opt" &&
         failure->kind == CompileFailure::Kind::InvalidOutput;
}

/// After an error every experiment comes out as `unsupported`, which ends the
/// search soon. `finish` then gives the error.
class BlameSearch {
public:
  BlameSearch(BlameSubject subject, Toolchain &toolchain)
      : failure(std::move(subject)), toolchain(toolchain),
        given(failure.pipeline), recipe(makeRecipe(given, "")) {
    Route route = *recipe.route(failure.from, kinds::assembly);
    copy_if(route, std::back_inserter(llvmSteps),
            std::mem_fn(&CompileStep::hasOptionalPasses));
  }

  Blame findBlame();
  bool accountsFor(const Blame &blame);
  std::optional<bool> confirm(const Blame &blame);

  template <typename T>
  Expected<T> finish(T result) {
    if (problem.empty())
      return result;
    return createStringError(problem);
  }

private:
  Outcome run(const Pipeline &pipeline);
  /// Later passes of `opt` change what its verifier says of invalid IR.
  bool fails(const Pipeline &pipeline) {
    Outcome outcome = run(pipeline);
    return isSameFailure(outcome, failure.outcome) ||
           (isInvalidIr(outcome.compileFailure) &&
            isInvalidIr(failure.outcome.compileFailure) &&
            outcome.compileFailure->pass ==
                failure.outcome.compileFailure->pass);
  }
  /// A spec-gap whose defined lanes are wrong under one reading is not.
  bool isRight(const Pipeline &pipeline) {
    Outcome outcome = run(pipeline);
    return outcome.verdict > failure.outcome.verdict &&
           wasChecked(outcome.verdict) && !isFinding(outcome.verdict) &&
           !(outcome.mismatch && outcome.mismatch->level == State::Defined);
  }
  Compilation compile(const Pipeline &pipeline, IrKind to);
  Strings passesOf(const CompileStep &step, const Pipeline &pipeline);

  Pipeline withoutPassesFrom(size_t firstStep, Pipeline pipeline) const;

  std::optional<Blame> trySelector(const Pipeline &bad);
  Blame bisect(const CompileStep &step, const Pipeline &pipeline);
  Blame blameMlir(const Pipeline &bare);

  const BlameSubject failure;
  Toolchain &toolchain;
  Pipeline given;
  Recipe recipe;
  /// Those that have optional passes, in the order in which they run.
  Route llvmSteps;
  std::string problem;
};

} // namespace

StringRef kindName(Kind kind) {
  constexpr StringLiteral names[] = {"mlir-pass",    "conversion", "llvm-pass",
                                     "machine-pass", "selector",   "tool"};
  return names[int(kind)];
}

Outcome BlameSearch::run(const Pipeline &pipeline) {
  Outcome outcome = {Verdict::Unsupported};
  if (problem.empty())
    problem = toString(failure.judge(pipeline).moveInto(outcome));
  return outcome;
}

Compilation BlameSearch::compile(const Pipeline &pipeline, IrKind to) {
  Compilation result;
  if (problem.empty())
    problem =
        toString(toolchain.compile({failure.input, pipeline, failure.from, to})
                     .moveInto(result));
  return result;
}

/// With only the first `count` optional passes of a step.
static Pipeline limited(const CompileStep &step, Pipeline pipeline, int count) {
  (pipeline.*step.userArguments).push_back(passLimitOption(count));
  return pipeline;
}

/// If a pass crashes the tool, a run that skips all passes still names them.
Strings BlameSearch::passesOf(const CompileStep &step,
                              const Pipeline &pipeline) {
  Compilation whole = compile(limited(step, pipeline, -1), step.writes);
  return whole.failure && !isInvalidIr(whole.failure)
             ? compile(limited(step, pipeline, 0), step.writes).passes
             : whole.passes;
}

/// With no optional pass in that one of `llvmSteps`, or in a later one.
Pipeline BlameSearch::withoutPassesFrom(size_t firstStep,
                                        Pipeline pipeline) const {
  for (const CompileStep *step : drop_begin(llvmSteps, firstStep))
    pipeline = limited(*step, pipeline, 0);
  return pipeline;
}

static Pipeline withOtherSelector(Pipeline pipeline) {
  pipeline.selector =
      pipeline.selector == Selector::Dag ? Selector::Global : Selector::Dag;
  return pipeline;
}

static Blame selectorOf(const Pipeline &bad, const Pipeline &good) {
  return {Kind::Selector,
          bad.selector == Selector::Dag ? "SelectionDAG" : "GlobalISel", "llc",
          Blame::Bracket{bad, good}};
}

std::optional<Blame> BlameSearch::trySelector(const Pipeline &bad) {
  Pipeline good = withOtherSelector(bad);
  if (bad.target->backend().hasGlobalISel && isRight(good))
    return selectorOf(bad, good);
  return std::nullopt;
}

/// Whether the name is that of a pass that selects instructions. GlobalISel has
/// several.
static bool selects(StringRef name) {
  static const Regex pattern(
      "isel$|instruction.?select|irtranslator|legaliz|regbank",
      Regex::IgnoreCase);
  return pattern.match(name);
}

/// The case fails in `pipeline`, and not with none of the tool's passes.
Blame BlameSearch::bisect(const CompileStep &step, const Pipeline &pipeline) {
  Strings names = passesOf(step, pipeline);
  if (names.empty())
    return {Kind::Tool, step.tool.str(), step.tool.str()};
  int good = 0, bad = int(names.size());
  while (bad - good > 1) {
    int middle = (good + bad) / 2;
    (fails(limited(step, pipeline, middle)) ? bad : good) = middle;
  }
  Blame::Bracket bracket = {limited(step, pipeline, bad),
                            limited(step, pipeline, good)};
  Blame blame = {Kind::LlvmPass, names[good], step.tool.str(), bracket};
  if (!step.generatesCode())
    return blame;

  if (selects(blame.name))
    return selectorOf(bracket.bad, bracket.good);
  if (any_of(ArrayRef(names).take_front(good), selects)) {
    blame.kind = Kind::MachinePass;
    return blame;
  }
  return trySelector(bracket.bad).value_or(blame);
}

/// The conversions leave a call of an intrinsic as it is.
static bool restsOnIntrinsics(const Case &program) {
  mlir::Operation *subject = subjectOf(program);
  const OpRow *row =
      subject ? findRow(subject, *program.config.pipeline.target) : nullptr;
  return row && row->isIntrinsic();
}

/// The case fails in `bare`.
Blame BlameSearch::blameMlir(const Pipeline &bare) {
  std::string conversion = descriptorOf(*given.target).conversionPass.str();
  for (Pipeline bad = bare; !bad.passes.empty(); bad.passes.pop_back()) {
    Pipeline good = bad;
    good.passes.pop_back();
    if (fails(good))
      continue;
    Blame::Bracket bracket = {bad, good};
    // This one only changes what the conversion gets to see.
    if (bad.passes.back() == branchesFirstPass)
      return {Kind::Conversion, conversion, "mlir-opt", bracket};
    return {Kind::MlirPass, bad.passes.back(), "mlir-opt", bracket};
  }

  // The user's own passes.
  for (auto [index, argument] : enumerate(bare.mlirArgs)) {
    Pipeline good = bare;
    good.mlirArgs.erase(good.mlirArgs.begin() + ptrdiff_t(index));
    if (!fails(good))
      return {Kind::MlirPass,
              StringRef(argument).ltrim('-').split('=').first.str(), "mlir-opt",
              Blame::Bracket{bare, good}};
  }

  if (given.target->backend().usesLlvm) {
    // A second bug, in a pass, can have hidden that the other selector is
    // right.
    Pipeline passless = bare;
    passless.passes.clear();
    if (std::optional<Blame> blame = trySelector(passless))
      return *blame;
    // Some passes of llc cannot be left out, but do not run at O0.
    Pipeline lowest = bare;
    lowest.opt = 0;
    if (bare.opt > 0 && isRight(lowest))
      return {Kind::Tool, "llc", "llc", Blame::Bracket{bare, lowest}};
    // No optimization fixes what a conversion has got wrong.
    Pipeline optimized = given;
    optimized.opt = 2;
    if (given.opt == 0 && isRight(optimized))
      return {Kind::Tool, "llc", "llc", Blame::Bracket{given, optimized}};
    if (failure.restsOnIntrinsics)
      return {Kind::Tool, "llc", "llc"};
  }
  const std::optional<CompileFailure> &where = failure.outcome.compileFailure;
  if (where && where->tool == "llc")
    return {Kind::Tool, "llc", "llc"};
  return {Kind::Conversion, conversion, "mlir-opt"};
}

/// The compiler has said where it crashed.
static Blame placeOf(const CompileFailure &where, const Pipeline &pipeline) {
  if (where.pass.empty())
    return {Kind::Tool, where.tool, where.tool};
  Kind kind = where.tool == "opt"                          ? Kind::LlvmPass
              : where.tool == "llc"                        ? Kind::MachinePass
              : StringRef(where.pass).contains("-gpu-to-") ? Kind::Conversion
                                                           : Kind::MlirPass;
  if (kind == Kind::MachinePass && selects(where.pass))
    return {Kind::Selector, selectorOf(pipeline, pipeline).name, "llc"};
  return {kind, where.pass, where.tool};
}

Blame BlameSearch::findBlame() {
  const std::optional<CompileFailure> &where = failure.outcome.compileFailure;
  // A verifier only notices what an earlier pass has done.
  if (where && failure.outcome.verdict != Verdict::InvalidOutput)
    return placeOf(*where, given);
  Pipeline pipeline = given;
  for (const CompileStep *step : reverse(llvmSteps)) {
    Pipeline without = limited(*step, pipeline, 0);
    Outcome outcome = run(without);
    // GlobalISel declines more without its optional passes, which is no fix.
    if (step->generatesCode() && outcome.verdict == Verdict::Unsupported &&
        given.selector == Selector::Global && fails(withOtherSelector(given))) {
      given = withOtherSelector(given);
      return findBlame();
    }
    if (!isSameFailure(outcome, failure.outcome))
      return bisect(*step, pipeline);
    if (step->generatesCode())
      if (std::optional<Blame> blame = trySelector(without))
        return *blame;
    pipeline = without;
  }
  return blameMlir(pipeline);
}

std::optional<bool> BlameSearch::confirm(const Blame &blame) {
  if (!blame.bracket)
    return std::nullopt;
  Pipeline without = given;
  if (blame.kind == Kind::MlirPass) {
    std::erase(without.passes, blame.name);
    without.mlirArgs = blame.bracket->good.mlirArgs;
  } else if (blame.kind == Kind::LlvmPass || blame.kind == Kind::MachinePass) {
    // llc repeats some passes of opt.
    for (const CompileStep *step : llvmSteps)
      (without.*step->userArguments).push_back("-opt-disable=" + blame.name);
    // Then it is an older LLVM, which rejects the option.
    if (errorToBool(toolchain.compile({failure.input, without, failure.from})
                        .takeError()))
      return std::nullopt;
  } else {
    return std::nullopt;
  }
  Outcome outcome = run(without);
  if (!wasChecked(outcome.verdict))
    return std::nullopt;
  return !isSameFailure(outcome, failure.outcome);
}

bool BlameSearch::accountsFor(const Blame &blame) {
  const Outcome &before = failure.outcome;
  if (!blame.bracket)
    return blame.kind != Kind::Conversion || before.compileFailure ||
           fails(withoutPassesFrom(0, given));

  Pipeline without = given;
  if (blame.kind == Kind::Tool) {
    without.opt = blame.bracket->good.opt;
  } else if (blame.kind == Kind::Selector) {
    without = withOtherSelector(given);
  } else if (blame.tool == "mlir-opt") {
    without.passes.clear();
    without.mlirArgs = blame.bracket->good.mlirArgs;
  } else {
    size_t index =
        std::ranges::find(llvmSteps, blame.tool, &CompileStep::tool) -
        llvmSteps.begin();
    const CompileStep &step = *llvmSteps[index];
    Strings names = passesOf(step, given);
    without =
        limited(step, given, int(find(names, blame.name) - names.begin()));
    // llc repeats some passes of opt, and would repeat their mistake.
    if (index + 1 < llvmSteps.size() && is_contained(names, blame.name) &&
        isRight(withoutPassesFrom(index + 1, without)))
      return true;
  }
  Outcome after = run(without);
  return !isSameFailure(after, before) ||
         (after.mismatch && after.mismatch->actual != before.mismatch->actual);
}

static BlameSubject blameSubjectOf(const Failure &failure, const Judge &judge,
                                   Toolchain &toolchain) {
  auto judgeIn = [&](const Pipeline &pipeline) -> Expected<Outcome> {
    Case program = failure.program.clone();
    program.config.pipeline = pipeline;
    Expected<std::vector<Outcome>> outcomes = judge(program);
    if (!outcomes)
      return outcomes.takeError();
    return outcomes->front();
  };
  return {failure.program.config.pipeline,
          failure.outcome,
          judgeIn,
          toolchain.wrap(&failure.program).text,
          kinds::kernels,
          restsOnIntrinsics(failure.program)};
}

Expected<Blame> findBlame(const BlameSubject &subject, Toolchain &toolchain) {
  BlameSearch search(subject, toolchain);
  return search.finish(search.findBlame());
}

Expected<std::optional<Blame>>
findBlame(const Failure &failure, const Judge &judge, Toolchain &toolchain) {
  if (failure.outcome.device)
    return std::nullopt;
  BlameSearch search(blameSubjectOf(failure, judge, toolchain), toolchain);
  return search.finish(std::optional(search.findBlame()));
}

Error keepBlameWithinPatch(Blame &blame, const Case &program,
                           Toolchain &toolchain, Toolchain &baseline) {
  KernelModule module = toolchain.wrap(&program);
  const Pipeline &pipeline = program.config.pipeline;
  if (!pipeline.target->backend().usesLlvm)
    return Error::success();
  for (auto [tool, kind, next] :
       {std::tuple("mlir-opt", kinds::translated, "opt"),
        {"opt", kinds::optimized, "llc"}}) {
    if (blame.tool != tool)
      continue;
    Compilation here, there;
    CompileRequest request = {module.text, pipeline, kinds::kernels, kind};
    if (Error error = toolchain.compile(request).moveInto(here))
      return error;
    if (Error error = baseline.compile(request).moveInto(there))
      return error;
    if (!here.failure && !there.failure && here.output == there.output)
      blame = {Kind::Tool, next, next};
  }
  return Error::success();
}

Error confirmBlame(Blame &blame, const Failure &failure, const Judge &judge,
                   Toolchain &toolchain) {
  BlameSearch search(blameSubjectOf(failure, judge, toolchain), toolchain);
  return search.finish(search.confirm(blame)).moveInto(blame.confirmed);
}

Expected<bool> accountsFor(const Blame &blame, const Failure &other,
                           const Judge &judge, Toolchain &toolchain) {
  BlameSearch search(blameSubjectOf(other, judge, toolchain), toolchain);
  return search.finish(search.accountsFor(blame));
}

} // namespace lanefuzz
