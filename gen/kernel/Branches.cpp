// Writes branches, switches, and jumps out of nested constructs.

#include "gen/kernel/FunctionWriter.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

void FunctionWriter::branchOn(Value *condition, BasicBlock *taken,
                              BasicBlock *other) {
  if (random.percent(70)) {
    builder.CreateCondBr(condition, taken, other);
    return;
  }
  auto *compare = dyn_cast<ICmpInst>(condition);
  bool canInvert =
      compare && compare->use_empty() && !is_contained(pool.inScope, compare);
  if (canInvert)
    compare->setPredicate(compare->getInversePredicate());
  builder.CreateCondBr(canInvert ? condition : builder.CreateNot(condition),
                       other, taken);
}

void FunctionWriter::writeIf() {
  Value *condition = pool.takeCondition(drawUniformity());
  Value *members[2] = {};
  if (target.backend().convergence == Convergence::MemberMasks &&
      swarm.has(KernelStatement::CrossLane) &&
      (place.members || place.uniform != UniformIn::Lane)) {
    members[0] = ballot(condition);
    members[1] = ballot(builder.CreateNot(condition));
  }
  Join join = openJoin("endif", pool.factsOf(condition).uniform);
  BasicBlock *arms[] = {newBlock("then"),
                        random.percent(60) ? newBlock("else") : join.block};
  if (arms[1] == join.block)
    addEdge(join);
  branchOn(condition, arms[0], arms[1]);
  for (auto [arm, lanes] : zip(arms, members)) {
    if (arm == join.block)
      continue;
    pool.inScope.resize(join.mark);
    enter(arm);
    enterConstruct(join);
    place.members = lanes;
    writeFewStatements();
    branchTo(join);
  }
  closeJoin(join);
}

void FunctionWriter::writeSwitch() {
  unsigned range = 4U << random.below(3);
  Value *selector = pool.takeBelow(range, drawUniformity());
  auto *type = cast<IntegerType>(
      random.percent(75)
          ? selector->getType()
          : builder.getIntNTy(random.pick<unsigned>({8, 16, 64})));
  selector = builder.CreateZExtOrTrunc(selector, type);
  Join join = openJoin("endswitch", pool.factsOf(selector).uniform);
  // Lanes that fall through meet others ahead of the join.
  join.takesNestedJumps = random.percent(25);

  // The first is the default.
  SmallVector<Join, 5> arms;
  for (int64_t count = random.between(2, 5); count != 0; --count)
    arms.push_back(openJoin("case", join.uniform));
  bool skipsArms = random.percent(30);
  if (skipsArms)
    addEdge(join);
  for (Join &arm : arms)
    addEdge(arm);
  SwitchInst *choice = builder.CreateSwitch(selector, arms.front().block);
  SmallVector<unsigned> unused = to_vector(seq(2 * range));
  auto addCase = [&](BasicBlock *block) {
    // The values from `range` on never occur.
    auto *value = unused.begin() +
                  random.below(std::min<size_t>(unused.size(), range - 1));
    choice->addCase(ConstantInt::get(type, *value), block);
    unused.erase(value);
  };
  for (Join &arm : drop_begin(arms))
    addCase(arm.block);
  if (skipsArms)
    addCase(join.block);
  for (int64_t count = random.between(-2, 2); count > 0; --count)
    addCase(arms[random.below(arms.size())].block);
  // As for an enumeration, the cases may name each value that can occur. That
  // adds an exit, behind which diverged lanes need not meet again.
  if (std::min(place.uniform, join.uniform) != UniformIn::Lane &&
      random.percent(50)) {
    for (unsigned value : unused)
      if (value < range)
        choice->addCase(ConstantInt::get(type, value), arms.front().block);
    choice->setDefaultDest(newBlock("never"));
    IRBuilder<>(choice->getDefaultDest()).CreateUnreachable();
  }

  for (auto [index, arm] : enumerate(arms)) {
    if (arm.edges.size() > 1)
      closeJoin(arm);
    else
      pool.inScope.resize(join.mark);
    enter(arm.block);
    enterConstruct(join);
    writeFewStatements();
    bool fallsThrough =
        join.takesNestedJumps && index + 1 < arms.size() && random.percent(50);
    branchTo(fallsThrough ? arms[index + 1] : join);
  }
  closeJoin(join);
}

void FunctionWriter::writeRegion() {
  Join end = openJoin("endregion", drawUniformity());
  end.takesNestedJumps = random.percent(50);
  enterConstruct(end);
  jumpTargets.push_back(&end);
  for (int64_t jumps = random.between(1, 2); jumps != 0; --jumps) {
    writeJump();
    writeFewStatements();
  }
  jumpTargets.pop_back();
  branchTo(end);
  closeJoin(end);
}

/// A jump must not split threads that its target keeps together.
FunctionWriter::Join *FunctionWriter::drawJumpTarget() {
  SmallVector<Join *> allowed;
  for (Join *join : jumpTargets)
    if (join->uniform == UniformIn::Lane
            ? join->takesNestedJumps || place.depth == join->outside.depth + 1
            : place.uniform >= std::min(join->uniform, join->outside.uniform) &&
                  place.uniform != UniformIn::Lane)
      allowed.push_back(join);
  return allowed.empty() ? nullptr : random.pick(allowed);
}

void FunctionWriter::writeJump() {
  Join *join = drawJumpTarget();
  if (!join)
    return;
  UniformIn uniform = std::max(join->uniform, drawUniformity());
  Value *condition = pool.takeCondition(uniform);
  // Mostly few lanes jump, so that the rest of the construct runs too.
  if (random.percent(40))
    condition = builder.CreateAnd(condition, pool.takeCondition(uniform));
  writeJumpTo(*join, condition);
}

void FunctionWriter::writeJumpTo(Join &target, Value *condition) {
  BasicBlock *rest = newBlock("stay");
  if (target.block && random.percent(55)) {
    addEdge(target);
    branchOn(condition, target.block, rest);
    return enter(rest);
  }

  BasicBlock *leaving = newBlock("leave");
  branchOn(condition, leaving, rest);
  Place here = place;
  size_t mark = pool.inScope.size();
  enter(leaving);
  place.depth += 2;
  place.uniform = std::min(place.uniform, pool.factsOf(condition).uniform);
  // These statements are outside the loop, where lanes of different iterations
  // may meet.
  if (place.uniform == UniformIn::Lane && place.loops != 0 && !swarm.usesTokens)
    place.isConvergenceFixed = false;
  // Here a token keeps lanes apart that might otherwise run together.
  if (swarm.usesTokens && random.percent(50))
    writeStatement(KernelStatement::CrossLane);
  writeFewStatements();
  if (target.block)
    branchTo(target);
  else
    writeReturn(mark);
  pool.inScope.resize(mark);
  place = here;
  enter(rest);
}

} // namespace lanefuzz::kernelgen
