// Writes loops. Each has a counter, which ends it within a few iterations.

#include "gen/kernel/FunctionWriter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static constexpr unsigned maxLoopDepth = 3;

Value *FunctionWriter::drawTripCount(UniformIn uniform) {
  if (random.percent(15))
    return builder.getInt32(random.between(1, 5));
  Value *few = pool.takeBelow(place.loops == 0 ? 4 : 2, uniform);
  uint64_t least = random.below(place.loops == 0 ? 4 : 2);
  return least ? builder.CreateAdd(few, builder.getInt32(least)) : few;
}

void FunctionWriter::writeLoop() {
  if (place.loops >= maxLoopDepth)
    return;
  UniformIn uniform = drawUniformity();
  Value *trips =
      drawTripCount(random.percent(50) ? UniformIn::Workgroup : uniform);
  SmallVector<Value *> firsts = {builder.getInt32(0)};
  for (int64_t count = random.between(0, 3); count != 0; --count)
    firsts.push_back(pool.take(random.pick(swarm.types)));
  if (cells && place.uniform == UniformIn::Workgroup && random.percent(50))
    writeBarrier(random.percent(50));

  Join exit = openJoin("endloop", uniform);
  exit.takesNestedJumps = random.percent(30);
  exit.endsLoop = true;
  BasicBlock *before = builder.GetInsertBlock(), *header = newBlock("loop");
  builder.CreateBr(header);
  enter(header);
  enterConstruct(exit);
  ++place.loops;
  // Lanes that run together are in the same iteration.
  Facts most = {std::max(place.uniform, UniformIn::Wave), Precision::Exact};
  SmallVector<PHINode *> phis;
  for (Value *first : firsts) {
    PHINode *phi = phis.emplace_back(builder.CreatePHI(first->getType(), 2));
    phi->addIncoming(first, before);
    Facts known = pool.factsOf(first) & most;
    if (phis.size() > 1 && random.percent(60))
      known.uniform = UniformIn::Lane;
    pool.offer(pool.record(phi, known));
  }
  PHINode *counter = phis.front();
  SaveAndRestore token(pool.token);
  if (pool.token)
    pool.token = pool.call("llvm.experimental.convergence.loop",
                           Type::getTokenTy(builder.getContext()), {});

  Join latch = openJoin("latch", uniform);
  latch.outside.depth = exit.outside.depth;
  latch.takesNestedJumps = exit.takesNestedJumps;
  size_t outerTargets = jumpTargets.size();
  jumpTargets.push_back(&exit);

  bool testsFirst = random.percent(45);
  if (testsFirst)
    writeJumpTo(exit, builder.CreateICmpUGE(counter, trips));
  // Only now, so that no path leads from that exit back into the loop.
  if (uniform != UniformIn::Lane || exit.takesNestedJumps)
    jumpTargets.push_back(&latch);
  writeFewStatements();
  if (random.percent(45)) {
    // Lanes leave one iteration after another.
    writeJumpTo(exit,
                builder.CreateICmpEQ(counter, pool.takeBelow(8, uniform)));
    writeFewStatements();
  }
  jumpTargets.resize(outerTargets);
  if (latch.edges.empty()) {
    latch.block->eraseFromParent();
  } else {
    branchTo(latch);
    closeJoin(latch);
  }
  if (place.areCellsReadable != exit.outside.areCellsReadable)
    writeBarrier(exit.outside.areCellsReadable);

  Value *next = builder.CreateAdd(counter, builder.getInt32(1));
  counter->addIncoming(next, builder.GetInsertBlock());
  for (PHINode *phi : drop_begin(phis)) {
    Value *value = pool.take(phi->getType(), pool.factsOf(phi));
    if (phi->getType()->isIntOrIntVectorTy() && random.percent(50))
      value = builder.CreateAdd(phi, value);
    phi->addIncoming(value, builder.GetInsertBlock());
  }
  if (testsFirst) {
    release(exit.mark);
    builder.CreateBr(header);
  } else {
    addEdge(exit);
    branchOn(builder.CreateICmpULT(next, trips), header, exit.block);
  }
  closeJoin(exit);
}

/// A cycle of two parts, either of which can be entered first.
void FunctionWriter::writeIrreducibleLoop() {
  if (place.loops >= maxLoopDepth || swarm.usesTokens)
    return;
  Value *trips = drawTripCount(drawUniformity());
  Value *condition = pool.takeCondition(drawUniformity());
  Type *type = random.pick(swarm.integerTypes);
  Value *first = pool.take(type, exactValue);
  Join exit = openJoin("endcycle", UniformIn::Lane);
  exit.takesNestedJumps = exit.endsLoop = true;

  struct Part {
    BasicBlock *block;
    PHINode *counter, *carried;
  } parts[2];
  BasicBlock *before = builder.GetInsertBlock();
  for (auto &[block, counter, carried] : parts) {
    block = newBlock("cycle");
    counter = PHINode::Create(builder.getInt32Ty(), 2, "", block);
    counter->addIncoming(builder.getInt32(0), before);
    carried = PHINode::Create(type, 2, "", block);
    carried->addIncoming(first, before);
  }
  branchOn(condition, parts[0].block, parts[1].block);

  jumpTargets.push_back(&exit);
  for (unsigned index : {0, 1}) {
    const Part &part = parts[index], &other = parts[1 - index];
    enter(part.block);
    enterConstruct(exit);
    ++place.loops;
    pool.offer(pool.record(part.counter, exactValue));
    pool.offer(pool.record(part.carried, exactValue));
    writeFewStatements();
    if (index == 0 || random.percent(50))
      writeJumpTo(exit, builder.CreateICmpUGE(part.counter, trips));
    BasicBlock *last = builder.GetInsertBlock();
    other.counter->addIncoming(
        builder.CreateAdd(part.counter, builder.getInt32(1)), last);
    other.carried->addIncoming(pool.take(type, exactValue), last);
    release(exit.mark);
    builder.CreateBr(other.block);
  }
  jumpTargets.pop_back();
  closeJoin(exit);
}

} // namespace lanefuzz::kernelgen
