// Draws the features of a program.

#include "gen/Features.h"

#include "ir/OpTable.h"

using namespace mlir;

namespace lanefuzz {

/// Adds `choice` `weight` times, with a chance of `percent`.
template <typename T>
static void maybeAdd(Random &random, std::vector<T> &list,
                     std::type_identity_t<T> choice, unsigned percent,
                     unsigned weight = 1) {
  if (random.percent(percent))
    list.insert(list.end(), weight, choice);
}

static std::vector<Type> drawTypes(Random &random, const Target &target,
                                   MLIRContext &context) {
  Builder builder(&context);
  std::vector<Type> types(3, builder.getI32Type());
  maybeAdd(random, types, builder.getI1Type(), 30);
  maybeAdd(random, types, builder.getI8Type(), 20);
  maybeAdd(random, types, builder.getI16Type(), 30, 3);
  maybeAdd(random, types, builder.getI64Type(), 35, 2);
  maybeAdd(random, types, builder.getF16Type(), 12);
  maybeAdd(random, types, builder.getF32Type(), 15);
  unsigned oddWidth = random.pick<unsigned>({2, 4, 7, 24, 33, 48});
  maybeAdd(random, types, builder.getIntegerType(oddWidth), 5);
  std::erase_if(types, [&](Type type) { return !targetHasType(target, type); });
  return types;
}

/// A division, and less so a multiplication of twice the width, expands to long
/// code in which no cross-lane work takes part.
static unsigned chanceOf(const OpRow &row) {
  if (llvm::any_of(row.operands, [](const OperandRule &rule) {
        return rule.precondition == Precondition::Divisor ||
               rule.precondition == Precondition::SignedDivisor;
      }))
    return 4;
  return llvm::count(row.results, Slot::T) == 2 ? 10 : 30;
}

static std::vector<const OpRow *> drawScalarRows(Random &random,
                                                 const Target &target) {
  std::vector<const OpRow *> rows;
  while (rows.size() < 3)
    for (const OpRow &row : opTable())
      if (row.category == Category::Scalar && row.runsOn(target))
        maybeAdd(random, rows, &row, chanceOf(row));
  return rows;
}

/// Each operation weighs the same, however many rows it has.
static std::vector<const OpRow *> drawCrossLaneRows(Random &random,
                                                    const Target &target) {
  std::vector<const OpRow *> rows;
  while (rows.empty()) {
    for (ArrayRef<OpRow> rest = opTable(); !rest.empty();) {
      ArrayRef<OpRow> family = rowsOf(rest.front().opName);
      rest = rest.drop_front(family.size());
      std::vector<const OpRow *> usable;
      for (const OpRow &row : family)
        if (row.category == Category::CrossLane && row.runsOn(target))
          usable.push_back(&row);
      if (!usable.empty() && random.percent(45))
        for (int count = 0; count < 3; ++count)
          rows.push_back(random.pick(usable));
    }
  }
  return rows;
}

static std::vector<const OpRow *> identityRows(const Target &target) {
  std::vector<const OpRow *> rows;
  for (const OpRow &row : opTable())
    if (row.category == Category::Identity && row.runsOn(target))
      rows.push_back(&row);
  return rows;
}

static std::vector<Statement> drawStatements(Random &random) {
  using enum Statement;
  std::vector<Statement> statements(6, Scalar);
  statements.insert(statements.end(), 4, CrossLane);
  maybeAdd(random, statements, FusableDpp, 40, 3);
  maybeAdd(random, statements, Load, 25);
  maybeAdd(random, statements, Store, 50, 2);
  maybeAdd(random, statements, If, 75, 3);
  maybeAdd(random, statements, For, 30);
  maybeAdd(random, statements, While, 30);
  return statements;
}

Features drawFeatures(Random &random, const Target &target,
                      MLIRContext &context) {
  // The elements of a braced list are evaluated in order.
  return {drawTypes(random, target, context),
          drawScalarRows(random, target),
          drawCrossLaneRows(random, target),
          identityRows(target),
          drawStatements(random),
          unsigned(random.between(15, 45)),
          random.pick<unsigned>({5, 15, 30}),
          random.pick<unsigned>({0, 10, 40}),
          random.pick<unsigned>({0, 5, 20}),
          random.pick<unsigned>({30, 70, 100}),
          random.percent(30)};
}

} // namespace lanefuzz
