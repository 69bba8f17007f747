// Chooses where to mutate a case, and fills the generator's value pool from it.

#include "mutators/CaseEditor.h"

#include "ir/ArgsAndResults.h"
#include "ir/ControlFlow.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lanefuzz {

/// How much more likely a place at a cross-lane operation is.
static constexpr unsigned crossLaneWeight = 4;

void OpSequence::moveInto(Block &body) const {
  for (Operation *op : operations)
    op->moveBefore(&body, body.end());
  Operation *parent = body.getParentOp();
  appendYield(body, results);
  for (auto [index, inner] : llvm::enumerate(results))
    Value(inner).replaceUsesWithIf(
        parent->getResult(index),
        [&](OpOperand &use) { return !parent->isAncestor(use.getOwner()); });
}

CaseEditor::CaseEditor(Case &program, const Case *donor, Random &random,
                       const SupportedOps &supported)
    : program(program), donor(donor), random(random),
      swarm(drawSwarmConfig(random, *program.config.pipeline.target, supported,
                            *program.function().getContext())),
      constraints(program), builder(program.function().getContext()),
      pool(program.function(), builder, random, swarm) {
  func::FuncOp function = program.function();
  for (BlockArgument argument : function.getArguments())
    pool.record(argument,
                {true, bool(function.getArgAttr(argument.getArgNumber(),
                                                uniformAttrName))});
  function.getBody().walk<WalkOrder::PreOrder>(
      [&](Operation *op) { recordGuarantees(op); });
}

/// Nothing is guaranteed about a value from memory or from a region.
void CaseEditor::recordGuarantees(Operation *op) {
  const OpRow *row = constraints.rowOf(op);
  if (!row)
    return;
  Guarantees known = uniformValue;
  for (Value operand : op->getOperands())
    known = known & pool.guaranteesOf(operand);
  if (row->category == Category::Identity) {
    known = definedValue;
  } else if (row->category == Category::CrossLane) {
    known.defined &= !row->mayBeDisputed && !row->offsetOperand() &&
                     isa<func::FuncOp>(op->getParentOp());
    known.uniform = known.defined && row->uniformResult;
  } else if (row->category > Category::CrossLane) {
    known = anyValue;
  }
  for (Value result : op->getResults())
    pool.record(result, known);
  for (Region &region : op->getRegions())
    for (Value argument : region.getArguments())
      pool.record(argument, anyValue);
}

bool CaseEditor::isConvertible(Type type) const {
  if (!isValueType(type) || getElementTypeOrSelf(type).isIndex())
    return false;
  return !isa<VectorType>(type) ||
         (!swarm.target.backend().isShader &&
          llvm::is_contained(vectorTypes(*type.getContext()), type));
}

bool CaseEditor::crossesLanes(Operation *op) const {
  const OpRow *row = constraints.rowOf(op);
  return row && row->category == Category::CrossLane;
}

bool CaseEditor::mayChange(Operation *op) const {
  const OpRow *row = constraints.rowOf(op);
  return row && row->hasTypes && row->category != Category::WholeWave &&
         !constraints.isFixed(op) &&
         !(crossesLanes(op) && constraints.mustBeDefined(op));
}

bool CaseEditor::mayMove(Operation *op) const {
  return constraints.rowOf(op) && !op->hasTrait<OpTrait::ConstantLike>() &&
         !constraints.isFixed(op) && !constraints.dependsOnLanes(op) &&
         !op->walk([&](Operation *inner) {
              return crossesLanes(inner) && constraints.mustBeDefined(inner)
                         ? WalkResult::interrupt()
                         : WalkResult::advance();
            }).wasInterrupted();
}

void CaseEditor::setInsertionPoint(Operation *op) {
  if (Operation *parent = op->getParentOp(); !isa<func::FuncOp>(parent))
    setInsertionPoint(parent);
  SmallVector<Value> inScope(op->getBlock()->getArguments());
  for (Operation &earlier :
       llvm::make_range(op->getBlock()->begin(), op->getIterator())) {
    // What whole-wave mode computes must not leave it.
    if (!earlier.hasTrait<OpTrait::ConstantLike>() &&
        !(constraints.dependsOnLanes(&earlier) &&
          llvm::any_of(earlier.getUses(), [&](OpOperand &use) {
            return constraints.isFixed(use);
          })))
      llvm::append_range(inScope, earlier.getResults());
  }
  for (Value value : inScope)
    if (isConvertible(value.getType()))
      pool.offer(value);
  builder.setInsertionPoint(op);
}

Operation *CaseEditor::chooseOperation(function_ref<bool(Operation *)> suits) {
  SmallVector<Operation *, 64> choices;
  program.function().getBody().walk([&](Operation *op) {
    if (!suits(op))
      return;
    bool isNear =
        crossesLanes(op) || llvm::any_of(op->getOperands(), [&](Value operand) {
          return crossesLanes(operand.getDefiningOp());
        });
    choices.append(isNear ? crossLaneWeight : 1, op);
  });
  if (choices.empty())
    return nullptr;
  Operation *chosen = random.pick(choices);
  setInsertionPoint(chosen);
  return chosen;
}

OpOperand *CaseEditor::chooseOperand(function_ref<bool(OpOperand &)> suits) {
  auto usesOf = [&](Operation *op) {
    SmallVector<OpOperand *> uses;
    for (OpOperand &use : op->getOpOperands())
      if (mayReplace(use) && (!suits || suits(use)))
        uses.push_back(&use);
    return uses;
  };
  Operation *op =
      chooseOperation([&](Operation *op) { return !usesOf(op).empty(); });
  return op ? random.pick(usesOf(op)) : nullptr;
}

std::optional<OpSequence> CaseEditor::chooseSequence() {
  Operation *next = chooseOperation([&](Operation *op) { return mayMove(op); });
  if (!next)
    return std::nullopt;
  OpSequence sequence;
  for (int64_t left = random.between(1, 4); left > 0 && mayMove(next);
       --left, next = next->getNextNode())
    sequence.operations.push_back(next);

  for (Operation *op : sequence.operations)
    for (Value result : op->getResults()) {
      if (llvm::all_of(result.getUsers(), [&](Operation *user) {
            return op->getBlock()
                ->findAncestorOpInBlock(*user)
                ->isBeforeInBlock(next);
          }))
        continue;
      if (!isConvertible(result.getType()))
        return std::nullopt;
      sequence.results.push_back(result);
    }
  return sequence;
}

void CaseEditor::rebuild(Operation *op, const OpRow &row,
                         ArrayRef<int64_t> immediates) {
  op->replaceAllUsesWith(
      row.build(builder, op->getOperands().take_front(row.operands.size()),
                op->getResultTypes(), immediates));
  op->erase();
}

} // namespace lanefuzz
