// Writes the explanation of a finding: a paragraph for each kind of evidence.

#include "report/Explanation.h"

#include "ir/OpTable.h"
#include "report/Assumptions.h"
#include "report/InstructionFields.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static constexpr size_t rowsShown = 8, instructionsShown = 4;

static std::string outputName(const Mismatch &mismatch,
                              const LaneTrace &trace) {
  std::string name = mismatch.port.name();
  return trace.elements > 1
             ? formatv("element {0} of {1}", trace.element, name).str()
             : name;
}

static std::string tabulate(const Mismatch &mismatch, const LaneTrace &trace) {
  auto show = [](const std::optional<LaneTrace::Source> &source) {
    return source ? formatv("{0} of lane {1}", source->argument.name(),
                            source->lane)
                        .str()
                  : "-";
  };
  std::vector<Strings> rows = {
      {"lane", "expected", "actual", "should read", "did read"}};
  size_t columns = 3;
  for (unsigned lane : trace.wrong) {
    if (rows.size() > rowsShown)
      break;
    auto [should, did] = trace.sourcesOf(lane);
    if (should || did)
      columns = 5;
    size_t index = trace.indexOf(lane);
    rows.push_back({utostr(lane),
                    hexOf(mismatch.expected[index].bits, mismatch.port.bits()),
                    hexOf(mismatch.actual[index], mismatch.port.bits()),
                    show(should), show(did)});
  }

  std::vector<size_t> widths(columns);
  for (const Strings &row : rows)
    for (auto [width, cell] : zip(widths, row))
      width = std::max(width, cell.size());
  std::string table;
  for (const Strings &row : rows) {
    std::string line;
    for (auto [width, cell] : zip(widths, row))
      line += "  " + cell + std::string(width - cell.size(), ' ');
    table.append(StringRef(line).rtrim()).append("\n");
  }
  if (trace.wrong.size() > rowsShown)
    table += formatv("  and {0} more\n", trace.wrong.size() - rowsShown);
  return table;
}

/// The sources of every wrong lane N, such as "lane N ^ 1", if one rule gives
/// them all.
static std::optional<std::string>
ruleFor(ArrayRef<std::optional<Numbers>> sources, const Numbers &wrong) {
  auto holds = [&](auto relate) -> std::optional<std::set<int>> {
    std::set<std::set<int>> seen;
    for (unsigned lane : wrong) {
      std::set<int> related;
      for (unsigned source : *sources[lane])
        related.insert(relate(int(source), int(lane)));
      seen.insert(related);
    }
    return seen.size() == 1 ? std::optional(*seen.begin()) : std::nullopt;
  };
  if (holds([](int source, int) { return source; }))
    return listOf("lane", *sources[*wrong.begin()]);

  std::optional<std::set<int>> masks = holds(std::bit_xor()),
                               distances = holds(std::minus());
  std::optional<std::set<int>> &terms = distances ? distances : masks;
  if (!terms || terms->size() > 3)
    return std::nullopt;
  Strings lanes;
  for (int term : *terms)
    lanes.push_back(!term ? "N"
                          : formatv("N {0} {1}",
                                    !distances ? "^"
                                    : term < 0 ? "-"
                                               : "+",
                                    std::abs(term))
                                .str());
  return (lanes.size() > 1 ? "lanes " : "lane ") + join(lanes, " and ");
}

static std::string describe(const LaneTrace::Dependence &dependence,
                            const Numbers &wrong) {
  const auto &[argument, should, did, affectsControlFlow] = dependence;
  Numbers differing;
  for (unsigned lane : wrong)
    if (should[lane] && did[lane] && should[lane] != did[lane])
      differing.insert(lane);
  if (differing.empty())
    return "";

  std::optional<std::string> wanted = ruleFor(should, differing),
                             taken = ruleFor(did, differing);
  unsigned first = *differing.begin();
  std::string where = differing == wrong ? "In each wrong lane N,"
                                         : "In each lane N among " +
                                               listOf("lane", differing) + ",";
  if (!wanted || !taken || differing.size() == 1) {
    where = formatv("In lane {0},{1}", first,
                    differing.size() > 1 ? " for example," : "");
    wanted = listOf("lane", *should[first]);
    taken = listOf("lane", *did[first]);
  }
  if (should[first]->empty())
    return formatv("{0} the output should not depend on {1} at all. In the "
                   "compiled code it depends on that argument's value in {2}. ",
                   where, argument.name(), *taken);
  return formatv("{0} the output should depend on the value that {1} has in "
                 "{2}. In the compiled code it {3}. ",
                 where, argument.name(), *wanted,
                 did[first]->empty()
                     ? "does not depend on that argument at all"
                     : "depends on the value in " + *taken + " instead");
}

/// Whether the output is the unmodified result of a ballot.
static bool isBallot(const StepOutputs &outputs) {
  mlir::Value value = outputs.wrongValue();
  mlir::Operation *op = value ? value.getDefiningOp() : nullptr;
  const OpRow *row = op ? findRow(op, outputs.target()) : nullptr;
  return row && row->uniformResult &&
         (row->opName.ends_with_insensitive("ballot") ||
          row->variant == "ballot");
}

static std::string describeBits(const StepOutputs &outputs,
                                const LaneTrace &trace) {
  const Mismatch &mismatch = *outputs.outcome.mismatch;
  uint64_t missing = 0, extra = 0, actual = 0;
  for (unsigned lane : trace.wrong) {
    size_t index = trace.indexOf(lane);
    missing |= mismatch.expected[index].bits & ~mismatch.actual[index];
    extra |= ~mismatch.expected[index].bits & mismatch.actual[index];
    actual |= mismatch.actual[index];
  }

  std::string text;
  bool ballot = isBallot(outputs);
  if (mismatch.port.bits() == 64 && !Lo_32(missing | extra))
    text = formatv("Only the upper half{0} is wrong{1}. ",
                   ballot ? " of the ballot, for lanes 32-63," : "",
                   Hi_32(actual) ? "" : ": it is 0");
  if (!ballot)
    return text;
  // A ballot of SPIR-V is a vector of words.
  unsigned first =
      mismatch.port.kind == Port::Kind::Result ? 32 * trace.element : 0;
  for (auto [mask, verb] :
       {std::pair(missing, "lacks"), std::pair(extra, "wrongly has")}) {
    Numbers lanes;
    for (unsigned bit : bitsOf(mask))
      lanes.insert(first + bit);
    if (mask)
      text += formatv("The ballot {0} {1}. ", verb, listOf("lane", lanes));
  }
  return text;
}

static void describeLanes(const StepOutputs &outputs, const LaneTrace &trace,
                          Strings &parts) {
  const Mismatch &mismatch = *outputs.outcome.mismatch;
  parts.push_back(paragraph(
      formatv("In the wave that starts at thread {0}, {1} is wrong in {2}. The "
              "expected values come from lanefuzz's interpreter for the source "
              "program.",
              trace.firstThread, outputName(mismatch, trace),
              listOf("lane", trace.wrong))
          .str()));
  parts.push_back(tabulate(mismatch, trace));

  std::string text = describeBits(outputs, trace);
  for (const LaneTrace::Dependence &dependence : trace.dependences)
    text += describe(dependence, trace.wrong);
  auto where = [&](const Numbers &lanes) {
    return lanes == trace.wrong ? "each wrong lane" : listOf("lane", lanes);
  };
  if (!trace.garbage.empty())
    text += formatv("In {0} the value is garbage: the code reads an "
                    "uninitialized or undefined value. ",
                    where(trace.garbage));
  if (!trace.unstored.empty())
    text += formatv("In {0} the code does not store the whole result. ",
                    where(trace.unstored));
  parts.push_back(paragraph(text));
}

static std::string quote(ArrayRef<ListingLine> lines, const Listing *code,
                         const Target &target) {
  std::string text;
  for (const ListingLine &line : lines.take_front(instructionsShown)) {
    text += "  " + line.text + "\n";
    if (!code)
      continue;
    for (const std::string &meaning :
         decodeFields(line, *code, target).meanings)
      text += listItem(meaning, 4);
  }
  if (lines.size() > instructionsShown)
    text += formatv("  and {0} more\n", lines.size() - instructionsShown);
  return text;
}

static void describeCode(StepOutputs &outputs, const FaultLocation *fault,
                         Strings &parts) {
  const Target &target = outputs.target();
  std::optional<Listing> code = outputs.assembly();

  bool inCode = fault && fault->kind == kinds::assembly;
  if (fault) {
    std::string where = inCode ? ""
                               : formatv("In the output of {0}, ",
                                         outputs.stepFor(fault->kind).tool)
                                     .str();
    parts.push_back(paragraph(where + fault->description + ":"));
    parts.push_back(
        quote(fault->lines, inCode && code ? &*code : nullptr, target));
  }
  if (!code || inCode)
    return;
  std::vector<ListingLine> moves = code->withRole(Role::CrossLane);
  std::vector<ListingLine> spills;
  auto isSpill = [&](const ListingLine &line) {
    return code->looksLikeSgprSpill(line);
  };
  copy_if(moves, std::back_inserter(spills), isSpill);
  std::erase_if(moves, isSpill);
  append_range(moves, spills);
  std::string text = fault ? "" : "No single instruction could be blamed. ";
  if (!moves.empty())
    text += "The final code has these cross-lane instructions";
  if (!spills.empty())
    text += formatv(", of which the last {0} look like spills and reloads of "
                    "SGPRs",
                    spills.size());
  parts.push_back(paragraph(moves.empty() ? text : text + ":"));
  parts.push_back(quote(moves, &*code, target));
}

std::string explain(StepOutputs &outputs, const LaneTrace *trace,
                    const FaultLocation *fault) {
  Strings parts = {paragraph(outputs.summary())};
  if (trace)
    describeLanes(outputs, *trace, parts);
  describeCode(outputs, fault, parts);
  append_range(parts, describeAssumptions(outputs.program, outputs.outcome));
  std::erase(parts, "");
  return json::fixUTF8(join(parts, "\n"));
}

json::Object describeWave(const StepOutputs &outputs, const LaneTrace &trace) {
  constexpr StringLiteral states[] = {"defined", "disputed", "unspecified"};
  const Mismatch &mismatch = *outputs.outcome.mismatch;
  auto laneOf = [](const std::optional<LaneTrace::Source> &source) {
    return source ? json::Value(source->lane) : nullptr;
  };
  json::Array lanes;
  for (unsigned lane : seq(trace.lanes)) {
    size_t index = trace.indexOf(lane);
    Lane expected = mismatch.expected[index];
    auto [should, did] = trace.sourcesOf(lane);
    lanes.push_back(json::Object{
        {"expected",
         expected.state == State::Unspecified
             ? nullptr
             : json::Value(hexOf(expected.bits, mismatch.port.bits()))},
        {"actual", hexOf(mismatch.actual[index], mismatch.port.bits())},
        {"state", states[int(expected.state)]},
        {"wrong", trace.wrong.contains(lane)},
        {"should_read", laneOf(should)},
        {"did_read", laneOf(did)}});
  }
  return json::Object{{"output", outputName(mismatch, trace)},
                      {"wave_size", outputs.target().waveSize},
                      {"first_thread", trace.firstThread},
                      {"lanes", std::move(lanes)}};
}

} // namespace lanefuzz
