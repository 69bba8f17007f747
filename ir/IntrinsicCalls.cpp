// Derives an intrinsic's name from its row. A call has the operation's
// operands, and then those of its immediates that the name does not fix.

#include "ir/IntrinsicCalls.h"

#include "ir/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

static constexpr llvm::StringLiteral markName = "lanefuzz.as_intrinsic";

std::optional<std::string> intrinsicOf(const OpRow &row, Operation *op) {
  static const llvm::StringMap<StringRef> ofArith = {
      {"arith.minsi", "llvm.smin"},       {"arith.maxsi", "llvm.smax"},
      {"arith.minui", "llvm.umin"},       {"arith.maxui", "llvm.umax"},
      {"arith.minnumf", "llvm.minnum"},   {"arith.maxnumf", "llvm.maxnum"},
      {"arith.minimumf", "llvm.minimum"}, {"arith.maximumf", "llvm.maximum"}};
  StringRef name = row.opName;
  if (!row.becomes.empty())
    return llvm::formatv(/*Validate=*/false, row.becomes.c_str(),
                         row.typeOf(Slot::T, op))
        .str();
  if (name.consume_front("rocdl."))
    return "llvm.amdgcn." + llvm::join(llvm::split(name, '_'), ".");
  if (name.consume_front("llvm.intr."))
    return ("llvm." + name).str();
  if (ofArith.contains(name))
    return ofArith.lookup(name).str();
  return std::nullopt;
}

static bool callTakesImmediates(const OpRow &row) {
  return !row.opName.starts_with("nvvm.");
}

/// Nothing unless the call's operands fit the row.
static std::optional<SmallVector<int64_t>>
immediatesOf(LLVM::CallIntrinsicOp call, const OpRow &row) {
  SmallVector<int64_t> values;
  unsigned next = row.operands.size();
  for (Immediate immediate : row.immediates) {
    std::optional<int64_t> value = immediate.defaultValue();
    if (callTakesImmediates(row)) {
      immediate.attribute = "";
      immediate.operand = next++;
      value = immediate.read(call);
    }
    if (!value)
      return std::nullopt;
    values.push_back(*value);
  }
  if (next != call->getNumOperands())
    return std::nullopt;
  return values;
}

void replaceIntrinsicCalls(Operation *root) {
  root->walk([](LLVM::CallIntrinsicOp call) {
    StringRef name = tableNameOf(call);
    if (!rowsOf(name).empty() || call->getNumResults() != 1)
      return;
    for (const OpRow &row : opTable()) {
      std::optional<std::string> intrinsic = intrinsicOf(row, call);
      if (intrinsic != name && intrinsic != call.getIntrin())
        continue;
      std::optional<SmallVector<int64_t>> values = immediatesOf(call, row);
      if (!values)
        continue;
      OpBuilder builder(call);
      Operation *op = row.build(
          builder, call->getOperands().take_front(row.operands.size()),
          call->getResultTypes(), *values);
      op->setLoc(call.getLoc());
      op->setAttr(markName, builder.getUnitAttr());
      call->replaceAllUsesWith(op);
      call->erase();
      return;
    }
  });
}

void restoreIntrinsicCalls(Operation *root, const Target &target) {
  root->walk([&](Operation *op) {
    const OpRow *row = op->removeAttr(markName) ? findRow(op, target) : nullptr;
    std::optional<std::string> name =
        row ? intrinsicOf(*row, op) : std::nullopt;
    // LLVM has no index.
    if (!name || !LLVM::isCompatibleType(op->getResult(0).getType()))
      return;
    OpBuilder builder(op);
    SmallVector<Value> operands(op->getOperands());
    for (const Immediate &immediate : row->immediates)
      if (callTakesImmediates(*row) && !immediate.attribute.empty())
        operands.push_back(arith::ConstantOp::create(
            builder, op->getLoc(),
            cast<TypedAttr>(op->getAttr(immediate.attribute))));
    op->replaceAllUsesWith(LLVM::CallIntrinsicOp::create(
        builder, op->getLoc(), op->getResult(0).getType(),
        builder.getStringAttr(*name), operands));
    op->erase();
  });
}

} // namespace lanefuzz
