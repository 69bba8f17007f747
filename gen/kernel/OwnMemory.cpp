// Writes accesses of memory that no other thread uses: stack slots, and slices
// of shared and global memory.

#include "gen/kernel/FunctionWriter.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static Align alignmentOf(unsigned bytes) { return Align(std::min(bytes, 16U)); }

void FunctionWriter::allocateOwnMemory() {
  if (!swarm.has(KernelStatement::OwnMemory))
    return;
  for (int64_t count = random.between(1, 3); count != 0; --count) {
    unsigned bytes = 4U << random.below(5);
    Type *type = ArrayType::get(builder.getInt32Ty(), bytes / 4);
    bool isOnStack = random.percent(65), inShared = random.percent(60);
    Value *pointer = nullptr;
    if (isOnStack) {
      // A large slot puts the others beyond an instruction's offset field.
      Type *padded =
          random.percent(6) ? ArrayType::get(builder.getInt32Ty(), 1100) : type;
      AllocaInst *slot = builder.CreateAlloca(padded);
      slot->setAlignment(random.percent(8) ? Align(64) : alignmentOf(bytes));
      pointer = slot;
    } else if (Value *all =
                   allocateForWorkgroup(type, state.threads, inShared)) {
      pointer = builder.CreateInBoundsGEP(type, all, pool.thread);
    } else {
      continue;
    }
    ownMemory.push_back({pointer, bytes, isOnStack});

    if (!isOnStack && !inShared)
      continue;
    if (bytes > 16) {
      Value *from =
          builder.CreateInBoundsGEP(type, pool.input, pool.globalThread);
      builder.CreateMemCpy(pointer, Align(16), from, Align(16), bytes);
      continue;
    }
    for (unsigned index : seq(bytes / 4)) {
      Value *word = pool.take(builder.getInt32Ty(), exactValue);
      builder.CreateStore(word, builder.CreateConstInBoundsGEP1_32(
                                    word->getType(), pointer, index));
    }
  }
}

/// One of them, or a choice between two, in their own address space or in the
/// generic one.
FunctionWriter::OwnMemory FunctionWriter::chooseOwnMemory() {
  OwnMemory first = random.pick(ownMemory), second = random.pick(ownMemory);
  bool chooses = first.pointer != second.pointer && random.percent(45);
  if (random.percent(12) ||
      (chooses && first.pointer->getType() != second.pointer->getType())) {
    first.pointer =
        builder.CreateAddrSpaceCast(first.pointer, builder.getPtrTy());
    if (chooses)
      second.pointer =
          builder.CreateAddrSpaceCast(second.pointer, builder.getPtrTy());
  }
  if (!chooses && random.percent(8))
    first.pointer = builder.CreateIntToPtr(
        builder.CreatePtrToInt(first.pointer,
                               state.module.getDataLayout().getIntPtrType(
                                   first.pointer->getType())),
        first.pointer->getType());
  if (!chooses)
    return first;
  Value *condition = pool.takeCondition(random.percent(50) ? UniformIn::Wave
                                                           : UniformIn::Lane);
  return {builder.CreateSelect(condition, first.pointer, second.pointer),
          std::min(first.bytes, second.bytes),
          first.isOnStack || second.isOnStack};
}

FunctionWriter::Address FunctionWriter::addressWithin(const OwnMemory &memory,
                                                      unsigned bytes,
                                                      bool mustBeAligned) {
  unsigned step = std::min(bit_floor(bytes), 16U);
  if (!mustBeAligned && random.percent(15))
    step >>= random.below(Log2_32(step) + 1);
  unsigned places = (memory.bytes - bytes) / step + 1;
  Type *unit = ArrayType::get(builder.getInt8Ty(), step);
  Value *pointer = memory.pointer;
  if (places > 1 && random.percent(40)) {
    unsigned bound = bit_floor(places) >> (places > 3 && random.percent(50));
    Value *index = pool.takeBelow(bound);
    places -= bound - 1;
    // The first address lies ahead of the memory, and a constant makes up.
    if (random.percent(15)) {
      index = builder.CreateSub(index, builder.getInt32(bound));
      pointer = builder.CreateGEP(unit, pointer, index);
      return {builder.CreateConstGEP1_32(unit, pointer, bound), Align(step)};
    }
    pointer = builder.CreateInBoundsGEP(unit, pointer, index);
  }
  if (unsigned index = random.below(places))
    pointer = builder.CreateConstInBoundsGEP1_32(unit, pointer, index);
  return {pointer, Align(step)};
}

void FunctionWriter::writeOwnMemoryCopy() {
  OwnMemory to = chooseOwnMemory(), from = chooseOwnMemory();
  auto bytes = unsigned(random.between(1, std::min(to.bytes, from.bytes)));
  Value *length = random.percent(25) ? pool.takeBelow(bit_floor(bytes))
                                     : builder.getInt32(bytes);
  Address target = addressWithin(to, bytes);
  if (random.percent(35)) {
    builder.CreateMemSet(target.pointer,
                         pool.take(builder.getInt8Ty(), exactValue), length,
                         target.alignment);
    return;
  }
  Address source = addressWithin(from, bytes);
  builder.CreateMemMove(target.pointer, target.alignment, source.pointer,
                        source.alignment, length);
}

/// A slot that lives for a few statements, so that it can share its place on
/// the stack with another.
void FunctionWriter::writeScopedSlot() {
  unsigned bytes = 4U << random.below(4);
  BasicBlock &entry = function.getEntryBlock();
  AllocaInst *slot =
      IRBuilder<>(&entry, entry.begin())
          .CreateAlloca(ArrayType::get(builder.getInt32Ty(), bytes / 4));
  slot->setAlignment(alignmentOf(bytes));
  builder.CreateLifetimeStart(slot);
  builder.CreateMemSet(slot, pool.take(builder.getInt8Ty(), exactValue), bytes,
                       slot->getAlign());
  ownMemory.push_back({slot, bytes, /*isOnStack=*/true});
  for (int64_t count = random.between(1, 3); count != 0; --count)
    writeOwnMemoryAccess();
  auto [pointer, alignment] = addressWithin(ownMemory.back(), 4);
  pool.offer(pool.recordBits(builder.CreateAlignedLoad(builder.getInt32Ty(),
                                                       pointer, alignment,
                                                       /*isVolatile=*/true),
                             UniformIn::Lane));
  ownMemory.pop_back();
  builder.CreateLifetimeEnd(slot);
}

void FunctionWriter::writeOwnMemoryAccess() {
  if (ownMemory.empty())
    return;
  if (random.percent(8))
    return writeOwnMemoryCopy();
  OwnMemory memory = chooseOwnMemory();
  if (!memory.isOnStack && swarm.has(KernelStatement::Atomic) &&
      random.percent(50))
    return writeOwnAtomic(memory);

  Type *type = storedTypeOf(random.pick(swarm.types));
  if (bitsOf(type) > 8 * memory.bytes || random.percent(25))
    type = builder.getIntNTy(random.pick<unsigned>({8, 16, 32, 32}));
  // Otherwise `opt` leaves little of the stack.
  bool isVolatile = random.percent(memory.isOnStack ? 35 : 10),
       stores = random.percent(50);
  // Backends merge accesses that lie close together.
  for (int count = random.pick({1, 1, 1, 2, 2, 4}); count != 0; --count) {
    auto [pointer, alignment] = addressWithin(memory, bitsOf(type) / 8);
    if (stores)
      builder.CreateAlignedStore(pool.take(type, exactValue), pointer,
                                 alignment, isVolatile);
    else
      pool.offer(pool.recordBits(
          builder.CreateAlignedLoad(type, pointer, alignment, isVolatile),
          UniformIn::Lane));
    stores ^= random.percent(15);
  }
}

void FunctionWriter::readBackOwnMemory() {
  for (const OwnMemory &memory : ownMemory) {
    if (memory.pointer->getType()->getPointerAddressSpace() ==
        GlobalAddressSpace)
      continue;
    unsigned words = std::min(memory.bytes / 4, 4U);
    Type *type = builder.getInt32Ty();
    if (words > 1)
      type = FixedVectorType::get(type, words);
    auto [pointer, alignment] = addressWithin(memory, 4 * words, true);
    storeOutput(builder.CreateAlignedLoad(type, pointer, alignment));
  }
}

} // namespace lanefuzz::kernelgen
