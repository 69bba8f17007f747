// Gathers the rows of all dialects, and finds the row of an operation.

#include "ir/OpTable.h"

#include "ir/rows/Rows.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

ArrayRef<OpRow> opTable() {
  static const rows::Rows table = [] {
    rows::Rows all;
    for (auto add :
         {rows::addAmdRows, rows::addAmdLaneRows, rows::addNvidiaRows,
          rows::addSpirvRows, rows::addGpuRows, rows::addScalarRows})
      add(all);
    return all;
  }();
  return table;
}

ArrayRef<OpRow> rowsOf(StringRef opName) {
  static const llvm::StringMap<ArrayRef<OpRow>> index = [] {
    llvm::StringMap<ArrayRef<OpRow>> byName;
    for (const OpRow &row : opTable()) {
      ArrayRef<OpRow> &family = byName[row.opName];
      family = {family.empty() ? &row : family.begin(), &row + 1};
    }
    return byName;
  }();
  return index.lookup(opName);
}

/// Such as "i32" or "v2bf16".
static bool isTypeSuffix(StringRef word) {
  unsigned number = 0;
  if (word.consume_front("v") && word.consumeInteger(10, number))
    return false;
  return (word.consume_front("i") || word.consume_front("f") ||
          word.consume_front("bf")) &&
         !word.getAsInteger(10, number);
}

StringRef tableNameOf(Operation *op) {
  StringRef name = op->getName().getStringRef();
  auto intrinsic = name == "llvm.call_intrinsic"
                       ? op->getAttrOfType<StringAttr>("intrin")
                       : nullptr;
  if (!intrinsic)
    return name;
  name = intrinsic;
  while (isTypeSuffix(name.rsplit('.').second))
    name = name.rsplit('.').first;
  return name;
}

const OpRow &rowNamed(StringRef name) {
  auto [opName, variant] = name.split(' ');
  ArrayRef<OpRow> family = rowsOf(opName);
  return *std::ranges::find(family, variant, &OpRow::variant);
}

const OpRow *findRow(Operation *op, const Target &target) {
  for (const OpRow &row : rowsOf(tableNameOf(op))) {
    if (!row.runsOn(target))
      continue;
    auto values = row.readImmediates(op);
    if (values && row.allows(target, *values) && row.matchesTypes(op, target))
      return &row;
  }
  return nullptr;
}

std::string whyNoRow(Operation *op, const Target &target) {
  StringRef name = tableNameOf(op);
  if (rowsOf(name).empty())
    return llvm::formatv("the operation {0}", name);
  bool immediatesMatch = false;
  for (const OpRow &row : rowsOf(name)) {
    auto values = row.readImmediates(op);
    if (!values || !row.allows(target, *values))
      continue;
    if (row.matchesTypes(op, target))
      return llvm::formatv("{0} on {1}", row.name(), target.name);
    immediatesMatch = true;
  }
  if (!immediatesMatch)
    return llvm::formatv("{0} with {1}", name, op->getAttrDictionary());
  return llvm::formatv("{0} of the type {1} on {2}", name,
                       FunctionType::get(op->getContext(),
                                         op->getOperandTypes(),
                                         op->getResultTypes()),
                       target.name);
}

std::set<const OpRow *> rowsUsedBy(const Case &program) {
  std::set<const OpRow *> rows;
  program.function().walk([&](Operation *op) {
    if (const OpRow *row = findRow(op, *program.config.pipeline.target))
      rows.insert(row);
  });
  return rows;
}

} // namespace lanefuzz
