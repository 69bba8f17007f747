// Checks operations and cases against what a toolchain supports.

#include "gen/SupportedOps.h"

#include "ir/OpTable.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

std::string SupportedOps::formOf(const OpRow &row, Type t) {
  return llvm::formatv("{0} : {1}", row.name(), t);
}

std::string SupportedOps::formOf(const OpRow &row, const Immediate &immediate) {
  return llvm::formatv("{0} : {1}", row.name(), immediate.attribute);
}

bool SupportedOps::hasAllOf(const OpRow &row) const {
  auto first = lacking.lower_bound(std::string_view(row.opName));
  return first == lacking.end() || !first->starts_with(row.opName);
}

bool SupportedOps::has(const OpRow &row) const {
  return hasAllOf(row) || !lacking.contains(row.name());
}

bool SupportedOps::has(const OpRow &row, Type t) const {
  return hasAllOf(row) || (has(row) && !lacking.contains(formOf(row, t)));
}

bool SupportedOps::has(const OpRow &row, ArrayRef<int64_t> immediates) const {
  if (hasAllOf(row))
    return true;
  for (auto [immediate, value] : llvm::zip_equal(row.immediates, immediates))
    if (value != immediate.defaultValue() &&
        lacking.contains(formOf(row, immediate)))
      return false;
  return true;
}

bool SupportedOps::suffices(const Target &target) const {
  std::set<Category> left;
  for (const OpRow &row : opTable())
    if (row.runsOn(target) && has(row))
      left.insert(row.category);
  return left.contains(Category::Scalar) && left.contains(Category::Identity) &&
         left.contains(Category::CrossLane);
}

bool SupportedOps::covers(const Case &program) const {
  bool all = true;
  program.function().walk([&](Operation *op) {
    ArrayRef<OpRow> family = rowsOf(tableNameOf(op));
    if (family.empty() || hasAllOf(family.front()))
      return;
    if (const OpRow *row = findRow(op, *program.config.pipeline.target))
      all &=
          (row->hasTypes ? has(*row, row->typeOf(Slot::T, op)) : has(*row)) &&
          has(*row, *row->readImmediates(op));
  });
  return all;
}

bool reducesByRedux(const Pipeline &pipeline) {
  return pipeline.target->backend() == nvptxBackend &&
         pipeline.nativeReductions;
}

bool hasRedux(const OpRow &reduction) {
  return reduction.variant != "mul" && !reduction.variant.ends_with("ui") &&
         !reduction.variant.ends_with("f");
}

bool lowersReductions(const Case &program) {
  const Pipeline &pipeline = program.config.pipeline;
  bool all = true;
  if (reducesByRedux(pipeline))
    program.function().walk([&](gpu::SubgroupReduceOp op) {
      all &= hasRedux(*findRow(op, *pipeline.target)) &&
             op.getType().isInteger(32) && !op.getClusterSize() &&
             op.getUniform();
    });
  return all;
}

} // namespace lanefuzz
