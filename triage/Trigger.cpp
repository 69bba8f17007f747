// Makes statements about operations and configurations.

#include "triage/Trigger.h"

#include "exec/reference/Reference.h"
#include "ir/ArgsAndResults.h"
#include "ir/ControlFlow.h"
#include "ir/OpTable.h"
#include "triage/CaseTraits.h"
#include "triage/Uniformity.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace lanefuzz {
namespace {

class StatementCollector {
public:
  explicit StatementCollector(const Case &program)
      : pipeline(program.config.pipeline), uniformity(program) {
    if (pipeline.selector == Selector::Global)
      said.insert("GlobalISel");
    if (pipeline.nativeReductions)
      said.insert("native reductions");
    if (pipeline.opt == 0)
      said.insert("O0");
    for (const std::string &pass : pipeline.passes)
      said.insert("pass " + pass);
  }

  void describe(Operation *op, bool withUsers);

  Trigger said;

private:
  const Pipeline &pipeline;
  Uniformity uniformity;
};

} // namespace

void StatementCollector::describe(Operation *op, bool withUsers) {
  const OpRow *row = findRow(op, *pipeline.target);
  if (!row || row->category == Category::Constant)
    return;
  std::string family = familyOf(*row);
  auto say = [&](const Twine &more) { said.insert((family + more).str()); };
  say("");
  if (op->getNumRegions()) {
    if (op->getNumResults())
      say(" with a result");
    if (mergesUniformValue(op, uniformity))
      say(" that a uniform value leaves");
    return;
  }

  if (isInBranch(op))
    say(" in a branch");
  if (op->getParentOfType<LoopLikeOpInterface>())
    say(" in a loop");
  if (row->hasTypes && isa<VectorType>(row->typeOf(Slot::T, op)))
    say(" of a vector");
  if (movesUniformValue(op, *row, uniformity))
    say(" of a uniform value");
  for (OpOperand &use : op->getUses()) {
    if (use.getOwner()->getBlock() != op->getBlock())
      say(" used in a deeper region");
    if (!withUsers)
      continue;
    if (cast<OpResult>(use.get()).getResultNumber() > 0)
      say(" " + row->variant + " with its second result");
    const OpRow *user = findRow(use.getOwner(), *pipeline.target);
    if (user && user->hasTypes)
      say(" into operand " + Twine(use.getOperandNumber()) + " of " +
          familyOf(*user));
  }
}

Trigger statementsAbout(const Case &program) {
  StatementCollector collector(program);
  program.function().getBody().walk([&](Operation *op) {
    collector.describe(op, /*withUsers=*/true);
    if (const OpRow *row = findRow(op, *program.config.pipeline.target))
      collector.said.insert("row " + row->name());
  });
  return collector.said;
}

/// In a larger case, too many values are the same in all lanes by chance.
static constexpr unsigned maxOperationsToObserve = 16;

/// The optimizer can prove more values uniform than `Uniformity` does, such as
/// x - x. This goes by what the reference sees on the case's inputs.
static void addObservedUniformity(const Case &reduced, Trigger &said) {
  llvm::DenseSet<Value> varying;
  for (unsigned set : llvm::seq(countInputSets(reduced))) {
    Observations observed;
    evaluate(reduced, makeInputs(reduced, set), referenceStepBudget, &observed);
    for (const auto &[value, lanes] : observed) {
      std::set<uint64_t> seen;
      for (Lane lane : lanes)
        if (lane.state != State::Unspecified)
          seen.insert(lane.bits);
      if (seen.size() > 1)
        varying.insert(value);
    }
  }
  auto isUniform = [&](Value value) { return !varying.contains(value); };
  Uniformity uniformity(reduced);
  reduced.function().getBody().walk([&](Operation *op) {
    const OpRow *row = findRow(op, *reduced.config.pipeline.target);
    if (!row)
      return;
    if (op->getNumRegions() && uniformity.diverges(op) &&
        llvm::any_of(valuesLeaving(op), isUniform))
      said.insert(familyOf(*row) + " that a uniform value leaves");
    if (row->category == Category::CrossLane && !row->operands.empty() &&
        isUniform(op->getOperand(row->operands.size() - 1)) &&
        row->operands.back().precondition == Precondition::None)
      said.insert(familyOf(*row) + " of a uniform value");
  });
}

Trigger detailedStatementsAbout(const Case &reduced) {
  Trigger said = statementsAbout(reduced);
  const Target &target = *reduced.config.pipeline.target;
  said.insert("wave" + std::to_string(target.waveSize));
  if (reduced.countOperations() <= maxOperationsToObserve)
    addObservedUniformity(reduced, said);
  if (traitsOf(reduced).farOffset)
    said.insert("far offset");
  reduced.function().getBody().walk([&](Operation *op) {
    const OpRow *row = findRow(op, target);
    if (!row || !row->hasTypes)
      return;
    unsigned bits = totalBits(row->typeOf(Slot::T, op));
    said.insert(familyOf(*row) + " of " + std::to_string(bits) + " bits");
    if (!llvm::isPowerOf2_32(bits))
      said.insert("odd width");
    if (row->category == Category::CrossLane)
      said.insert("cross-lane operation");
    if (!row->variant.empty())
      said.insert(familyOf(*row) + " " + row->variant.str());
  });
  reduced.function().getBody().walk([&](Operation *op) {
    if (op->getNumRegions())
      said.insert(isLoop(op) ? "loop" : "branch");
  });
  return said;
}

bool allHold(const Trigger &wanted, const Trigger &statements) {
  return llvm::all_of(wanted, [&](StringRef statement) {
    bool negated = statement.consume_front("no ");
    return statements.contains(statement.str()) != negated;
  });
}

static Trigger triggerOfControlFlow(const Case &reduced) {
  StatementCollector collector(reduced);
  reduced.function().getBody().walk([&](Operation *op) {
    if (op->getNumRegions())
      collector.describe(op, /*withUsers=*/false);
  });
  return collector.said;
}

Trigger triggerOf(const Case &reduced) {
  StatementCollector collector(reduced);
  Operation *subject = subjectOf(reduced);
  const OpRow *row =
      subject ? findRow(subject, *reduced.config.pipeline.target) : nullptr;
  if (hasControlFlow(reduced) && (!row || row->category == Category::Scalar))
    return triggerOfControlFlow(reduced);
  if (!row)
    return collector.said;

  // Where control flow touches the subject, any user will do.
  bool touched = subject->getBlock() != &reduced.function().front() ||
                 subject->isUsedOutsideOfBlock(subject->getBlock());
  collector.describe(subject, /*withUsers=*/!touched);
  // If the simplest form of the operation had failed, that would be left.
  if (!touched && row != rowsOf(row->opName).begin())
    collector.said.insert("row " + row->name());
  // The subject alone would cover far too much.
  if (!touched && hasControlFlow(reduced))
    collector.said.merge(triggerOfControlFlow(reduced));
  return collector.said;
}

void addTrigger(std::vector<Trigger> &triggers, const Trigger &trigger) {
  if (trigger.empty() || llvm::any_of(triggers, [&](const Trigger &other) {
        return std::ranges::includes(trigger, other);
      }))
    return;
  std::erase_if(triggers, [&](const Trigger &other) {
    return std::ranges::includes(other, trigger);
  });
  triggers.insert(llvm::upper_bound(triggers, trigger), trigger);
}

bool mapTriggers(llvm::json::ObjectMapper &object, llvm::StringLiteral key,
                 std::vector<Trigger> &triggers) {
  std::vector<Strings> lists;
  if (!object.mapOptional(key, lists))
    return false;
  for (const Strings &statements : lists)
    triggers.emplace_back(statements.begin(), statements.end());
  return true;
}

llvm::json::Value toJSON(const std::vector<Trigger> &triggers) {
  llvm::json::Array array;
  for (const Trigger &trigger : triggers)
    array.push_back(llvm::json::Array(trigger));
  return array;
}

} // namespace lanefuzz
