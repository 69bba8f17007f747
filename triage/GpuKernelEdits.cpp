// Removes an operation, replaces it by an operand, or flattens it.

#include "triage/GpuKernelEdits.h"

#include "ir/Context.h"
#include "ir/ControlFlow.h"
#include "lowering/GpuKernel.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace lanefuzz {

/// An operation has at most this many edits.
static constexpr unsigned variants = 2;

static bool edit(Operation *op, unsigned variant) {
  if (isBranch(op) || isLoop(op)) {
    flatten(op, variant);
    return true;
  }
  if (op->use_empty() && variant == 0) {
    op->erase();
    return true;
  }
  if (op->getNumResults() != 1 || variant >= op->getNumOperands() ||
      op->getOperand(variant).getType() != op->getResult(0).getType())
    return false;
  op->getResult(0).replaceAllUsesWith(op->getOperand(variant));
  op->erase();
  return true;
}

/// From the last to the first.
static SmallVector<Operation *> operationsOfKernel(ModuleOp module) {
  SmallVector<Operation *> found;
  module.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    // The body of a reduction must stay associative and commutative.
    if (op->getParentOfType<gpu::GPUFuncOp>() &&
        !op->getParentOfType<gpu::AllReduceOp>() &&
        !op->hasTrait<OpTrait::IsTerminator>())
      found.push_back(op);
  });
  return found;
}

bool tryGpuKernelEdits(const KernelCase &program,
                       function_ref<bool(KernelCase)> accepts) {
  std::unique_ptr<MLIRContext> context = createContext();
  ScopedDiagnosticHandler quiet(context.get(), [](Diagnostic &) {});
  OwningOpRef<ModuleOp> module = parseGpuKernel(program, *context);
  for (Operation *op : operationsOfKernel(*module))
    for (unsigned variant : llvm::seq(variants)) {
      IRMapping mapping;
      OwningOpRef<ModuleOp> copy = cast<ModuleOp>(module.get()->clone(mapping));
      if (!edit(mapping.lookup(op), variant))
        continue;
      for (Operation *other : operationsOfKernel(*copy))
        if (isOpTriviallyDead(other))
          other->erase();
      KernelCase candidate = program;
      if (succeeded(verify(*copy)) &&
          !errorToBool(setGpuKernel(candidate, *copy)) &&
          accepts(std::move(candidate)))
        return true;
    }
  return false;
}

} // namespace lanefuzz
