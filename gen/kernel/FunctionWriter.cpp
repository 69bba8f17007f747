// The start and the end of a function, its sequence of statements, and its
// outputs.

#include "gen/kernel/FunctionWriter.h"

#include "gen/kernel/PerLaneStatements.h"
#include "ir/KernelCase.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static constexpr unsigned maxDepth = 4;

FunctionWriter::FunctionWriter(ModuleState &state, Function &function)
    : state(state), function(function), random(state.random),
      swarm(state.swarm), target(swarm.target()),
      builder(BasicBlock::Create(function.getContext(), "entry", &function)),
      pool(builder, random, swarm) {}

BasicBlock *FunctionWriter::newBlock(StringRef name) {
  return BasicBlock::Create(function.getContext(), name, &function);
}

void FunctionWriter::enter(BasicBlock *block) {
  block->moveAfter(&function.back());
  builder.SetInsertPoint(block);
}

void FunctionWriter::start() {
  if (swarm.usesTokens)
    pool.token =
        builder.CreateIntrinsic(Intrinsic::experimental_convergence_entry, {});
  Type *i32 = builder.getInt32Ty();
  pool.thread = pool.globalThread = pool.record(
      pool.call(state.conventions.threadIdIntrinsic, i32, {}), exactValue);
  pool.thread->setName("thread");
  if (state.groups == 1)
    return;
  workgroup = pool.call(state.conventions.workgroupIdIntrinsic, i32, {});
  pool.globalThread = builder.CreateAdd(
      builder.CreateMul(workgroup, builder.getInt32(state.threads)),
      pool.thread);
  pool.offer(workgroup);
}

void FunctionWriter::writeKernel() {
  output = function.getArg(0);
  pool.input = function.getArg(1);
  common = function.getArg(2);
  for (llvm::Argument &scalar : drop_begin(function.args(), 3))
    pool.offer(pool.recordBits(&scalar, UniformIn::Workgroup));
  // A partial wave rules out all that needs a whole one.
  if (state.threads % target.waveSize != 0)
    place.uniform = UniformIn::Lane;
  start();
  if (swarm.has(KernelStatement::Exchange)) {
    cellType = storedTypeOf(random.pick(swarm.integerTypes));
    bool inShared = random.percent(70);
    cells = allocateForWorkgroup(cellType, state.threads, inShared);
    if (cells && inShared) {
      Value *first = pool.take(cellType, exactValue);
      builder.CreateStore(first,
                          builder.CreateGEP(cellType, cells, pool.thread));
    }
  }
  writeBody();
}

/// From some point on, a jump may return.
void FunctionWriter::writeBody() {
  allocateOwnMemory();
  int64_t count = place.calls == 0 ? swarm.size : random.between(2, 9);
  int64_t ahead = random.percent(20) ? random.between(0, count / 2) : count;
  writeStatements(ahead);
  Join end = {nullptr, place, pool.inScope.size(), drawUniformity(),
              random.percent(50)};
  if (ahead != count) {
    enterConstruct(end);
    jumpTargets.push_back(&end);
    writeJump();
    writeStatements(count - ahead);
    jumpTargets.pop_back();
  }
  readBackOwnMemory();
  writeReturn(0);
  promoteVariables();
}

void FunctionWriter::writeStatements(int64_t count) {
  // A construct that has been begun gets a statement even so.
  for (int64_t done = 0; done < count && (state.budget > 0 || done == 0);
       ++done) {
    --state.budget;
    size_t mark = pool.inScope.size();
    BasicBlock *before = builder.GetInsertBlock();
    writeStatement(state.budget < 0 ? KernelStatement::Integer
                                    : random.pick(swarm.statements));
    if (builder.GetInsertBlock() != before)
      writeUseOfJoin(mark);
    if (random.percent(swarm.blockEnds)) {
      BasicBlock *next = newBlock("next");
      builder.CreateBr(next);
      enter(next);
    }
  }
}

void FunctionWriter::writeFewStatements() {
  writeStatements(random.pick({0, 1, 1, 1, 2, 2, 3, 4, 6}));
}

void FunctionWriter::writeStatement(KernelStatement statement) {
  using enum KernelStatement;
  if (place.depth >= maxDepth &&
      is_contained(
          {If, Switch, Loop, IrreducibleLoop, Graph, Region, Call, LiveValues},
          statement))
    statement = Integer;
  switch (statement) {
  case Integer:
    return pool.offer(writeInteger(pool, random.pick(swarm.integerTypes)));
  case IntegerIdiom:
    return pool.offer(writeIntegerIdiom(pool, random.pick(swarm.integerTypes)));
  case Float:
    return pool.offer(writeFloat(pool, random.pick(swarm.floatTypes)));
  case Vector:
    return pool.offer(writeVector(pool, random.pick(swarm.types)));
  case Conversion: {
    Value *value = pool.takeVariable(random.pick(swarm.types));
    return pool.offer(pool.convert(value, random.pick(swarm.types)));
  }
  case MathIntrinsic:
    return pool.offer(writeMathIntrinsic(pool));
  case Matrix:
    if (place.uniform != UniformIn::Lane)
      if (Value *product = writeMatrixProducts(pool))
        pool.offer(product);
    return;
  case Load: {
    Type *type = random.pick(swarm.types);
    UniformIn uniform = random.percent(30) ? UniformIn::Wave : UniformIn::Lane;
    return pool.offer(random.percent(15) && type == storedTypeOf(type)
                          ? pool.loadFromTable(type, uniform)
                          : pool.loadInput(type, uniform));
  }
  case CrossLane:
    return writeCrossLane(*random.pick(swarm.table.crossLaneRows));
  case WholeWave:
    return writeWholeWave();
  case OwnMemory:
    return random.percent(12) ? writeScopedSlot() : writeOwnMemoryAccess();
  case Exchange:
    return writeExchange();
  case Atomic:
    return writeAtomic();
  case MessagePassing:
    return writeMessagePassing();
  case LiveValues:
    return writeLiveValues();
  case Call:
    return writeCall();
  case If:
    return writeIf();
  case Switch:
    return writeSwitch();
  case Loop:
    return writeLoop();
  case IrreducibleLoop:
    return writeIrreducibleLoop();
  case Graph:
    return writeGraph();
  case Region:
    return writeRegion();
  case Jump:
    return writeJump();
  }
}

/// Each value is used before and after the other statements, in a chain that
/// cannot be reordered.
void FunctionWriter::writeLiveValues() {
  if (!pool.input || place.loops != 0)
    return;
  UniformIn uniform = random.percent(40) ? UniformIn::Wave : UniformIn::Lane;
  Type *type = FixedVectorType::get(builder.getInt32Ty(), 8);
  SmallVector<Value *> values(random.between(6, 18));
  for (auto [index, value] : enumerate(values)) {
    Value *address = builder.CreateConstGEP1_64(type, pool.input, 16 * index);
    if (uniform == UniformIn::Lane)
      address = builder.CreateGEP(type, address, pool.globalThread);
    value = pool.recordBits(builder.CreateLoad(type, address), uniform);
  }
  auto combine = [&] {
    Value *all = pool.takeVariable(type, {uniform, Precision::Exact});
    for (auto [index, value] : enumerate(values))
      all = index % 2 ? builder.CreateXor(all, value)
                      : builder.CreateSub(value, all);
    storeOutput(all);
  };
  // It costs as much to compile as many statements.
  state.budget -= 10;
  combine();
  state.budget = std::max(state.budget, 4);
  ++place.loops;
  writeStatements(random.between(1, 4));
  --place.loops;
  combine();
}

/// The first half of the buffer has an array for each value. In the second each
/// thread has a slice, whose oldest values are overwritten when it is full.
void FunctionWriter::storeOutput(Value *value) {
  constexpr uint64_t half = seededBufferBytes / 2;
  Type *stored = storedTypeOf(value->getType());
  if (stored != value->getType())
    value = builder.CreateIntCast(value, stored, random.percent(30));
  uint64_t size = PowerOf2Ceil(bitsOf(stored) / 8),
           threads = PowerOf2Ceil(uint64_t(state.threads) * state.groups),
           slice = half / threads;
  uint64_t offset = alignTo(state.bytesByValue, size), stride = size;
  if (!swarm.groupsOutputsByThread && offset + size * threads <= half) {
    state.bytesByValue = offset + size * threads;
  } else {
    state.bytesOfEachThread = alignTo(state.bytesOfEachThread, size) + size;
    offset = half + (state.bytesOfEachThread - size) % slice;
    stride = slice;
  }
  Value *address = builder.CreateInBoundsGEP(
      ArrayType::get(builder.getInt8Ty(), stride), output, pool.globalThread);
  if (offset != 0)
    address = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), address,
                                                 offset);
  builder.CreateAlignedStore(value, address,
                             Align(std::min<uint64_t>(size, 16)));
}

void FunctionWriter::release(size_t mark) {
  for (size_t index = mark; index < pool.inScope.size(); ++index)
    if (Value *value = pool.inScope[index];
        value->use_empty() && isa<Instruction>(value))
      storeOutput(value);
  pool.inScope.resize(std::min(mark, pool.inScope.size()));
}

} // namespace lanefuzz::kernelgen
