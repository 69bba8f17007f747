// Draws the swarm configuration of a program.

#include "gen/SwarmConfig.h"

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

std::array<Type, 4> vectorTypes(MLIRContext &context) {
  Builder builder(&context);
  return {VectorType::get(2, builder.getI16Type()),
          VectorType::get(2, builder.getF16Type()),
          VectorType::get(4, builder.getI8Type()),
          VectorType::get(2, builder.getI32Type())};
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
  maybeAdd(random, types, builder.getBF16Type(), 5);
  maybeAdd(random, types, builder.getF64Type(), 8);
  if (!target.backend().isShader)
    maybeAdd(random, types, random.pick(vectorTypes(context)), 8);
  unsigned oddWidth = random.pick<unsigned>({2, 4, 7, 24, 33, 48});
  maybeAdd(random, types, builder.getIntegerType(oddWidth), 5);
  std::erase_if(types, [&](Type type) { return !targetHasType(target, type); });
  return types;
}

/// A division, and less so a multiplication of twice the width, expands to long
/// code in which no cross-lane work takes part.
static unsigned chanceOf(const OpRow &row) {
  if (row.operandWith(Precondition::Divisor) ||
      row.operandWith(Precondition::SignedDivisor))
    return 4;
  return llvm::count(row.results, Slot::T) == 2 ? 8 : 22;
}

static std::vector<const OpRow *> drawScalarRows(Random &random,
                                                 const SwarmConfig &swarm) {
  std::vector<const OpRow *> rows;
  while (rows.size() < 3)
    for (const OpRow &row : opTable())
      if (row.category == Category::Scalar && swarm.has(row))
        maybeAdd(random, rows, &row, chanceOf(row));
  return rows;
}

/// A few operations. One with many rows weighs somewhat more.
static std::vector<const OpRow *> drawCrossLaneRows(Random &random,
                                                    const SwarmConfig &swarm) {
  std::vector<std::vector<const OpRow *>> families;
  for (ArrayRef<OpRow> rest = opTable(); !rest.empty();) {
    ArrayRef<OpRow> family = rowsOf(rest.front().opName);
    rest = rest.drop_front(family.size());
    std::vector<const OpRow *> usable;
    for (const OpRow &row : family)
      if (row.category == Category::CrossLane && swarm.has(row))
        usable.push_back(&row);
    families.insert(families.end(), llvm::bit_width(usable.size()), usable);
  }
  std::vector<const OpRow *> rows;
  for (int64_t count = random.between(1, 5); count > 0; --count) {
    const std::vector<const OpRow *> &family =
        families[random.below(families.size())];
    for (int copy = 0; copy < 3; ++copy)
      rows.push_back(random.pick(family));
  }
  return rows;
}

static std::vector<const OpRow *> identityRows(const SwarmConfig &swarm) {
  std::vector<const OpRow *> rows;
  for (const OpRow &row : opTable())
    if (row.category == Category::Identity && swarm.has(row))
      rows.push_back(&row);
  return rows;
}

static std::vector<Statement> drawStatements(Random &random) {
  using enum Statement;
  std::vector<Statement> statements(6, Scalar);
  statements.insert(statements.end(), 4, CrossLane);
  maybeAdd(random, statements, FusableDpp, 40, 3);
  maybeAdd(random, statements, Scan, 15);
  maybeAdd(random, statements, BallotOfBallot, 10);
  maybeAdd(random, statements, AroundBranch, 25, 2);
  maybeAdd(random, statements, Load, 25);
  maybeAdd(random, statements, Store, 50, 2);
  maybeAdd(random, statements, If, 75, 3);
  maybeAdd(random, statements, For, 30);
  maybeAdd(random, statements, While, 30);
  return statements;
}

/// Bugs are likeliest at the ends of a range. And a wide immediate packs
/// fields, of which real code leaves some at zero.
static int64_t drawImmediate(Random &random, const Immediate &immediate) {
  int64_t range = immediate.max - immediate.min;
  int64_t offset = random.between(0, range);
  if (range < 8 || random.percent(60))
    return immediate.min + offset;
  if (random.percent(30))
    return random.pick({immediate.min, immediate.max});
  unsigned cleared = random.below(llvm::bit_width(uint64_t(range)));
  return immediate.min + (offset >> cleared << cleared);
}

SmallVector<int64_t> SwarmConfig::drawImmediates(Random &random,
                                                 const OpRow &row,
                                                 unsigned usual) const {
  SmallVector<int64_t> values;
  do {
    values.clear();
    for (const Immediate &immediate : row.immediates)
      values.push_back(immediate.usual && random.percent(usual)
                           ? *immediate.usual
                           : drawImmediate(random, immediate));
  } while (!row.allows(target, values) || !supported.has(row, values));
  return values;
}

SwarmConfig drawSwarmConfig(Random &random, const Target &target,
                            const SupportedOps &supported,
                            MLIRContext &context) {
  SwarmConfig swarm = {target, supported, drawTypes(random, target, context)};
  swarm.scalarRows = drawScalarRows(random, swarm);
  swarm.crossLaneRows = drawCrossLaneRows(random, swarm);
  swarm.identityRows = identityRows(swarm);
  swarm.statements = drawStatements(random);
  swarm.size = random.between(15, 45);
  swarm.constantOperands = random.pick<unsigned>({5, 15, 30});
  swarm.uniformOperands = random.pick<unsigned>({0, 10, 40});
  swarm.identityOperands = random.pick<unsigned>({0, 5, 20});
  swarm.usualImmediates = random.pick<unsigned>({30, 70, 100});
  swarm.asksForValidity = random.percent(30);
  swarm.highRegisterPressure = random.percent(1);
  return swarm;
}

} // namespace lanefuzz
