// Builds signatures: a few readable words, and a hash of the whole key.

#include "triage/Signature.h"

#include "ir/OpTable.h"
#include "ir/Ports.h"
#include "triage/CaseTraits.h"
#include "triage/Uniformity.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

using Kind = Blame::Kind;

/// Safe as the name of a folder.
static std::string slugOf(StringRef text) {
  std::string slug;
  for (char letter : text.take_front(80))
    if (isAlnum(letter) || letter == '_')
      slug += toLower(letter);
    else if (!slug.empty() && slug.back() != '-')
      slug += '-';
  return StringRef(slug).rtrim('-').str();
}

static std::string sign(const Outcome &outcome, Strings words,
                        StringRef key = "") {
  // The kind of driver, which is the same on the next machine.
  if (outcome.device)
    words.insert(words.begin(),
                 StringRef(*outcome.device).split(':').first.str());
  // Wrong code can as well run for ever.
  bool loops = outcome.verdict == Verdict::Hang && !outcome.compileFailure;
  words.insert(
      words.begin(),
      verdictName(loops ? Verdict::Miscompile : outcome.verdict).str());
  std::string readable = join(words, " ");
  return formatv("{0}-{1:x-6}", slugOf(readable),
                 xxh3_64bits(readable + "\n" + key.str()) & 0xffffff);
}

std::string unreducedSignatureOf(const Failure &failure) {
  const auto &[program, outcome] = failure;
  const std::optional<CompileFailure> &where = outcome.compileFailure;
  if (!where)
    return sign(outcome, {"unreduced",
                          std::string(program.config.pipeline.target->name)});
  // What the assembler minds is an encoding, which many instructions share.
  static const Regex mnemonic(
      "v_[a-z0-9_]+_((e64_)?dpp|sdwa) does not assemble");
  std::string message = mnemonic.sub("\\1", where->reason);
  // Widths and line numbers do not make another bug.
  std::erase_if(message, isDigit);
  return sign(outcome, {where->pass.empty() ? where->tool : where->pass},
              message);
}

/// The first instruction that the pass has made and that moves lanes, less its
/// types and encoding. Those that take their operands in reverse are one kind.
static std::string fusedInstruction(const Blame &blame) {
  static const Regex moving("^v_([a-z]+[0-9]?)[a-z0-9_]*_dpp ");
  SmallVector<StringRef> groups;
  std::string first;
  for (const std::string &line : blame.instructions) {
    if (!moving.match(line, &groups) || groups[1] == "mov")
      continue;
    if (groups[1].ends_with("rev"))
      return "reversed";
    if (first.empty())
      first = groups[1];
  }
  return first;
}

/// Whether a pass does nothing but move and merge what claims to allow it.
static bool onlyMovesCode(const Blame &blame) {
  return is_contained(
      {"cse", "control-flow-sink", "loop-invariant-code-motion"}, blame.name);
}

/// Whether a pass is the target's own. It goes by the instructions themselves,
/// not by what they say of themselves.
static bool knowsTheTarget(const Blame &blame) {
  // Before LLVM 22 a pass goes by its title, such as "SI Fold Operands".
  std::string name = slugOf(blame.name);
  return blame.kind == Kind::MachinePass &&
         (name.starts_with("si-") || name.starts_with("gcn-"));
}

static bool hasLoop(const Case &program) {
  auto isLoop = [](mlir::LoopLikeOpInterface) {
    return mlir::WalkResult::interrupt();
  };
  return program.function().walk(isLoop).wasInterrupted();
}

/// A selector widens all integers that are not of a register's size in one way,
/// and expands all divisions in one way.
static std::string kindOfArithmetic(mlir::Operation *op, const OpRow &row) {
  auto isOdd = [](mlir::Type type) {
    return !isPowerOf2_32(elementBits(type));
  };
  if (any_of(op->getOperandTypes(), isOdd))
    return "odd width";
  bool divides = row.operandWith(Precondition::Divisor) ||
                 row.operandWith(Precondition::SignedDivisor);
  return divides ? "division" : familyOf(row);
}

/// What a case without control flow needs of its subject.
static Strings wordsForSubject(const Case &program, const Blame &blame,
                               mlir::Operation *op, const OpRow &subject) {
  if (blame.kind == Kind::Selector && subject.category == Category::Scalar)
    return {blame.name, kindOfArithmetic(op, subject)};
  Strings words = {blame.name, familyOf(subject)};
  // By then operands have long been folded, and variants are mere immediates.
  if (blame.kind == Kind::MachinePass)
    return words;
  CaseTraits traits = traitsOf(program);
  if (traits.farOffset)
    words.push_back("far offset");
  else if (!subject.variant.empty())
    words.push_back(subject.variant.str());
  if (traits.uniformSource)
    words.push_back("uniform source");
  if (subject.category == Category::CrossLane && op->getNumResults() > 1 &&
      op->getResult(0).use_empty())
    words.push_back("flag");
  return words;
}

bool isAboutControlFlow(const Case &reduced, const Blame &blame) {
  if (!hasControlFlow(reduced))
    return false;
  // In the other order of the conversions, any operation with an effect will
  // do.
  if (blame.kind != Kind::Selector)
    return blame.kind == Kind::Conversion && blame.bracket;
  // A selector goes wrong where paths meet, whatever made the values. But what
  // SelectionDAG believes of a cross-lane operation it shares with other
  // passes.
  const Pipeline &pipeline = reduced.config.pipeline;
  mlir::Operation *op = subjectOf(reduced);
  return pipeline.selector == Selector::Global || !op ||
         findRow(op, *pipeline.target)->category != Category::CrossLane;
}

/// Nothing unless the control flow is part of the bug. Arithmetic is there to
/// steer it, and says nothing.
static Strings wordsForControlFlow(const Case &program, const Blame &blame,
                                   const OpRow *subject) {
  if (subject && subject->category == Category::Scalar)
    subject = nullptr;
  bool crossLane = subject && subject->category != Category::Identity;
  // The reducer leaves O0 if it can, and O0 allocates registers in its own way.
  if (isAboutControlFlow(program, blame))
    return {blame.name,
            blame.kind == Kind::Selector && program.config.pipeline.opt == 0
                ? "control flow at O0"
                : "control flow"};
  if (!subject)
    return {blame.name, hasLoop(program) ? "loop" : "branch"};
  Uniformity uniformity(program);
  auto diverges = [&](mlir::Operation *op) {
    return op->getNumRegions() && uniformity.diverges(op)
               ? mlir::WalkResult::interrupt()
               : mlir::WalkResult::advance();
  };
  if (!program.function().getBody().walk(diverges).wasInterrupted())
    return {};
  // Then the fault is in what the operation says of itself, and one line mends
  // it for all the passes that believe it.
  if (crossLane && blame.kind == Kind::MlirPass && onlyMovesCode(blame))
    return {"mlir", familyOf(*subject), "divergence"};
  if (blame.tool == "mlir-opt")
    return {};
  // These write lanes that are off, whichever operation they serve.
  for (const OpRow *row : rowsUsedBy(program)) {
    if (row->category == Category::WholeWave)
      return {"llvm", "whole wave", "divergence"};
    if (familyOf(*row) == "writelane")
      return {"llvm", "writelane", "divergence"};
  }
  if (knowsTheTarget(blame) && hasLoop(program))
    return {blame.name, "loop"};
  if (!crossLane || knowsTheTarget(blame))
    return {};
  return {"llvm", familyOf(*subject), "divergence"};
}

/// The instruction tells fusions apart, unless the move is special itself.
static std::string wordForFusion(const Case &program, mlir::Operation *move,
                                 const std::string &fused) {
  if (fused == "reversed")
    return fused;
  if (traitsOf(program).uniformSource)
    return "uniform source";
  if (!move || !move->getNumResults())
    return fused;
  mlir::Type type = move->getResult(0).getType();
  return elementBits(type) * elementCount(type) > 32 ? "wide" : fused;
}

/// With all lanes on. Those that follow may only believe what it claims.
static const OpRow *firstToMoveUniformValue(const Case &program) {
  Uniformity uniformity(program);
  const OpRow *first = nullptr;
  program.function().getBody().walk([&](mlir::Operation *op) {
    const OpRow *row = findRow(op, *program.config.pipeline.target);
    if (!first && row && movesUniformValue(op, *row, uniformity) &&
        !uniformity.isUnderDivergence(op))
      first = row;
  });
  return first;
}

static Strings wordsFor(const Case &program, const Blame &blame) {
  mlir::Operation *op = subjectOf(program);
  const OpRow *subject =
      op ? findRow(op, *program.config.pipeline.target) : nullptr;
  if (std::string fused = fusedInstruction(blame); !fused.empty())
    return {blame.name, wordForFusion(program, op, fused)};
  // Many passes fold with the same routine, and the first to meet the chance
  // gets the blame.
  if (blame.kind == Kind::LlvmPass)
    if (const OpRow *first = firstToMoveUniformValue(program))
      return {"llvm", familyOf(*first), "uniform source"};
  if (hasControlFlow(program))
    if (Strings words = wordsForControlFlow(program, blame, subject);
        !words.empty())
      return words;
  return subject ? wordsForSubject(program, blame, op, *subject)
                 : Strings{blame.name};
}

std::string signatureOf(const Failure &reduced,
                        const std::optional<Blame> &given) {
  const auto &[program, outcome] = reduced;
  if (outcome.compileFailure)
    return unreducedSignatureOf(reduced);
  Blame blame = given.value_or(Blame{Kind::Tool, "driver"});
  // Backends share MLIR's passes, but little of LLVM that knows of lanes.
  const Backend &backend = program.config.pipeline.target->backend();
  return sign(outcome, wordsFor(program, blame),
              blame.tool == "mlir-opt" ? "" : std::to_string(backend.number));
}

} // namespace lanefuzz
