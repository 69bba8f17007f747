// There are three kinds of evidence: a tool's error message, what the blamed
// pass changes, and where the lanes came from.

#include "report/FaultLocation.h"

#include "lowering/PortLayout.h"
#include "report/InstructionFields.h"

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
static bool haveSameShape(const Lines &lines) {
  return !lines.empty() &&
         all_equal(map_range(lines, std::mem_fn(&ListingLine::shape)));
}

/// The instructions that have no equivalent in `other`.
static Lines linesOnlyIn(const Listing &listing, const Listing &other) {
  return linesWhere(listing.lines, [&](const ListingLine &line) {
    return !line.mnemonic.empty() && line.role != Role::Filler &&
           none_of(other.lines, [&](const ListingLine &each) {
             return each.shape == line.shape;
           });
  });
}

/// An emulator's error starts with a mnemonic, without its encoding suffix.
static std::optional<FaultLocation> namedByEmulator(const Outcome &outcome,
                                                    const Listing &code) {
  StringRef mnemonic = StringRef(outcome.reason).split(": ").first;
  Lines named = linesWhere(code.lines, [&](const ListingLine &line) {
    return StringRef(line.mnemonic).starts_with(mnemonic);
  });
  if (outcome.verdict != Verdict::InvalidOutput || named.size() != 1)
    return std::nullopt;
  return FaultLocation{"The error is about this instruction", kinds::assembly,
                       named};
}

static std::optional<FaultLocation> namedByTool(const Outcome &outcome,
                                                const Listing *code) {
  if (!outcome.compileFailure || outcome.verdict != Verdict::InvalidOutput)
    return std::nullopt;
  StringRef log = outcome.compileFailure->log;
  FaultLocation fault = {"The error is about this instruction",
                         kinds::assembly};
  SmallVector<StringRef> groups;
  if (Regex("^- instruction: *(.*)", Regex::Newline).match(log, &groups))
    fault.lines = {{groups[1].trim().str(), "", Role::Other}};
  for (StringRef quoted : split(log, '\n'))
    if (code && fault.lines.empty())
      fault.lines = linesWhere(code->lines, [&](const ListingLine &line) {
        return !line.mnemonic.empty() && line.text == quoted.trim();
      });
  return fault.lines.empty() ? std::nullopt : std::optional(fault);
}

namespace {

/// The output of the blamed tool, with the blamed pass and without it.
class PassDiff {
public:
  PassDiff(const Blame &blame, IrKind kind, Language language, StringRef bad,
           StringRef good)
      : blame(blame), kind(kind), goodText(good), bad(bad, language),
        good(good, language) {}

  /// What the pass has done to a cross-lane instruction.
  std::optional<FaultLocation> findCrossLaneChange() const;
  /// An instruction of any kind that takes the place of at most two, while all
  /// others are unchanged.
  std::optional<FaultLocation> findOnlyDifference() const;

private:
  std::string cause() const;
  /// If a branch was added or removed, an instruction may only seem to have
  /// moved.
  bool keepsBranches() const;
  FaultLocation added(const Lines &lines, const char *description) const;
  std::optional<FaultLocation> findMove(const ListingLine &line) const;

  const Blame &blame;
  IrKind kind;
  StringRef goodText;
  Listing bad, good;
};

} // namespace

std::string PassDiff::cause() const {
  if (blame.kind == Blame::Kind::Conversion)
    return formatv("{0}, when it runs after {1},", blame.name,
                   branchesFirstPass);
  return blame.name;
}

FaultLocation PassDiff::added(const Lines &lines,
                              const char *description) const {
  const ListingLine &line = lines.front();
  FaultLocation fault = {cause() + description,
                         kind,
                         lines,
                         {{"CHECK-NOT: " + line.shape}},
                         goodText};
  // A later pass can change the operands.
  Strings byName = {"CHECK-NOT: " + bad.patternOf(line)};
  fault.checks.insert(line.role == Role::CrossLane ? fault.checks.begin()
                                                   : fault.checks.end(),
                      byName);
  return fault;
}

/// The lines where lanes diverge or reconverge, and those with this mnemonic.
static Strings controlFlowOf(const Listing &listing, StringRef mnemonic = "") {
  Strings patterns;
  for (const ListingLine &line : listing.lines)
    if (line.role >= Role::Diverge || line.mnemonic == mnemonic)
      patterns.push_back(listing.patternOf(line));
  return patterns;
}

bool PassDiff::keepsBranches() const {
  return controlFlowOf(bad) == controlFlowOf(good);
}

static bool hasInOrder(const Strings &controlFlow, const Strings &patterns) {
  size_t found = 0;
  for (const std::string &each : controlFlow)
    found += found < patterns.size() && each == patterns[found];
  return found == patterns.size();
}

/// The shortest sequence that shows the move is the likeliest to hold for any
/// right output.
std::optional<FaultLocation> PassDiff::findMove(const ListingLine &line) const {
  Strings right = controlFlowOf(good, line.mnemonic),
          wrong = controlFlowOf(bad, line.mnemonic);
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
      return FaultLocation{"", kind, {}, {sequence}, goodText};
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

std::optional<FaultLocation> PassDiff::findCrossLaneChange() const {
  Lines fresh = linesWhere(linesOnlyIn(bad, good), [](const ListingLine &line) {
    return line.role == Role::CrossLane;
  });
  if (!fresh.empty()) {
    if (!haveSameShape(fresh))
      return std::nullopt;
    return added(fresh, " adds or changes only this cross-lane instruction, so "
                        "it is the likely fault");
  }

  std::optional<FaultLocation> found;
  std::set<std::string> seen;
  for (const ListingLine &line : good.withRole(Role::CrossLane)) {
    if (!seen.insert(line.mnemonic).second)
      continue;
    std::optional<FaultLocation> moved = findMove(line);
    if (!moved)
      continue;
    if (found)
      return std::nullopt;
    found = std::move(moved);
    Lines before = linesNamed(good, line.mnemonic),
          after = linesNamed(bad, line.mnemonic);
    found->lines = after.size() < before.size() ? before : after;
    found->description = cause() + describeMove(before.size(), after.size());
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

std::optional<FaultLocation> PassDiff::findOnlyDifference() const {
  Lines fresh = linesOnlyIn(bad, good);
  if (!haveSameShape(fresh) || !keepsBranches())
    return std::nullopt;
  Strings before = shapesOf(good, fresh.front()),
          after = shapesOf(bad, fresh.front());
  if (!hasInOrder(before, after) || before.size() > after.size() + 2)
    return std::nullopt;
  return added(
      fresh,
      " adds or changes only this instruction, so it is the likely fault");
}

/// If there is only one cross-lane instruction, and its constants select the
/// wrong source lane, that instruction must be wrong.
static std::optional<FaultLocation>
findWrongSourceLane(const StepOutputs &outputs, const Listing &code,
                    const LaneTrace &trace) {
  const Target &target = outputs.target();
  Lines moves = code.withRole(Role::CrossLane);
  if (moves.size() != 1 || !code.withRole(Role::Loop).empty())
    return std::nullopt;
  InstructionFields fields = decodeFields(moves.front(), code, target);
  mlir::Value value = outputs.wrongValue();
  auto shuffle = value ? value.getDefiningOp<mlir::gpu::ShuffleOp>() : nullptr;
  auto isMisrouted = [&](unsigned lane) {
    if (shuffle && value == shuffle.getValid())
      return fields.outOfRange.contains(lane) &&
             outputs.outcome.mismatch->expected[trace.indexOf(lane)].bits;
    auto [should, did] = trace.sourcesOf(lane);
    return should && did && should->lane != lane && did->lane != should->lane &&
           (did->lane != lane || fields.outOfRange.contains(lane));
  };
  if (!fields.hasConstantSource || none_of(trace.wrong, isMisrouted))
    return std::nullopt;
  FaultLocation fault = {"This is the only cross-lane instruction, and its "
                         "constants choose the wrong source lane",
                         kinds::assembly, moves};
  // A constant in a register does not show in the line.
  Listing alone = code;
  alone.lines = moves;
  if (decodeFields(moves.front(), alone, target).hasConstantSource ||
      code.language == Language::Spirv)
    fault.checks = {{"CHECK-NOT: " + moves.front().shape}};
  return fault;
}

/// The bug is in an earlier step, but the wrong value is visible as a constant
/// in the optimized IR.
static std::optional<FaultLocation> findConstantStore(StepOutputs &outputs,
                                                      const LaneTrace &trace) {
  if (!outputs.blame || outputs.blamedStep().generatesCode() ||
      !outputs.target().backend().usesLlvm)
    return std::nullopt;
  Listing ir(expectedToOptional(outputs.output(kinds::optimized)).value_or(""),
             Language::LlvmIr);
  Lines stores = linesNamed(ir, "store");
  if (stores.size() != 1 || !ir.withRole(Role::Diverge).empty())
    return std::nullopt;
  const Mismatch &mismatch = *outputs.outcome.mismatch;
  unsigned bits = storedBits(mismatch.port.bits());
  std::string start = formatv(
      "store i{0} {1},", bits,
      SignExtend64(mismatch.actual[trace.indexOf(*trace.wrong.begin())], bits));
  if (!StringRef(stores.front().text).starts_with(start))
    return std::nullopt;
  return FaultLocation{
      "the wrong value is already a constant, which all lanes store",
      kinds::optimized,
      stores,
      {{"CHECK-NOT: " + start}}};
}

/// The code of two selectors, or of two optimization levels, differs too much
/// to compare.
static std::optional<PassDiff> diffBlamedPass(StepOutputs &outputs) {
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
  return PassDiff(*outputs.blame, step.writes, step.language, *bad, *good);
}

std::optional<FaultLocation> locateFault(StepOutputs &outputs,
                                         const LaneTrace *trace) {
  std::optional<Listing> code = outputs.assembly();
  std::optional<FaultLocation> fault =
      namedByTool(outputs.outcome, code ? &*code : nullptr);
  if (fault || outputs.outcome.compileFailure)
    return fault;

  std::optional<PassDiff> diff = diffBlamedPass(outputs);
  if (diff)
    fault = diff->findCrossLaneChange();
  if (!fault && code)
    fault = namedByEmulator(outputs.outcome, *code);
  if (!fault && code && trace)
    fault = findWrongSourceLane(outputs, *code, *trace);
  if (!fault && diff)
    fault = diff->findOnlyDifference();
  if (!fault && trace)
    fault = findConstantStore(outputs, *trace);

  // The passes after the blamed one choose other registers.
  if (fault && code && fault->kind == kinds::assembly &&
      haveSameShape(fault->lines)) {
    Lines emitted = linesWhere(code->lines, [&](const ListingLine &line) {
      return line.shape == fault->lines.front().shape;
    });
    if (emitted.size() == fault->lines.size())
      fault->lines = std::move(emitted);
  }
  return fault;
}

} // namespace lanefuzz
