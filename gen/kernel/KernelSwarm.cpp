// Draws the subset.

#include "gen/kernel/KernelSwarm.h"

#include "ir/OpTable.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static mlir::Type toMlir(Type *type, mlir::MLIRContext &context) {
  if (auto *vector = dyn_cast<FixedVectorType>(type))
    return mlir::VectorType::get(vector->getNumElements(),
                                 toMlir(vector->getElementType(), context));
  mlir::Builder builder(&context);
  if (type->isIntegerTy())
    return builder.getIntegerType(type->getIntegerBitWidth());
  return type->isHalfTy()     ? builder.getF16Type()
         : type->isBFloatTy() ? builder.getBF16Type()
         : type->isFloatTy()  ? builder.getF32Type()
                              : builder.getF64Type();
}

bool KernelSwarm::takes(const OpRow &row, Type *type) const {
  mlir::Type converted = toMlir(type, mlirContext),
             mask = mlir::IntegerType::get(&mlirContext, target().waveSize);
  return row.hasTypes(target(), converted,
                      is_contained(row.results, Slot::U) ? mask : converted) &&
         table.supported.has(row, converted);
}

/// One shape for integers and floats, so that the same bits are used in both
/// ways. GPUs have the most instructions for pairs of 16 bits.
static void drawOneShape(KernelSwarm &swarm, Random &random,
                         LLVMContext &context) {
  Type *half = Type::getHalfTy(context), *single = Type::getFloatTy(context);
  Type *type =
      random.pick({half, half, half, single, Type::getDoubleTy(context),
                   swarm.isForGlobalISel ? half : Type::getBFloatTy(context)});
  if (unsigned count = random.pick<unsigned>({1, 2, 2, 2, 4}); count > 1)
    type = FixedVectorType::get(type, count);
  swarm.floatTypes = {type};
  swarm.integerTypes = {integersLike(type)};
}

static void drawSeveralShapes(KernelSwarm &swarm, Random &random,
                              LLVMContext &context) {
  unsigned vectors = random.pick<unsigned>({0, 0, 25, 60});
  auto shaped = [&](Type *element) -> Type * {
    if (!random.percent(vectors) || bitsOf(element) > 64)
      return element;
    auto count = random.pick<unsigned>({2, 2, 2, 2, 2, 3, 4, 4, 8});
    return FixedVectorType::get(element,
                                count * bitsOf(element) > 256 ? 2 : count);
  };
  if (random.percent(70))
    swarm.integerTypes.push_back(Type::getInt32Ty(context));
  for (int64_t count = random.between(1, 3); count != 0; --count) {
    unsigned bits =
        random.percent(8)
            ? random.pick<unsigned>({1, 1, 4, 7, 24, 33, 48, 65, 128})
            : random.pick<unsigned>({8, 8, 16, 16, 16, 32, 32, 64, 64, 64});
    swarm.integerTypes.push_back(shaped(Type::getIntNTy(context, bits)));
  }

  Type *half = Type::getHalfTy(context), *single = Type::getFloatTy(context);
  for (int64_t count = random.between(1, 2); count != 0; --count) {
    Type *type = shaped(
        random.pick({half, half, single, single, single,
                     swarm.isForGlobalISel ? half : Type::getBFloatTy(context),
                     Type::getDoubleTy(context)}));
    swarm.floatTypes.push_back(type);
    // So that the same bits can be used in both ways.
    if (swarm.has(KernelStatement::Float) && random.percent(50))
      swarm.integerTypes.push_back(integersLike(type));
  }
}

static void drawTypes(KernelSwarm &swarm, Random &random,
                      LLVMContext &context) {
  bool hasFloats = swarm.has(KernelStatement::Float);
  (random.percent(hasFloats ? 35 : 5) ? drawOneShape : drawSeveralShapes)(
      swarm, random, context);
  swarm.types = swarm.integerTypes;
  if (hasFloats)
    append_range(swarm.types, swarm.floatTypes);
}

static void drawStatements(KernelSwarm &swarm, Random &random) {
  using enum KernelStatement;
  const struct {
    KernelStatement statement;
    /// The percent of kernels that have it, and its most copies in the list.
    unsigned chance, weight;
  } choices[] = {{Integer, 85, 5},    {IntegerIdiom, 40, 4},
                 {Float, 35, 8},      {Vector, 25, 3},
                 {Conversion, 50, 3}, {MathIntrinsic, 15, 3},
                 {CrossLane, 55, 4},  {WholeWave, 8, 2},
                 {Matrix, 6, 4},      {Load, 30, 2},
                 {OwnMemory, 28, 6},  {Exchange, 14, 7},
                 {Atomic, 18, 3},     {MessagePassing, 5, 5},
                 {LiveValues, 4, 2},  {Call, 22, 3},
                 {If, 50, 3},         {Switch, 22, 2},
                 {Loop, 40, 3},       {IrreducibleLoop, 4, 1},
                 {Region, 15, 2},     {Jump, 55, 3},
                 {Graph, 28, 3}};
  swarm.statements = {Integer};
  // With few kinds, each comes often, and few bugs stand in each other's way.
  unsigned breadth = random.pick<unsigned>({35, 100, 100});
  for (auto [statement, chance, weight] : choices)
    // Tokens say something only about cross-lane operations around loops.
    if (random.percent(chance * breadth / 100) ||
        (swarm.usesTokens && is_contained({CrossLane, Loop, Jump}, statement)))
      swarm.statements.insert(swarm.statements.end(), random.between(1, weight),
                              statement);
}

/// Operations are drawn ahead of their rows, since DPP has most of the rows.
static void drawRows(KernelSwarm &swarm, Random &random) {
  SwarmConfig &table = swarm.table;
  std::map<StringRef, std::vector<const OpRow *>> operations;
  for (const OpRow &row : opTable())
    if (!row.llvmName().empty() && row.category != Category::WholeWave &&
        table.has(row)) {
      StringRef name = row.opName;
      if (name.contains("wave.reduce."))
        name = name.rsplit('.').first;
      operations[name].push_back(&row);
    }
  for (int64_t count = random.between(1, 4); count != 0; --count) {
    std::vector<const OpRow *> rows = random.pick(operations).second;
    // Real code has far more of those that give one value for the wave.
    if (!rows.front()->uniformResult && random.percent(50))
      rows = random.pick(operations).second;
    for (int copies = 0; copies < 2; ++copies)
      table.crossLaneRows.push_back(random.pick(rows));
  }
  std::erase_if(operations, [](const auto &entry) {
    const OpRow &row = *entry.second.front();
    return !row.uniformResult || row.results.front() != Slot::T ||
           none_of(row.operands, [](const OperandRule &rule) {
             return rule.slot == Slot::T &&
                    rule.precondition == Precondition::None;
           });
  });
  for (int count = 0; count < 2 && !operations.empty(); ++count)
    swarm.uniformResultRows.push_back(
        random.pick(random.pick(operations).second));
}

KernelSwarm drawKernelSwarm(Random &random, const Pipeline &pipeline,
                            const SupportedOps &supported, unsigned llvmVersion,
                            LLVMContext &context,
                            mlir::MLIRContext &mlirContext) {
  const Target &target = *pipeline.target;
  KernelSwarm swarm = {{target, supported}, mlirContext, llvmVersion};
  swarm.isForGlobalISel =
      pipeline.selector == Selector::Global && random.percent(95);
  swarm.usesTokens = random.percent(6) && !swarm.isForGlobalISel &&
                     target.backend().convergence == Convergence::Implicit;
  drawStatements(swarm, random);
  drawTypes(swarm, random, context);
  drawRows(swarm, random);
  swarm.probedJoins = random.pick<unsigned>({0, 40, 90});
  swarm.blockEnds = random.pick<unsigned>({0, 0, 0, 0, 0, 30, 100});
  swarm.table.constantOperands = random.pick<unsigned>({5, 15, 30});
  swarm.table.uniformOperands = random.pick<unsigned>({0, 10, 30, 60, 85});
  swarm.table.identityOperands = random.pick<unsigned>({0, 0, 5, 25});
  swarm.table.usualImmediates = random.pick<unsigned>({50, 90, 100});
  swarm.size = random.pick({8, 14, 20, 30, 45});
  swarm.salt = random.next();
  swarm.variety = random.pick<unsigned>({2, 4, 8, 40});
  // Earlier versions give the size of a resource another type.
  swarm.usesBufferResources = random.percent(12) &&
                              target.backend() == amdgpuBackend &&
                              llvmVersion >= 22;
  swarm.usesFastMath = random.percent(20);
  swarm.groupsOutputsByThread = random.percent(35);
  return swarm;
}

} // namespace lanefuzz::kernelgen
