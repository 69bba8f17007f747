// A report's reader does not have lanefuzz's manual at hand, so each disputed
// or unverified rule is stated in place. Nothing here affects a verdict.

#include "report/Assumptions.h"

#include "ir/ControlFlow.h"
#include "ir/OpTable.h"
#include "launch/ChipFeature.h"
#include "report/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {
namespace {

struct RuleDescription {
  StringLiteral name, assumed, alternative;
};

} // namespace

/// A rule that is not here is only named.
static constexpr RuleDescription ruleDescriptions[] = {
    {"gfx9-dpp-inactive-source",
     "DPP on gfx9 treats an inactive source lane as invalid",
     "it reads that lane's register"},
    {"row-bcast-low-rows",
     "the rows that row_bcast does not reach read their own values",
     "their source is out of range"},
    {"dpp-unwritten-flag",
     "an active lane that DPP disables gets a compare or carry bit "
     "of 0",
     "the bit is unchanged"},
    {"rcp-rounding", "v_rcp_f32 rounds to nearest", "it rounds toward zero"},
    {"scalar-load-alignment",
     "a scalar load aligns its base and its offset separately",
     "it aligns their sum"},
    {"permlane-swap-exec", "a permlane swap writes only the active lanes",
     "it ignores EXEC"},
    {"gfx10-permlane-after-cmpx",
     "gfx10 needs no VALU instruction between v_cmpx and a permlane",
     "it needs one"},
    {"v-nop-before-permlane",
     "v_nop does not count as the VALU instruction that must come between "
     "v_cmpx and a permlane",
     "it counts"},
    {"ballot-exited-lanes", "a ballot's bit is 0 for a lane that has exited",
     "it is 1"},
    {"activemask-convergence",
     "all threads that can reach an activemask execute it together",
     "each executes it alone"},
    {"switch-shared-case",
     "invocations with different selectors run a shared case of a switch "
     "together",
     "they run it separately"},
    {"fma-fused", "Fma rounds once", "it rounds the product too"}};

static std::string listRules(const UnverifiedRules &rules) {
  std::string list;
  for (const std::string &name : rules) {
    const auto *rule = std::ranges::find(
        ruleDescriptions, StringRef(name),
        [](const RuleDescription &each) { return StringRef(each.name); });
    list += listItem(rule == std::end(ruleDescriptions)
                         ? name
                         : formatv("{0}: the emulator assumes that {1}. The "
                                   "alternative is that {2}.",
                                   name, rule->assumed, rule->alternative)
                               .str());
  }
  return list;
}

static bool isInLoop(mlir::Operation *op) {
  while ((op = op->getParentOp()))
    if (isLoop(op))
      return true;
  return false;
}

/// The reasons for which the reference can dispute a result of `op` whose
/// operands are not disputed. docs/cases.md has the same list.
static Strings reasonsToDispute(mlir::Operation *op, const OpRow &row,
                                const Target &target) {
  StringRef name = row.opName;
  bool isDpp = name.ends_with(".dpp");
  const std::pair<bool, const char *> reasons[] = {
      {isDpp && !target.has(ChipFeature::DppFetchInactive),
       "The gfx9 manuals do not say what DPP reads from an inactive lane. The "
       "expected values treat such a source as invalid."},
      {isDpp && row.variant.starts_with("row_bcast"),
       "The manuals name no source for the rows that row_bcast does not reach. "
       "The expected values have those lanes read themselves."},
      {name.contains("permlane") && name.contains("swap"),
       "With some lanes inactive, MLIR's documentation has the swap respect "
       "EXEC, and AMD's manual has it ignore EXEC. The expected values follow "
       "MLIR."},
      {name.contains("bpermute"),
       "The ISA says that reading an inactive lane gives 0, but LLVM does not "
       "promise that, and its folds can give another value. The expected "
       "values follow the ISA."},
      {name == "gpu.shuffle",
       "MLIR's documentation is silent or contradicts itself if the width is "
       "not a power of two, the offset is negative, or the lane or its source "
       "is outside the width."},
      {name.starts_with("nvvm.") && name.ends_with(".sync"),
       "PTX does not say what happens when the lanes of one instruction give "
       "different member masks. The expected values treat each mask as a "
       "separate group."},
      {name.starts_with("nvvm.read.") && op->hasAttr("range"),
       "Its range attribute is a promise that lanefuzz does not check."},
      {name.starts_with("spirv.GroupNonUniformBallot"),
       "SPIR-V does not say whether a ballot's bits beyond the last lane of a "
       "partial subgroup count. The expected values count them."},
      {row.category == Category::CrossLane && isInLoop(op) &&
           target.backend().convergence == Convergence::Implicit,
       "If it runs only on the way out of a loop, LLVM may run it jointly for "
       "lanes that leave in different iterations, since there are no "
       "convergence tokens. The expected values keep the iterations apart."}};
  Strings found;
  for (auto [applies, reason] : reasons)
    if (applies)
      found.push_back(reason);
  return found;
}

/// An item for each operation that makes a disputed value from undisputed ones.
static std::string listDisputes(const Case &program, const Outcome &outcome) {
  Observations observed;
  evaluate(program, makeInputs(program, outcome.inputSet.value_or(0)),
           referenceStepBudget, &observed);
  auto isDisputed = [&](mlir::Value value) {
    return any_of(observed[value],
                  [](Lane lane) { return lane.state == State::Disputed; });
  };
  const Target &target = *program.config.pipeline.target;
  std::set<std::string> items;
  program.function().walk([&](mlir::Operation *op) {
    if (none_of(op->getResults(), isDisputed) ||
        any_of(op->getOperands(), isDisputed))
      return;
    if (const OpRow *row = findRow(op, target))
      for (const std::string &reason : reasonsToDispute(op, *row, target))
        items.insert(listItem(row->name() + ": " + reason));
  });
  return join(items, "");
}

static void describeDispute(const Case &program, const Outcome &outcome,
                            Strings &parts) {
  std::string disputes = listDisputes(program, outcome);
  parts.push_back(paragraph(
      std::string("Only disputed lanes differ. Their expected value is the "
                  "likely one, but the documentation does not promise it, so "
                  "this may not be a bug.") +
      (disputes.empty() ? "" : " The doubt comes from:")));
  parts.push_back(disputes);
}

static StringRef introduceRules(const Outcome &outcome, bool disputed) {
  if (outcome.device || disputed)
    return "The emulator's run used these rules, which have not been verified "
           "on hardware:";
  if (outcome.verdict == Verdict::SpecGap)
    return "The result depends on rules that have not been verified on "
           "hardware. If the hardware follows the alternative, the code is "
           "correct:";
  return "The emulator's run used rules that have not been verified on "
         "hardware, but the code is wrong under their alternatives too:";
}

static std::string describeWhereSeen(const Outcome &outcome) {
  if (outcome.verdict == Verdict::ExecutorMismatch)
    return "Both got the same compiled code, so this is not yet a report for "
           "LLVM. The fault can be in the device, in its driver, or in "
           "lanefuzz's emulator or runner.";
  if (outcome.device)
    return "The failure was seen on " + *outcome.device +
           ". lanefuzz's emulator alone does not establish it.";
  if (!outcome.confirmedOn.empty())
    return "The failure was seen on lanefuzz's emulator, and confirmed on " +
           join(outcome.confirmedOn, " and ") + ".";
  return "The failure was seen on lanefuzz's emulator, and has not been "
         "confirmed on a GPU.";
}

Strings describeAssumptions(const Case &program, const Outcome &outcome) {
  Strings parts;
  if (outcome.stoodIn)
    parts.push_back(paragraph("The toolchain lacks gpu.ballot, so lanefuzz "
                              "replaced it with the backend's own ballot."));
  if (outcome.compileFailure) {
    parts.push_back(paragraph("This is a compile-time failure, so no GPU is "
                              "needed to reproduce it."));
    return parts;
  }

  bool disputed =
      outcome.mismatch && outcome.mismatch->level == State::Disputed;
  if (disputed)
    describeDispute(program, outcome, parts);
  std::string ending = describeWhereSeen(outcome);
  if (outcome.rules.empty()) {
    ending +=
        " The run used none of the rules that lanefuzz marks as unverified.";
  } else {
    parts.push_back(paragraph(introduceRules(outcome, disputed)));
    parts.push_back(listRules(outcome.rules));
  }
  parts.push_back(paragraph(ending));
  return parts;
}

} // namespace lanefuzz
