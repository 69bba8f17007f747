// Collects the edges to a block, and then writes its phis.

#include "gen/kernel/FunctionWriter.h"

#include "llvm/IR/CFG.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

UniformIn FunctionWriter::drawUniformity() {
  if (!random.percent(swarm.sharesMemory() ? 65 : 25))
    return UniformIn::Lane;
  return random.percent(swarm.sharesMemory() ? 85 : 50) ? UniformIn::Workgroup
                                                        : UniformIn::Wave;
}

FunctionWriter::Join FunctionWriter::openJoin(StringRef name,
                                              UniformIn uniform) {
  return {newBlock(name), place, pool.inScope.size(), uniform};
}

void FunctionWriter::enterConstruct(const Join &join) {
  place = join.outside;
  ++place.depth;
  place.uniform = std::min(place.uniform, join.uniform);
  if (join.uniform != UniformIn::Lane)
    return;
  place.members = nullptr;
  if (join.takesNestedJumps && !swarm.usesTokens)
    place.isConvergenceFixed = false;
}

void FunctionWriter::addEdge(Join &join) {
  if (place.areCellsReadable != join.outside.areCellsReadable)
    writeBarrier(join.outside.areCellsReadable);
  BasicBlock *from = builder.GetInsertBlock();
  if (join.edges.empty() || join.edges.back().from != from)
    join.edges.push_back({from, pool.inScope});
}

void FunctionWriter::branchTo(Join &join) {
  addEdge(join);
  builder.CreateBr(join.block);
}

/// Each edge gives a value of its own scope, and mostly one that is unused.
void FunctionWriter::addPhi(Join &join, Type *type, Facts required,
                            std::vector<Value *> &phis) {
  PHINode *phi = PHINode::Create(type, join.edges.size(), "", join.block);
  bool ofConstants = required.uniform != UniformIn::Lane && random.percent(50);
  Facts known = {join.uniform, Precision::Exact};
  for (Join::Edge &edge : join.edges) {
    pool.inScope = edge.inScope;
    builder.SetInsertPoint(edge.from->getTerminator());
    auto own = drop_begin(edge.inScope, join.mark);
    auto unused = find_if(own, [&](Value *value) {
      return value->use_empty() && value->getType() == type;
    });
    Value *value = ofConstants           ? pool.randomConstant(type)
                   : unused != own.end() ? *unused
                                         : pool.take(type, required);
    known = known & pool.factsOf(value);
    // A switch can have several edges to one block.
    for (BasicBlock *successor : successors(edge.from))
      if (successor == join.block)
        phi->addIncoming(value, edge.from);
  }
  phis.push_back(pool.record(phi, known));
}

void FunctionWriter::closeJoin(Join &join) {
  place = join.outside;
  // What the only edge has in scope needs no phi. But lanes may have left a
  // loop in different iterations.
  if (join.edges.size() == 1 && random.percent(70)) {
    pool.inScope = join.edges.front().inScope;
    if (join.endsLoop)
      for (Value *value : drop_begin(pool.inScope, join.mark))
        pool.limit(value, {join.uniform, Precision::Exact});
    return enter(join.block);
  }

  // The operands that are made here include no convergent call.
  std::vector<Value *> phis;
  for (Join::Edge &edge : join.edges)
    for (Value *value : drop_begin(edge.inScope, join.mark))
      if (value->use_empty() && phis.size() < 4 && random.percent(85))
        addPhi(join, value->getType(),
               {UniformIn::Lane, pool.factsOf(value).precision}, phis);
  // Only the path decides whether such a phi is uniform.
  if (phis.empty() || random.percent(std::max(swarm.probedJoins, 30U)))
    addPhi(join,
           random.percent(60) ? builder.getInt32Ty() : random.pick(swarm.types),
           random.percent(60) ? waveValue : exactValue, phis);
  for (Join::Edge &edge : join.edges) {
    pool.inScope = edge.inScope;
    builder.SetInsertPoint(edge.from->getTerminator());
    release(join.mark);
  }
  enter(join.block);
  append_range(pool.inScope, phis);
}

/// A compiler that wrongly takes a phi for uniform shows it in the operations
/// that it simplifies for a uniform operand. So one of them often comes next.
void FunctionWriter::writeUseOfJoin(size_t mark) {
  for (size_t index : seq(mark, std::max(mark, pool.inScope.size()))) {
    Value *value = pool.inScope[index];
    if (!value->getType()->isIntOrIntVectorTy() ||
        !pool.factsOf(value).meets(exactValue) ||
        !random.percent(swarm.probedJoins))
      continue;
    SaveAndRestore next(pool.nextOperand, value);
    if (random.percent(swarm.has(KernelStatement::Atomic) ? 60 : 25))
      writeAtomic();
    else if (state.budget > 0 && random.percent(15))
      writeStatement(KernelStatement::If);
    else if (!swarm.uniformResultRows.empty())
      writeCrossLane(*random.pick(swarm.uniformResultRows));
  }
}

} // namespace lanefuzz::kernelgen
