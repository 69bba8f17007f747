// Writes atomics whose outcome does not depend on their order.

#include "gen/kernel/FunctionWriter.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

using Rmw = AtomicRMWInst;
using enum AtomicOrdering;

/// A flag starts at 0, and its sender sets it to this.
static constexpr unsigned raisedFlag = 2;

/// No two workgroups use the same word, so any of these will do.
SyncScope::ID FunctionWriter::drawScope() {
  const LlvmConventions &conventions = state.conventions;
  StringRef name = random.percent(50)   ? conventions.workgroupScope
                   : random.percent(75) ? conventions.deviceScope
                                        : "";
  return builder.getContext().getOrInsertSyncScopeID(name);
}

static AtomicOrdering drawOrdering(Random &random) {
  return random.percent(70) ? Monotonic
                            : random.pick({Acquire, Release, AcquireRelease,
                                           SequentiallyConsistent});
}

/// No other thread takes part, so any operation will do.
void FunctionWriter::writeOwnAtomic(const OwnMemory &memory) {
  static constexpr Rmw::BinOp ops[] = {
      Rmw::Xchg, Rmw::Add,      Rmw::Sub,      Rmw::And,      Rmw::Nand,
      Rmw::Or,   Rmw::Xor,      Rmw::Max,      Rmw::Min,      Rmw::UMax,
      Rmw::UMin, Rmw::UIncWrap, Rmw::UDecWrap, Rmw::USubCond, Rmw::USubSat};
  unsigned bytes =
      std::min(random.pick<unsigned>({1, 2, 4, 4, 8}), memory.bytes);
  Type *type = builder.getIntNTy(8 * bytes);
  auto [pointer, alignment] = addressWithin(memory, bytes, true);
  Value *value = pool.take(type, exactValue);
  AtomicOrdering ordering = drawOrdering(random);
  SyncScope::ID scope = drawScope();
  Rmw::BinOp op = swarm.pickUsual(random, ops);
  Value *result = nullptr;
  if (random.percent(20) || (op >= Rmw::USubCond && swarm.llvmVersion < 20)) {
    Value *expected = random.percent(50)
                          ? builder.CreateAlignedLoad(type, pointer, alignment)
                          : pool.take(type, exactValue);
    result = builder.CreateAtomicCmpXchg(pointer, expected, value, alignment,
                                         ordering, Monotonic, scope);
  } else {
    result =
        builder.CreateAtomicRMW(op, pointer, value, alignment, ordering, scope);
  }
  if (random.percent(70))
    pool.offer(pool.record(result, exactValue));
}

/// All threads update a few words, each word with one operation that commutes.
/// Mostly the address is uniform, so that AMD's atomic optimizer makes a scan.
void FunctionWriter::writeAtomic() {
  static constexpr Rmw::BinOp ops[] = {
      Rmw::Add,  Rmw::Add,  Rmw::Add,  Rmw::Sub,  Rmw::Xor,
      Rmw::And,  Rmw::Or,   Rmw::Max,  Rmw::Min,  Rmw::UMax,
      Rmw::UMin, Rmw::FAdd, Rmw::FSub, Rmw::FMax, Rmw::FMin};
  constexpr unsigned words = 4;
  Rmw::BinOp op = swarm.pickUsual(random, ops);
  bool isFloat = Rmw::isFPOperation(op), isWide = random.percent(25);
  Type *type = !isFloat ? builder.getIntNTy(isWide ? 64 : 32)
               : isWide ? builder.getDoubleTy()
                        : builder.getFloatTy();
  bool inShared = place.uniform == UniformIn::Workgroup && random.percent(35);
  Value *array = allocateForWorkgroup(type, words, inShared);
  if (!array)
    return;
  auto at = [&](Value *index) {
    return builder.CreateInBoundsGEP(type, array, index);
  };
  // Stores of one value are no race.
  if (inShared) {
    Value *first =
        isFloat ? ConstantFP::get(type, 5) : pool.randomConstant(type);
    builder.CreateStore(first, at(builder.CreateAnd(pool.thread, words - 1)));
    writeBarrier(place.areCellsReadable);
  }

  Value *pointer =
      random.percent(70) ? array : at(pool.takeBelow(words, drawUniformity()));
  Value *value = isFloat ? builder.CreateUIToFP(pool.takeBelow(16), type)
                         : pool.take(type, exactValue);
  AtomicOrdering ordering = drawOrdering(random);
  Value *old = builder.CreateAtomicRMW(op, pointer, value, MaybeAlign(),
                                       ordering, drawScope());
  // The reference checks that some order gives all that the updates return.
  if (!isFloat && random.percent(35))
    storeOutput(old);
  if (!inShared)
    return;
  writeBarrier(place.areCellsReadable);
  storeOutput(builder.CreateLoad(type, at(pool.takeBelow(words))));
  if (place.loops != 0)
    writeBarrier(place.areCellsReadable);
}

void FunctionWriter::writeSignal(Value *flag, SyncScope::ID scope) {
  AtomicOrdering ordering =
      random.pick({Monotonic, Release, Release, SequentiallyConsistent});
  if (ordering == Monotonic)
    builder.CreateFence(Release, scope);
  Value *raised = builder.getInt32(raisedFlag);
  if (random.percent(60))
    builder.CreateStore(raised, flag)->setAtomic(ordering, scope);
  else
    builder.CreateAtomicRMW(random.pick({Rmw::Xchg, Rmw::UMax}), flag, raised,
                            MaybeAlign(), ordering, scope);
}

void FunctionWriter::writeWait(Value *flag, SyncScope::ID scope) {
  BasicBlock *polling = newBlock("poll"), *end = newBlock("ready");
  builder.CreateBr(polling);
  enter(polling);
  AtomicOrdering ordering = random.pick({Monotonic, Monotonic, Acquire});
  Value *seen = nullptr;
  if (random.percent(50)) {
    LoadInst *load = builder.CreateLoad(builder.getInt32Ty(), flag);
    load->setAtomic(ordering, scope);
    seen = load;
  } else {
    seen = builder.CreateAtomicRMW(Rmw::UMax, flag,
                                   builder.getInt32(random.below(raisedFlag)),
                                   MaybeAlign(), ordering, scope);
  }
  builder.CreateCondBr(builder.CreateICmpEQ(seen, builder.getInt32(raisedFlag)),
                       end, polling);
  enter(end);
  if (ordering == Monotonic)
    builder.CreateFence(Acquire, scope);
}

} // namespace lanefuzz::kernelgen
