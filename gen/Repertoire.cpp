// Holds operations and cases against a repertoire.

#include "gen/Repertoire.h"

#include "ir/OpTable.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

std::string Repertoire::formOf(const OpRow &row, Type t) {
  return llvm::formatv("{0} : {1}", row.name(), t);
}

bool Repertoire::has(const OpRow &row, Type t) const {
  if (lacking.empty())
    return true;
  // Printing a type is slow, and few rows lack any.
  std::string name = row.name();
  auto first = lacking.lower_bound(name);
  return first == lacking.end() || !first->starts_with(name) ||
         (*first != name && !lacking.contains(formOf(row, t)));
}

bool Repertoire::suffices(const Target &target) const {
  std::set<Category> left;
  for (const OpRow &row : opTable())
    if (row.runsOn(target) && has(row))
      left.insert(row.category);
  return left.contains(Category::Scalar) && left.contains(Category::Identity) &&
         left.contains(Category::CrossLane);
}

bool Repertoire::covers(const Case &program) const {
  if (lacking.empty())
    return true;
  bool all = true;
  program.function().walk([&](Operation *op) {
    if (const OpRow *row = findRow(op, *program.config.pipeline.target))
      all &= row->hasTypes ? has(*row, row->typeOf(Slot::T, op)) : has(*row);
  });
  return all;
}

bool reducesByRedux(const Pipeline &pipeline) {
  return pipeline.target->backend() == nvptxBackend &&
         pipeline.nativeReductions;
}

bool hasRedux(const OpRow &reduction) {
  return reduction.variant != "mul" && !reduction.variant.ends_with("ui");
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
