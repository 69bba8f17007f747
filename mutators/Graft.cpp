// Clones a backward slice, and supplies its free operands.

#include "mutators/Graft.h"

#include "ir/Ports.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace lanefuzz {
namespace {

struct Importer {
  Value bind(Value loose);
  Value import(Value value);

  CaseEditor &bench;
  const Case &donor;
  const Constraints &ofDonor;
  /// The operand that the slice replaces. Null once it is an input of the
  /// slice.
  Value displaced;
  int64_t room;
  IRMapping mapping;
};

} // namespace

Value Importer::bind(Value loose) {
  auto argument = dyn_cast<BlockArgument>(loose);
  Facts demand = {
      llvm::any_of(loose.getUses(),
                   [&](OpOperand &use) { return ofDonor.mustBeDefined(use); }),
      argument && donor.function().getArgAttr(argument.getArgNumber(),
                                              uniformAttrName)};
  if (!bench.isPlain(loose.getType()))
    return bench.pool.newArgument(loose.getType(), demand.uniform);
  if (displaced && bench.pool.factsOf(displaced).meets(demand))
    return bench.pool.convert(std::exchange(displaced, nullptr),
                              loose.getType());
  return bench.pool.takeVariable(loose.getType(), demand);
}

Value Importer::import(Value value) {
  if (Value known = mapping.lookupOrNull(value))
    return known;
  Operation *op = value.getDefiningOp();
  bool isConstant = op && op->hasTrait<OpTrait::ConstantLike>();
  if (!op || (room <= 0 && !isConstant && bench.isPlain(value.getType()) &&
              llvm::none_of(value.getUses(), [&](OpOperand &use) {
                return ofDonor.isFixed(use);
              }))) {
    mapping.map(value, bind(value));
    return mapping.lookup(value);
  }

  SmallVector<Value> needed;
  op->walk([&](Operation *inner) {
    room -= !isConstant;
    for (Value operand : inner->getOperands())
      if (operand.getParentBlock() == op->getBlock())
        needed.push_back(operand);
  });
  for (Value operand : needed)
    import(operand);
  bench.builder.clone(*op, mapping);
  return mapping.lookup(value);
}

bool graft(CaseEditor &bench, const Case &donor, Value root, unsigned size) {
  Constraints ofDonor(donor);
  bool needsItsLanes = ofDonor.needsItsLanes(donor.function());
  unsigned waveSize = bench.features.target.waveSize;
  if (needsItsLanes && donor.config.threads != bench.program.config.threads &&
      (donor.config.threads % waveSize ||
       bench.program.config.threads % waveSize))
    return false;
  // What whole-wave mode computes must not leave it.
  if (ofDonor.needsItsLanes(root.getDefiningOp()) &&
      llvm::any_of(root.getUses(),
                   [&](OpOperand &use) { return ofDonor.isFixed(use); }))
    return false;

  OpOperand *use = bench.chooseOperand([&](OpOperand &use) {
    return !bench.demandOn(use).defined &&
           (!needsItsLanes || isa<func::FuncOp>(use.getOwner()->getParentOp()));
  });
  if (!use)
    return false;
  Value result = Importer{bench, donor, ofDonor, use->get(), size}.import(root);
  use->set(bench.pool.convert(bench.pool.record(result, anyValue),
                              use->get().getType()));
  return true;
}

} // namespace lanefuzz
