// Works from the last tool back to the first. An early pass may only set the
// stage for a later one, so it is blamed only if its output is wrong whatever
// follows.

#include "triage/Blame.h"

#include "ir/OpTable.h"
#include "lowering/Kernel.h"
#include "triage/Traits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {
namespace {

using Kind = Blame::Kind;

/// `opt` or `llc`.
struct LlvmTool {
  StringLiteral name;
  Strings Pipeline::*arguments;
  Stage output;

  Pipeline limited(Pipeline pipeline, int count) const {
    (pipeline.*arguments).push_back(passLimitOption(count));
    return pipeline;
  }
};

constexpr LlvmTool opt = {"opt", &Pipeline::optArgs, Stage::Optimized};
constexpr LlvmTool llc = {"llc", &Pipeline::llcArgs, Stage::Assembly};

/// After an error every experiment comes out as `unsupported`, which ends the
/// search soon. `finish` then gives the error.
class Inquiry {
public:
  Inquiry(const Failure &failure, const Judge &judge, Toolchain &toolchain)
      : failure(failure), judge(judge), toolchain(toolchain),
        given(failure.program.config.pipeline) {}

  Blame findBlame();
  bool accountsFor(const Blame &blame);

  template <typename T>
  Expected<T> finish(T result) {
    if (problem.empty())
      return result;
    return createStringError(problem);
  }

private:
  Outcome run(const Pipeline &pipeline);
  bool fails(const Pipeline &pipeline) {
    return isSameFailure(run(pipeline), failure.outcome);
  }
  /// A spec-gap whose defined lanes are wrong under one reading is not.
  bool isRight(const Pipeline &pipeline) {
    Outcome outcome = run(pipeline);
    return outcome.verdict > failure.outcome.verdict &&
           wasChecked(outcome.verdict) && !isFinding(outcome.verdict) &&
           !(outcome.mismatch && outcome.mismatch->level == State::Defined);
  }
  Compilation compile(const Pipeline &pipeline, Stage to);
  Strings passesOf(const LlvmTool &tool, const Pipeline &pipeline);

  std::optional<Blame> trySelector(const Pipeline &bad);
  Blame bisect(const LlvmTool &tool, const Pipeline &pipeline);
  Blame blameMlir(const Pipeline &bare);
  Strings newInstructions(const Blame::Bracket &bracket);

  const Failure &failure;
  const Judge &judge;
  Toolchain &toolchain;
  Pipeline given;
  std::string problem;
};

} // namespace

StringRef kindName(Kind kind) {
  constexpr StringLiteral names[] = {"mlir-pass",    "conversion", "llvm-pass",
                                     "machine-pass", "selector",   "tool"};
  return names[int(kind)];
}

Outcome Inquiry::run(const Pipeline &pipeline) {
  Case program = failure.program.clone();
  program.config.pipeline = pipeline;
  std::vector<Outcome> outcomes;
  if (problem.empty())
    problem = toString(judge(program).moveInto(outcomes));
  return problem.empty() ? outcomes.front() : Outcome{Verdict::Unsupported};
}

Compilation Inquiry::compile(const Pipeline &pipeline, Stage to) {
  Compilation result;
  if (problem.empty())
    problem = toString(
        toolchain
            .compile(
                {wrapInKernels(&failure.program, toolchain.hasGpuBallot()).text,
                 pipeline, Stage::Kernels, to})
            .moveInto(result));
  return result;
}

/// A tool that dies of its passes names them all when it leaves them out.
Strings Inquiry::passesOf(const LlvmTool &tool, const Pipeline &pipeline) {
  Compilation whole = compile(tool.limited(pipeline, -1), tool.output);
  return whole.failure ? compile(tool.limited(pipeline, 0), tool.output).passes
                       : whole.passes;
}

/// With no optional pass of LLVM's.
static Pipeline bareOf(const Pipeline &pipeline) {
  if (!pipeline.target->backend().usesLlvm)
    return pipeline;
  return opt.limited(llc.limited(pipeline, 0), 0);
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

std::optional<Blame> Inquiry::trySelector(const Pipeline &bad) {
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

static SmallVector<StringRef> instructionsIn(StringRef assembly) {
  SmallVector<StringRef> lines;
  for (StringRef line : split(assembly, '\n'))
    if (line.consume_front("\t") && !line.empty() && isAlpha(line.front()))
      lines.push_back(line.split(';').first.trim());
  return lines;
}

/// Registers differ all over, so instructions are compared by their mnemonics.
Strings Inquiry::newInstructions(const Blame::Bracket &bracket) {
  std::string good = compile(bracket.good, Stage::Assembly).output,
              bad = compile(bracket.bad, Stage::Assembly).output;
  StringMap<int> surplus;
  for (auto [text, weight] : {std::pair(&bad, 1), std::pair(&good, -1)})
    for (StringRef line : instructionsIn(*text))
      surplus[getToken(line).first] += weight;
  Strings lines;
  for (StringRef line : instructionsIn(bad))
    if (surplus.lookup(getToken(line).first) > 0)
      lines.push_back(line.str());
  return lines;
}

/// The case fails in `pipeline`, and not with none of the tool's passes.
Blame Inquiry::bisect(const LlvmTool &tool, const Pipeline &pipeline) {
  Strings names = passesOf(tool, pipeline);
  if (names.empty())
    return {Kind::Tool, tool.name.str(), tool.name.str()};
  int good = 0, bad = int(names.size());
  while (bad - good > 1) {
    int middle = (good + bad) / 2;
    (fails(tool.limited(pipeline, middle)) ? bad : good) = middle;
  }
  Blame::Bracket bracket = {tool.limited(pipeline, bad),
                            tool.limited(pipeline, good)};
  Blame blame = {Kind::LlvmPass, names[good], tool.name.str(), bracket};
  if (&tool == &opt)
    return blame;

  if (selects(blame.name))
    return selectorOf(bracket.bad, bracket.good);
  if (any_of(ArrayRef(names).take_front(good), selects)) {
    blame.kind = Kind::MachinePass;
    blame.instructions = newInstructions(bracket);
    return blame;
  }
  return trySelector(bracket.bad).value_or(blame);
}

static std::string conversionOf(const Target &target) {
  constexpr const char *names[] = {
      "convert-gpu-to-rocdl", "convert-gpu-to-nvvm", "convert-gpu-to-spirv"};
  return names[target.backend().number];
}

/// The conversions leave a call of an intrinsic as it is.
static bool restsOnIntrinsics(const Case &program) {
  mlir::Operation *subject = subjectOf(program);
  return subject &&
         findRow(subject, *program.config.pipeline.target)->isIntrinsic();
}

/// The case fails in `bare`.
Blame Inquiry::blameMlir(const Pipeline &bare) {
  std::string conversion = conversionOf(*given.target);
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
    // No optimization mends what a conversion has got wrong.
    Pipeline optimized = given;
    optimized.opt = 2;
    if (given.opt == 0 && isRight(optimized))
      return {Kind::Tool, "llc", "llc", Blame::Bracket{given, optimized}};
    if (restsOnIntrinsics(failure.program))
      return {Kind::Tool, "llc", "llc"};
  }
  const std::optional<CompileFailure> &where = failure.outcome.compileFailure;
  if (where && where->tool == "llc")
    return {Kind::Tool, "llc", "llc"};
  return {Kind::Conversion, conversion, "mlir-opt"};
}

/// The compiler has said where it died.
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

Blame Inquiry::findBlame() {
  const std::optional<CompileFailure> &where = failure.outcome.compileFailure;
  // A verifier only notices what an earlier pass has done.
  if (where && failure.outcome.verdict != Verdict::InvalidOutput)
    return placeOf(*where, given);
  if (given.target->backend().usesLlvm) {
    Pipeline plainLlc = llc.limited(given, 0);
    Outcome plain = run(plainLlc);
    // GlobalISel declines more without those passes, which is no mend.
    if (plain.verdict == Verdict::Unsupported &&
        given.selector == Selector::Global && fails(withOtherSelector(given))) {
      given = withOtherSelector(given);
      return findBlame();
    }
    if (!isSameFailure(plain, failure.outcome))
      return bisect(llc, given);
    if (std::optional<Blame> blame = trySelector(plainLlc))
      return *blame;
    if (!fails(bareOf(given)))
      return bisect(opt, plainLlc);
  }
  return blameMlir(bareOf(given));
}

bool Inquiry::accountsFor(const Blame &blame) {
  const Outcome &before = failure.outcome;
  if (!blame.bracket)
    return blame.kind != Kind::Conversion || before.compileFailure ||
           fails(bareOf(given));

  Pipeline without = given;
  if (blame.kind == Kind::Tool) {
    without.opt = blame.bracket->good.opt;
  } else if (blame.kind == Kind::Selector) {
    without = withOtherSelector(given);
  } else if (blame.tool == "mlir-opt") {
    without.passes.clear();
    without.mlirArgs = blame.bracket->good.mlirArgs;
  } else {
    const LlvmTool &tool = blame.tool == opt.name ? opt : llc;
    Strings names = passesOf(tool, given);
    without = tool.limited(given, int(find(names, blame.name) - names.begin()));
    // llc repeats some passes of opt, and would repeat their mistake.
    if (&tool == &opt && is_contained(names, blame.name))
      if (Pipeline alone = llc.limited(without, 0); isRight(alone))
        return true;
  }
  Outcome after = run(without);
  return !isSameFailure(after, before) ||
         (after.mismatch && after.mismatch->actual != before.mismatch->actual);
}

Expected<std::optional<Blame>>
findBlame(const Failure &failure, const Judge &judge, Toolchain &toolchain) {
  if (failure.outcome.device)
    return std::nullopt;
  Inquiry inquiry(failure, judge, toolchain);
  return inquiry.finish(std::optional(inquiry.findBlame()));
}

Expected<bool> accountsFor(const Blame &blame, const Failure &other,
                           const Judge &judge, Toolchain &toolchain) {
  Inquiry inquiry(other, judge, toolchain);
  return inquiry.finish(inquiry.accountsFor(blame));
}

} // namespace lanefuzz
