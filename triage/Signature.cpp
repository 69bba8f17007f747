// Builds signatures: a few readable words, and a hash of the whole key.

#include "triage/Signature.h"

#include "ir/OpTable.h"
#include "ir/Ports.h"
#include "triage/Traits.h"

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
  words.insert(words.begin(), verdictName(outcome.verdict).str());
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

/// What is left of a case with branches or loops. Its arithmetic is there to
/// steer them, and says nothing.
static Strings wordsForControlFlow(const Case &program, const Blame &blame,
                                   const OpRow *subject) {
  if (subject && subject->category == Category::Scalar)
    subject = nullptr;
  bool crossLane = subject && subject->category != Category::Identity;
  // Any operation that has an effect would do in these.
  if (blame.kind == Kind::Conversion && blame.bracket)
    return {blame.name, "after", branchesFirstPass};
  if (blame.kind == Kind::Selector && traitsOf(program).uniformMerge)
    return {blame.name, "uniform merge"};
  // Then the fault is in what the operation says of itself, and one line mends
  // it for all the passes that believe it.
  if (crossLane && blame.kind == Kind::MlirPass && onlyMovesCode(blame))
    return {"mlir", familyOf(*subject), "divergence"};
  if (crossLane && blame.tool == "llc" && blame.kind != Kind::Selector)
    return {"llc", familyOf(*subject), "divergence"};

  bool loops = program.function()
                   .walk([](mlir::LoopLikeOpInterface) {
                     return mlir::WalkResult::interrupt();
                   })
                   .wasInterrupted();
  if (subject)
    return {blame.name, familyOf(*subject), "divergence"};
  return {blame.name, loops ? "loop" : "branch"};
}

static Strings wordsForStraightCode(const Case &program, const Blame &blame,
                                    mlir::Operation *op, const OpRow *subject) {
  Strings words = {blame.name};
  if (!subject)
    return words;
  words.push_back(familyOf(*subject));
  Traits traits = traitsOf(program);
  if (traits.farOffset)
    words.push_back("far offset");
  else if (!subject->variant.empty())
    words.push_back(subject->variant.str());
  if (traits.uniformSource)
    words.push_back("uniform source");
  if (subject->category == Category::CrossLane && op->getNumResults() > 1 &&
      op->getResult(0).use_empty())
    words.push_back("flag");
  return words;
}

std::string signatureOf(const Failure &reduced,
                        const std::optional<Blame> &given) {
  const auto &[program, outcome] = reduced;
  if (outcome.compileFailure)
    return unreducedSignatureOf(reduced);
  const Target &target = *program.config.pipeline.target;
  Blame blame = given.value_or(Blame{Kind::Tool, "driver"});
  mlir::Operation *op = subjectOf(program);
  const OpRow *subject = op ? findRow(op, target) : nullptr;

  Strings words;
  if (std::string fused = fusedInstruction(blame); !fused.empty())
    words = {blame.name, fused != "reversed" && traitsOf(program).uniformSource
                             ? "uniform source"
                             : fused};
  else if (hasControlFlow(program))
    words = wordsForControlFlow(program, blame, subject);
  else
    words = wordsForStraightCode(program, blame, op, subject);
  // Backends share MLIR's passes and `opt`, but no code generator.
  return sign(outcome, words,
              blame.tool == "llc" ? std::to_string(int(target.backend)) : "");
}

} // namespace lanefuzz
