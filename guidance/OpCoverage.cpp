// Names the cells of cases and of targets.

#include "guidance/OpCoverage.h"

#include "gen/SingleOpCase.h"
#include "ir/OpTable.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

static bool hasCells(const OpRow &row) {
  return row.category == Category::CrossLane ||
         row.category == Category::WholeWave ||
         row.category == Category::Identity;
}

static std::string nameOfType(const OpRow &row, Type t) {
  bool isGeneric = llvm::is_contained(row.results, Slot::T) ||
                   llvm::any_of(row.operands, [](const OperandRule &rule) {
                     return rule.slot == Slot::T;
                   });
  return isGeneric ? llvm::formatv("{0}", t).str() : fixedType;
}

void countOpCoverage(const Case &program, OpCoverage &cells) {
  std::set<std::pair<std::string, std::string>> reached;
  program.function().walk([&](Operation *op) {
    ArrayRef<OpRow> family = rowsOf(tableNameOf(op));
    if (family.empty() || !hasCells(family.front()))
      return;
    const OpRow &row = *findRow(op, *program.config.pipeline.target);
    reached.emplace(row.name(), nameOfType(row, row.typeOf(Slot::T, op)));
  });
  for (const auto &[row, type] : reached)
    ++cells[row][type];
}

void addUncoveredOps(const Target &target, OpCoverage &cells) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  for (const OpRow &row : opTable())
    if (hasCells(row) && row.runsOn(target))
      for (auto [t, u] : typesOfRow(row, target, context))
        cells[row.name()].try_emplace(nameOfType(row, t));
}

} // namespace lanefuzz
