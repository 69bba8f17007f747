// Writes a few blocks with any edges among them, as `goto` and the passes that
// merge and thread blocks leave them. The values that cross its edges are
// variables on the stack, until `promoteVariables` makes phis of them.

#include "gen/kernel/FunctionWriter.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static constexpr unsigned maxBackEdges = 3;

/// A back edge is taken only a few times: either its own condition counts, or
/// its target does, and then leaves for `exit`.
struct FunctionWriter::GraphNode {
  /// All come later. The number after the last node stands for the end.
  SmallVector<unsigned> successors;
  std::optional<unsigned> backEdge;
  /// It comes after every node that has a back edge to this one.
  std::optional<unsigned> exit;
  BasicBlock *block = nullptr;
  /// For the test of a target, and for that of a back edge. Either may be null.
  AllocaInst *visits = nullptr, *departures = nullptr;
  Value *limit = nullptr;
};

std::vector<FunctionWriter::GraphNode> FunctionWriter::drawGraph() {
  auto count = unsigned(random.between(2, random.percent(50) ? 4 : 11));
  unsigned branching = random.pick<unsigned>({0, 30, 60, 100}),
           looping = random.pick<unsigned>({0, 25, 50}), backEdges = 0;
  std::vector<GraphNode> nodes(count);
  // A tree comes first, so that each node is reached.
  SmallVector<unsigned> parents(count);
  for (unsigned node : seq(1U, count)) {
    parents[node] = random.percent(70) ? node - 1 : random.below(node);
    nodes[parents[node]].successors.push_back(node);
  }
  auto after = [&](unsigned node) -> unsigned {
    return random.percent(55) ? count : random.between(node + 1, count);
  };

  for (unsigned node : reverse(seq(count))) {
    SmallVector<unsigned> &successors = nodes[node].successors;
    if (successors.empty())
      successors.push_back(after(node));
    bool isLast = successors.front() == count;
    if (successors.size() == 1 && backEdges < maxBackEdges &&
        random.percent(isLast ? 2 * looping : looping)) {
      ++backEdges;
      // Unless the target dominates the node, the cycle is irreducible.
      unsigned header = random.percent(15) ? random.below(node + 1) : node;
      while (header != 0 && random.percent(65))
        header = parents[header];
      nodes[node].backEdge = header;
      if (!nodes[header].exit && !nodes[header].limit && random.percent(50))
        nodes[header].exit = after(node);
      if (!nodes[header].limit)
        nodes[header].limit = drawTripCount(drawUniformityInGraph());
    } else if (unsigned other = after(node);
               random.percent(branching) && !is_contained(successors, other) &&
               (successors.size() == 1 || random.percent(20))) {
      successors.push_back(other);
    }
  }
  return nodes;
}

UniformIn FunctionWriter::drawUniformityInGraph() {
  return random.percent(45) ? UniformIn::Workgroup : UniformIn::Lane;
}

AllocaInst *FunctionWriter::addVariable(Value *first) {
  BasicBlock &entry = function.getEntryBlock();
  AllocaInst *slot =
      IRBuilder<>(&entry, entry.begin()).CreateAlloca(first->getType());
  builder.CreateStore(first, slot);
  return variables.emplace_back(slot);
}

Value *FunctionWriter::read(AllocaInst *variable) {
  return pool.record(builder.CreateLoad(variable->getAllocatedType(), variable),
                     exactValue);
}

/// Gives the value that the counter had before.
Value *FunctionWriter::increment(AllocaInst *counter) {
  Value *count = read(counter);
  builder.CreateStore(builder.CreateAdd(count, builder.getInt32(1)), counter);
  return count;
}

void FunctionWriter::writeGraphEdges(ArrayRef<GraphNode> nodes,
                                     const GraphNode &node) {
  SmallVector<BasicBlock *> blocks = map_to_vector(
      node.successors, [&](unsigned index) { return nodes[index].block; });
  if (node.backEdge) {
    const GraphNode &header = nodes[*node.backEdge];
    Value *goesOn =
        node.departures
            ? builder.CreateICmpULT(increment(node.departures), header.limit)
            : nullptr;
    if (!goesOn || random.percent(30)) {
      Value *also =
          header.visits && random.percent(50)
              ? builder.CreateICmpNE(
                    builder.CreateLoad(builder.getInt32Ty(), header.visits),
                    pool.takeBelow(8, drawUniformityInGraph()))
              : pool.takeCondition(drawUniformityInGraph());
      goesOn = goesOn ? builder.CreateAnd(goesOn, also) : also;
    }
    branchOn(goesOn, header.block, blocks.front());
  } else if (blocks.size() == 1) {
    builder.CreateBr(blocks.front());
  } else if (blocks.size() == 2) {
    branchOn(pool.takeCondition(drawUniformityInGraph()), blocks[0], blocks[1]);
  } else {
    SwitchInst *choice = builder.CreateSwitch(
        pool.takeBelow(bit_ceil(blocks.size()), drawUniformityInGraph()),
        blocks.pop_back_val());
    for (auto [value, block] : enumerate(blocks))
      choice->addCase(builder.getInt32(value), block);
  }
}

void FunctionWriter::writeGraph() {
  if (place.loops > 1 || swarm.usesTokens)
    return;
  std::vector<GraphNode> nodes = drawGraph();
  for (GraphNode &node : nodes) {
    node.block = newBlock("node");
    if (node.exit)
      node.visits = addVariable(builder.getInt32(0));
    if (node.backEdge && !nodes[*node.backEdge].exit)
      node.departures = addVariable(builder.getInt32(0));
  }

  // Only the path decides whether one of the first two kinds is uniform.
  enum Kind { OfConstants, OfUniformValues, OfAnyValues };
  auto nextValue = [&](Kind kind, Type *type, AllocaInst *variable) -> Value * {
    if (kind == OfConstants)
      return pool.randomConstant(type);
    Facts required = kind == OfUniformValues ? waveValue : exactValue;
    Value *left = variable && random.percent(50)
                      ? read(variable)
                      : pool.takeVariable(type, required);
    auto opcode = random.pick({Instruction::Add, Instruction::Sub,
                               Instruction::Xor, Instruction::Mul});
    return builder.CreateBinOp(opcode, left, pool.take(type, required));
  };
  SmallVector<std::pair<AllocaInst *, Kind>> own(random.between(1, 3));
  for (auto &[variable, kind] : own) {
    kind = random.pick({OfConstants, OfUniformValues, OfAnyValues});
    Type *type = random.percent(50)   ? builder.getInt32Ty()
                 : random.percent(30) ? builder.getInt1Ty()
                                      : random.pick(swarm.integerTypes);
    variable = addVariable(nextValue(kind, type, nullptr));
  }
  auto assignSome = [&] {
    for (auto [variable, kind] : own)
      if (random.percent(60))
        builder.CreateStore(
            nextValue(kind, variable->getAllocatedType(), variable), variable);
  };

  Join end = openJoin("endgraph", UniformIn::Lane);
  end.takesNestedJumps = true;
  nodes.emplace_back().block = end.block;
  builder.CreateBr(nodes.front().block);
  unsigned withStatements = random.pick<unsigned>({0, 0, 20, 50});
  for (const GraphNode &node : drop_end(nodes)) {
    enter(node.block);
    enterConstruct(end);
    place.loops += 2;
    if (node.exit) {
      assignSome();
      BasicBlock *body = newBlock("body");
      branchOn(builder.CreateICmpUGE(increment(node.visits), node.limit),
               nodes[*node.exit].block, body);
      enter(body);
    }
    if (random.percent(withStatements)) {
      pool.offer(read(random.pick(own).first));
      writeFewStatements();
    }
    assignSome();
    writeGraphEdges(nodes, node);
    builder.SetInsertPoint(builder.GetInsertBlock()->getTerminator());
    release(end.mark);
  }
  enter(end.block);
  place = end.outside;
  for (AllocaInst *variable : make_first_range(own))
    pool.offer(read(variable));
}

/// What was assigned and never read goes too.
void FunctionWriter::promoteVariables() {
  if (variables.empty())
    return;
  DominatorTree dominators(function);
  PromoteMemToReg(variables, dominators);
  SmallVector<WeakTrackingVH> all(make_pointer_range(instructions(function)));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(all);
}

} // namespace lanefuzz::kernelgen
