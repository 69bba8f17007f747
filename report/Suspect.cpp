// There are three kinds of evidence: a tool's error message, what the blamed
// pass changes, and where the lanes came from.

#include "report/Suspect.h"

#include "lowering/Arguments.h"
#include "report/Fields.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

using Lines = std::vector<ListingLine>;

template <typename Test>
static Lines linesWhere(const Lines &lines, Test test) {
  Lines found;
  copy_if(lines, std::back_inserter(found), test);
  return found;
}

static Lines linesNamed(const Listing &listing, StringRef mnemonic) {
  return linesWhere(listing.lines, [&](const ListingLine &line) {
    return line.mnemonic == mnemonic;
  });
}

/// Whether there are some, and they differ only in their registers.
static bool areAlike(const Lines &lines) {
  return !lines.empty() &&
         all_equal(map_range(lines, std::mem_fn(&ListingLine::shape)));
}

/// The instructions that have no equivalent in `other`.
static Lines surplus(const Listing &listing, const Listing &other) {
  return linesWhere(listing.lines, [&](const ListingLine &line) {
    return !line.mnemonic.empty() && line.role != Role::Filler &&
           none_of(other.lines, [&](const ListingLine &each) {
             return each.shape == line.shape;
           });
  });
}

/// An emulator's error starts with a mnemonic, without its encoding suffix.
static std::optional<Suspect> namedByEmulator(const Outcome &outcome,
                                              const Listing &code) {
  StringRef mnemonic = StringRef(outcome.reason).split(": ").first;
  Lines named = linesWhere(code.lines, [&](const ListingLine &line) {
    return StringRef(line.mnemonic).starts_with(mnemonic);
  });
  if (outcome.verdict != Verdict::InvalidOutput || named.size() != 1)
    return std::nullopt;
  return Suspect{"The error is about this instruction", kinds::assembly, named};
}

static std::optional<Suspect> namedInComplaint(const Outcome &outcome,
                                               const Listing *code) {
  if (!outcome.compileFailure || outcome.verdict != Verdict::InvalidOutput)
    return std::nullopt;
  StringRef log = outcome.compileFailure->log;
  Suspect suspect = {"The error is about this instruction", kinds::assembly};
  SmallVector<StringRef> groups;
  if (Regex("^- instruction: *(.*)", Regex::Newline).match(log, &groups))
    suspect.lines = {{groups[1].trim().str(), "", Role::Other}};
  for (StringRef quoted : split(log, '\n'))
    if (code && suspect.lines.empty())
      suspect.lines = linesWhere(code->lines, [&](const ListingLine &line) {
        return !line.mnemonic.empty() && line.text == quoted.trim();
      });
  return suspect.lines.empty() ? std::nullopt : std::optional(suspect);
}

namespace {

/// The output of the blamed tool, with the blamed pass and without it.
class Comparison {
public:
  Comparison(const Blame &blame, IrKind kind, Language language, StringRef bad,
             StringRef good)
      : blame(blame), kind(kind), goodText(good), bad(bad, language),
        good(good, language) {}

  /// What the pass has done to a cross-lane instruction.
  std::optional<Suspect> findCrossLaneChange() const;
  /// An instruction of any kind that takes the place of at most two, while all
  /// others are unchanged.
  std::optional<Suspect> findOnlyDifference() const;

private:
  std::string cause() const;
  /// If a branch was added or removed, an instruction may only seem to have
  /// moved.
  bool keepsBranches() const;
  Suspect added(const Lines &lines, const char *grounds) const;
  std::optional<Suspect> findMove(const ListingLine &line) const;

  const Blame &blame;
  IrKind kind;
  StringRef goodText;
  Listing bad, good;
};

} // namespace

std::string Comparison::cause() const {
  if (blame.kind == Blame::Kind::Conversion)
    return formatv("{0}, after {1},", blame.name, branchesFirstPass);
  return blame.name;
}

Suspect Comparison::added(const Lines &lines, const char *grounds) const {
  const ListingLine &line = lines.front();
  Suspect suspect = {
      cause() + grounds, kind, lines, {{"CHECK-NOT: " + line.shape}}, goodText};
  // A later pass can change the operands.
  Strings byName = {"CHECK-NOT: " + bad.patternOf(line)};
  suspect.checks.insert(line.role == Role::CrossLane ? suspect.checks.begin()
                                                     : suspect.checks.end(),
                        byName);
  return suspect;
}

/// The lines where lanes diverge or reconverge, and those with this mnemonic.
static Strings skeletonOf(const Listing &listing, StringRef mnemonic = "") {
  Strings patterns;
  for (const ListingLine &line : listing.lines)
    if (line.role >= Role::Split || line.mnemonic == mnemonic)
      patterns.push_back(listing.patternOf(line));
  return patterns;
}

bool Comparison::keepsBranches() const {
  return skeletonOf(bad) == skeletonOf(good);
}

static bool hasInOrder(const Strings &skeleton, const Strings &patterns) {
  size_t found = 0;
  for (const std::string &each : skeleton)
    found += found < patterns.size() && each == patterns[found];
  return found == patterns.size();
}

/// The shortest sequence that shows the move is the likeliest to hold for any
/// right output.
std::optional<Suspect> Comparison::findMove(const ListingLine &line) const {
  Strings right = skeletonOf(good, line.mnemonic),
          wrong = skeletonOf(bad, line.mnemonic);
  std::set<std::string> alphabet(right.begin(), right.end());
  std::vector<Strings> sequences(1);
  for (size_t next = 0; next < sequences.size() && next < 500; ++next) {
    for (const std::string &pattern : alphabet) {
      Strings sequence = sequences[next];
      sequence.push_back(pattern);
      if (!hasInOrder(right, sequence))
        continue;
      if (hasInOrder(wrong, sequence)) {
        sequences.push_back(sequence);
        continue;
      }
      if (!keepsBranches() &&
          size_t(count(sequence, good.patternOf(line))) < sequence.size())
        continue;
      for (std::string &each : sequence)
        each.insert(0, "CHECK: ");
      return Suspect{"", kind, {}, {sequence}, goodText};
    }
  }
  return std::nullopt;
}

static std::string describeMove(size_t before, size_t after) {
  if (!after)
    return before > 1 ? " removes these instructions"
                      : " removes this instruction";
  if (after < before)
    return formatv(" keeps only {0} of these {1} instructions", after, before);
  return formatv(
      " moves {0} across a divergent branch, its join or a loop header",
      after > 1 ? "at least one of these instructions" : "this instruction");
}

std::optional<Suspect> Comparison::findCrossLaneChange() const {
  Lines fresh = linesWhere(surplus(bad, good), [](const ListingLine &line) {
    return line.role == Role::CrossLane;
  });
  if (!fresh.empty()) {
    if (!areAlike(fresh))
      return std::nullopt;
    return added(fresh, " creates this cross-lane instruction, and no other");
  }

  std::optional<Suspect> found;
  std::set<std::string> seen;
  for (const ListingLine &line : good.withRole(Role::CrossLane)) {
    if (!seen.insert(line.mnemonic).second)
      continue;
    std::optional<Suspect> moved = findMove(line);
    if (!moved)
      continue;
    if (found)
      return std::nullopt;
    found = std::move(moved);
    Lines before = linesNamed(good, line.mnemonic),
          after = linesNamed(bad, line.mnemonic);
    found->lines = after.size() < before.size() ? before : after;
    found->grounds = cause() + describeMove(before.size(), after.size());
  }
  return found;
}

/// The shapes of its lines, except those with the shape of `leftOut`.
static Strings shapesOf(const Listing &listing, const ListingLine &leftOut) {
  Strings shapes;
  for (const ListingLine &line : listing.lines)
    if (line.role != Role::Filler && line.shape != leftOut.shape)
      shapes.push_back(line.shape);
  return shapes;
}

std::optional<Suspect> Comparison::findOnlyDifference() const {
  Lines fresh = surplus(bad, good);
  if (!areAlike(fresh) || !keepsBranches())
    return std::nullopt;
  Strings before = shapesOf(good, fresh.front()),
          after = shapesOf(bad, fresh.front());
  if (!hasInOrder(before, after) || before.size() > after.size() + 2)
    return std::nullopt;
  return added(fresh, " creates this instruction, and no other");
}

/// If there is only one cross-lane instruction, and its constants select the
/// wrong source lane, that instruction must be wrong.
static std::optional<Suspect> misroutes(const StepOutputs &outputs,
                                        const Listing &code,
                                        const LaneTrace &trace) {
  const Target &target = outputs.target();
  Lines moves = code.withRole(Role::CrossLane);
  if (moves.size() != 1 || !code.withRole(Role::Loop).empty())
    return std::nullopt;
  Fields fields = decodeFields(moves.front(), code, target);
  mlir::Value value = outputs.wrongValue();
  auto shuffle = value ? value.getDefiningOp<mlir::gpu::ShuffleOp>() : nullptr;
  auto isMisrouted = [&](unsigned lane) {
    if (shuffle && value == shuffle.getValid())
      return fields.outOfRange.contains(lane) &&
             outputs.outcome.mismatch->expected[trace.indexOf(lane)].bits;
    auto [should, did] = trace.readingOf(lane);
    return should && did && should->lane != lane && did->lane != should->lane &&
           (did->lane != lane || fields.outOfRange.contains(lane));
  };
  if (!fields.fixSource || none_of(trace.wrong, isMisrouted))
    return std::nullopt;
  Suspect suspect = {"This is the only cross-lane instruction, and its "
                     "constants choose the wrong source lane",
                     kinds::assembly, moves};
  // A constant in a register does not show in the line.
  Listing alone = code;
  alone.lines = moves;
  if (decodeFields(moves.front(), alone, target).fixSource ||
      code.language == Language::Spirv)
    suspect.checks = {{"CHECK-NOT: " + moves.front().shape}};
  return suspect;
}

/// The bug is in an earlier step, but the wrong value is visible as a constant
/// in the optimized IR.
static std::optional<Suspect> storesConstant(StepOutputs &outputs,
                                             const LaneTrace &trace) {
  if (!outputs.blame || outputs.blamedStep().generatesCode() ||
      !outputs.target().backend().usesLlvm)
    return std::nullopt;
  Listing ir(expectedToOptional(outputs.output(kinds::optimized)).value_or(""),
             Language::LlvmIr);
  Lines stores = linesNamed(ir, "store");
  if (stores.size() != 1 || !ir.withRole(Role::Split).empty())
    return std::nullopt;
  const Mismatch &mismatch = *outputs.outcome.mismatch;
  unsigned bits = storedBits(mismatch.port.bits());
  std::string start = formatv(
      "store i{0} {1},", bits,
      SignExtend64(mismatch.actual[trace.indexOf(*trace.wrong.begin())], bits));
  if (!StringRef(stores.front().text).starts_with(start))
    return std::nullopt;
  return Suspect{"the wrong value is already a constant, which all lanes store",
                 kinds::optimized,
                 stores,
                 {{"CHECK-NOT: " + start}}};
}

/// The code of two selectors, or of two optimization levels, differs too much
/// to compare.
static std::optional<Comparison> compareBracket(StepOutputs &outputs) {
  if (!outputs.blame || !outputs.blame->bracket ||
      outputs.blame->kind == Blame::Kind::Selector ||
      outputs.blame->kind == Blame::Kind::Tool)
    return std::nullopt;
  const CompileStep &step = outputs.blamedStep();
  std::optional<StringRef> bad = expectedToOptional(outputs.output(
                               step.writes, outputs.blame->bracket->bad)),
                           good = expectedToOptional(outputs.output(
                               step.writes, outputs.blame->bracket->good));
  if (!bad || !good)
    return std::nullopt;
  return Comparison(*outputs.blame, step.writes, step.language, *bad, *good);
}

std::optional<Suspect> findSuspect(StepOutputs &outputs,
                                   const LaneTrace *trace) {
  std::optional<Listing> code = outputs.assembly();
  std::optional<Suspect> suspect =
      namedInComplaint(outputs.outcome, code ? &*code : nullptr);
  if (suspect || outputs.outcome.compileFailure)
    return suspect;

  std::optional<Comparison> comparison = compareBracket(outputs);
  if (comparison)
    suspect = comparison->findCrossLaneChange();
  if (!suspect && code)
    suspect = namedByEmulator(outputs.outcome, *code);
  if (!suspect && code && trace)
    suspect = misroutes(outputs, *code, *trace);
  if (!suspect && comparison)
    suspect = comparison->findOnlyDifference();
  if (!suspect && trace)
    suspect = storesConstant(outputs, *trace);

  // The passes after the blamed one choose other registers.
  if (suspect && code && suspect->kind == kinds::assembly &&
      areAlike(suspect->lines)) {
    Lines emitted = linesWhere(code->lines, [&](const ListingLine &line) {
      return line.shape == suspect->lines.front().shape;
    });
    if (emitted.size() == suspect->lines.size())
      suspect->lines = std::move(emitted);
  }
  return suspect;
}

} // namespace lanefuzz
