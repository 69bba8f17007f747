// Writes operations that build vectors, take them apart and reorder them.

#include "gen/kernel/PerLaneStatements.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static Value *elementIndex(IrValuePool &pool, unsigned count) {
  return pool.random.percent(35)
             ? pool.takeBelow(bit_floor(count))
             : pool.builder.getInt32(pool.random.below(count));
}

static Value *shuffle(IrValuePool &pool, FixedVectorType *type) {
  Random &random = pool.random;
  unsigned count = type->getNumElements();
  Value *first = pool.takeVariable(type), *second = pool.take(type);
  SmallVector<int> mask(random.percent(75) ? count : random.between(2, 4));
  for (int &element : mask)
    element = int(random.below(2ULL * count));
  return pool.builder.CreateShuffleVector(first, second, mask);
}

static Value *reduce(IrValuePool &pool, FixedVectorType *type) {
  static constexpr StringLiteral kinds[] = {
      "add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"};
  Type *element = type->getElementType();
  Value *vector = pool.takeVariable(type);
  if (element->isIntegerTy())
    return pool.call(
        ("llvm.vector.reduce." + pool.swarm.pickUsual(pool.random, kinds))
            .str(),
        element, vector);
  StringRef name =
      pool.random.pick({"llvm.vector.reduce.fadd", "llvm.vector.reduce.fmul"});
  return pool.limit(pool.call(name, element, {pool.take(element), vector}),
                    {UniformIn::Workgroup, Precision::ExactOrNan});
}

Value *writeVector(IrValuePool &pool, Type *given) {
  IRBuilder<> &builder = pool.builder;
  Random &random = pool.random;
  auto *type = dyn_cast<FixedVectorType>(given);
  if (!type) {
    unsigned count = random.pick<unsigned>({2, 2, 4, 4, 3, 8, 16});
    type = FixedVectorType::get(given, count * bitsOf(given) > 512 ? 2 : count);
  }
  Type *element = type->getElementType();
  unsigned count = type->getNumElements();
  uint64_t kind = random.below(100);
  if (kind < 25)
    return shuffle(pool, type);
  if (kind < 35)
    return reduce(pool, type);
  if (kind < 50 && count <= 4) {
    Value *vector = PoisonValue::get(type);
    for (unsigned index : seq(count))
      vector = builder.CreateInsertElement(vector, pool.take(element), index);
    return vector;
  }
  if (kind < 58 && bitsOf(type) <= 128)
    return pool.convert(pool.takeVariable(type),
                        builder.getIntNTy(bitsOf(type)));
  Value *vector = pool.takeVariable(type);
  Value *index = elementIndex(pool, count);
  return kind < 80
             ? builder.CreateExtractElement(vector, index)
             : builder.CreateInsertElement(vector, pool.take(element), index);
}

} // namespace lanefuzz::kernelgen
