// Applies random mutators, removes dead code, and checks with the reference
// that the result is defined.

#include "mutators/MutationEngine.h"

#include "exec/reference/Reference.h"
#include "mutators/Mutators.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

namespace lanefuzz {

/// A larger case costs more to compile than it gives.
static constexpr unsigned maxOperations = 60;
static constexpr unsigned attempts = 8;

static constexpr Mutator mutators[] = {
    {"splice", spliceDonor, 2},        {"idiom", insertIdiom, 4},
    {"immediate", changeImmediate, 3}, {"operand", changeOperand, 2},
    {"type", changeType, 4},           {"operation", changeOperation, 9},
    {"order", swapOperands, 2},        {"uniform", makeUniform, 1},
    {"constant", makeConstant, 1},     {"branch", wrapInBranch, 2},
    {"loop", wrapInLoop, 1},           {"sink", sinkIntoRegion, 1},
    {"hoist", hoistOutOfRegion, 1},    {"removal", removeOperation, 1}};

ArrayRef<Mutator> allMutators() { return mutators; }
const Mutator &spliceMutator() { return mutators[0]; }

static const Mutator &drawMutator(Random &random) {
  SmallVector<const Mutator *, 32> weighted;
  for (const Mutator &mutator : mutators)
    weighted.append(mutator.weight, &mutator);
  return *random.pick(weighted);
}

static void removeDeadCode(func::FuncOp function) {
  function.getBody().walk<WalkOrder::PostOrder, ReverseIterator>(
      [](Operation *op) {
        if (op->use_empty() && !op->hasTrait<OpTrait::IsTerminator>() &&
            !op->walk([](memref::StoreOp) {
                 return WalkResult::interrupt();
               }).wasInterrupted())
          op->erase();
      });
  BitVector unused(function.getNumArguments());
  for (BlockArgument argument : function.getArguments())
    unused[argument.getArgNumber()] = argument.use_empty();
  (void)function.eraseArguments(unused);
}

/// The sets of inputs on which no lane of an output is defined.
static unsigned countUndefinedSets(const Case &program) {
  Reference reference(program);
  unsigned sets = countInputSets(program), undefined = 0;
  for (unsigned set : llvm::seq(sets)) {
    Evaluation evaluation = reference.evaluate(makeInputs(program, set));
    if (evaluation.endless)
      return sets;
    undefined +=
        llvm::none_of(evaluation.outputs, [](const Evaluation::Output &output) {
          return llvm::any_of(output.values, std::mem_fn(&Lane::isDefined));
        });
  }
  return undefined;
}

/// The mutant must be defined on all its inputs. If its parent is not, it must
/// be defined on at least as many, and on at least one.
bool MutationEngine::isDefined(const Case &mutant, const Case &parent) {
  unsigned undefined = countUndefinedSets(mutant);
  bool defined = undefined == 0 || (undefined < countInputSets(mutant) &&
                                    undefined <= countUndefinedSets(parent));
  ++counts.made;
  counts.undefined += !defined;
  return defined;
}

/// Leaves `program` as it is unless it succeeds.
bool MutationEngine::step(Case &program, const Case *donor,
                          const Mutator &mutator) {
  Case changed = program.clone();
  CaseEditor editor(changed, donor, random, supported);
  if (!mutator.apply(editor))
    return false;
  removeDeadCode(changed.function());
  if (changed.countOperations() >
          std::max(maxOperations, program.countOperations()) ||
      errorToBool(changed.checkSupported()))
    return false;
  program = std::move(changed);
  return true;
}

std::optional<Case> MutationEngine::mutate(const Case &parent,
                                           const Case *donor,
                                           const Mutator *only) {
  for (unsigned attempt = 0; attempt < attempts; ++attempt) {
    Case mutant = parent.clone();
    bool changed = false;
    for (int64_t left = only ? 1 : random.between(steps.first, steps.second);
         left > 0; --left)
      changed |= step(mutant, donor, only ? *only : drawMutator(random));
    if (changed && supported.covers(mutant) && lowersReductions(mutant) &&
        isDefined(mutant, parent))
      return mutant;
  }
  return std::nullopt;
}

} // namespace lanefuzz
