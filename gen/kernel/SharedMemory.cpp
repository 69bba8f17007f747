// Writes the ways in which the threads of a workgroup pass values to each other
// without a race.

#include "gen/kernel/FunctionWriter.h"

#include "ir/KernelCase.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

/// Within what every chip gives a kernel without being asked.
static constexpr uint64_t maxSharedBytes = 32 << 10;

Value *FunctionWriter::allocateForWorkgroup(Type *element, unsigned count,
                                            bool inShared) {
  Type *type = ArrayType::get(element, count);
  const DataLayout &layout = state.module.getDataLayout();
  uint64_t bytes = alignTo(layout.getTypeAllocSize(type), 64);
  if (inShared) {
    if (state.sharedBytes + bytes > maxSharedBytes)
      return nullptr;
    state.sharedBytes += bytes;
    auto *variable = new GlobalVariable(
        state.module, type, false, GlobalValue::InternalLinkage,
        UndefValue::get(type), "shared", nullptr, GlobalValue::NotThreadLocal,
        SharedAddressSpace);
    variable->setAlignment(std::max(layout.getABITypeAlign(type), Align(16)));
    return variable;
  }
  uint64_t first = state.commonBytes;
  if (!common || first + bytes * state.groups > seededBufferBytes)
    return nullptr;
  state.commonBytes += bytes * state.groups;
  Value *pointer = common;
  if (first != 0)
    pointer =
        builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), pointer, first);
  return workgroup ? builder.CreateInBoundsGEP(
                         ArrayType::get(builder.getInt8Ty(), bytes), pointer,
                         workgroup)
                   : pointer;
}

void FunctionWriter::writeBarrier(bool makesCellsReadable) {
  const LlvmConventions &conventions = state.conventions;
  SyncScope::ID scope =
      builder.getContext().getOrInsertSyncScopeID(conventions.workgroupScope);
  if (conventions.barrierNeedsFences) {
    builder.CreateFence(AtomicOrdering::Release, scope);
    pool.call(conventions.barrierIntrinsic, builder.getVoidTy(), {});
    builder.CreateFence(AtomicOrdering::Acquire, scope);
  } else {
    pool.call(conventions.barrierIntrinsic, builder.getVoidTy(),
              builder.getInt32(0));
  }
  place.areCellsReadable = makesCellsReadable;
}

void FunctionWriter::writeExchange() {
  if (!cells)
    return;
  if (place.uniform == UniformIn::Workgroup && random.percent(65))
    writeBarrier(place.areCellsReadable == random.percent(10));
  if (!place.areCellsReadable) {
    Value *value = pool.take(cellType, exactValue);
    builder.CreateStore(
        value, builder.CreateInBoundsGEP(cellType, cells, pool.thread));
    return;
  }
  Value *index = nullptr;
  if (random.percent(50)) {
    Value *distance = builder.getInt32(random.between(1, state.threads));
    index = builder.CreateURem(builder.CreateAdd(pool.thread, distance),
                               builder.getInt32(state.threads));
  } else {
    index = pool.takeBelow(bit_floor(state.threads), drawUniformity());
  }
  pool.offer(pool.recordBits(
      builder.CreateLoad(cellType,
                         builder.CreateInBoundsGEP(cellType, cells, index)),
      pool.factsOf(index).uniform));
}

/// Each lane of the first wave writes a word and then raises a flag. Each other
/// thread waits for one flag, and then reads its word.
void FunctionWriter::writeMessagePassing() {
  if (place.uniform != UniformIn::Workgroup || place.loops != 0 ||
      state.threads <= target.waveSize || swarm.usesTokens)
    return;
  Type *i32 = builder.getInt32Ty();
  bool areWordsShared = random.percent(35);
  Value *words = allocateForWorkgroup(i32, state.threads, areWordsShared);
  Value *flags = allocateForWorkgroup(i32, state.threads, random.percent(70));
  if (!words || !flags)
    return;
  auto at = [&](Value *array, Value *index) {
    return builder.CreateInBoundsGEP(i32, array, index);
  };
  Value *sender = random.percent(60)
                      ? builder.getInt32(random.below(target.waveSize))
                      : pool.takeBelow(target.waveSize, drawUniformity());
  // This brings the old word into the caches.
  Value *old = builder.getInt32(0);
  if (!areWordsShared && random.percent(75))
    old = pool.recordBits(builder.CreateLoad(i32, at(words, sender)),
                          UniformIn::Lane);
  builder.CreateStore(builder.getInt32(0), at(flags, pool.thread));
  writeBarrier(place.areCellsReadable);

  SyncScope::ID scope = drawScope();
  Value *first = pool.thread;
  if (target.backend().hasScalarRegisters && random.percent(50))
    first = pool.call("llvm.amdgcn.readfirstlane", i32, first);
  Value *sends =
      builder.CreateICmpULT(first, builder.getInt32(target.waveSize));
  BasicBlock *sending = newBlock("send"), *receiving = newBlock("receive"),
             *end = newBlock("passed");
  branchOn(sends, sending, receiving);

  enter(sending);
  Value *word = builder.CreateXor(old, pool.take(i32, exactValue));
  builder.CreateStore(word, at(words, pool.thread));
  writeSignal(at(flags, pool.thread), scope);
  builder.CreateBr(end);

  enter(receiving);
  writeWait(at(flags, sender), scope);
  storeOutput(
      builder.CreateSub(builder.CreateLoad(i32, at(words, sender)), old));
  builder.CreateBr(end);
  enter(end);
}

} // namespace lanefuzz::kernelgen
