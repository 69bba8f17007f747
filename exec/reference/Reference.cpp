// Runs a case wave by wave: control flow, the active lanes and memory.

#include "exec/reference/Reference.h"

#include "exec/reference/LoopExits.h"
#include "exec/reference/Semantics.h"
#include "ir/OpTable.h"
#include "ir/WholeWave.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

class Reference::Wave {
public:
  Wave(Reference &shared, unsigned firstThread, uint64_t stepBudget,
       DenseSet<Operation *> disputed)
      : shared(shared), program(shared.program),
        target(*program.config.pipeline.target), firstThread(firstThread),
        stepBudget(stepBudget),
        present(LaneSet::first(
            std::min(target.waveSize, program.config.threads - firstThread))),
        disputed(std::move(disputed)) {
    for (auto &[value, lanes] : shared.contents)
      std::ranges::fill(lanes, Lane());
  }

  void run(const Inputs &inputs);
  /// Appends what the wave's threads hold in `value`.
  void read(Value value, ThreadValues &values);
  void observe(Observations &observations);

  LoopExits loopExits;
  std::optional<std::string> undefined;
  uint64_t steps = 0;
  bool ranWithLanesOff = false, ranDiverged = false;

private:
  /// One element of a value, indexed by lane. A memref is a value like any
  /// other, since each lane has its own.
  Lane *lanesOf(Value value, unsigned element = 0);
  void copy(ValueRange from, ValueRange to, const LaneSet &active);
  void stop(Operation *op, const Twine &reason);
  bool requireDefined(Operation *op, ValueRange values, const LaneSet &active,
                      StringRef use);
  LaneSet whereTrue(Operation *op, Value condition, const LaneSet &active);

  /// Returns the terminator.
  Operation *runBlock(Block &block, const LaneSet &active);
  void runIf(scf::IfOp op, const LaneSet &active);
  void runFor(scf::ForOp op, const LaneSet &active);
  void runWhile(scf::WhileOp op, const LaneSet &active);
  void access(Operation *op, Value memory, ValueRange indices,
              const LaneSet &active,
              function_ref<void(Lane &cell, unsigned lane)> transfer);
  void limitIndex(Value value, const LaneSet &active);
  void runPlain(Operation *op, const LaneSet &reaching);

  Reference &shared;
  const Case &program;
  const Target &target;
  unsigned firstThread;
  uint64_t stepBudget;
  LaneSet present, everyLane = LaneSet::first(target.waveSize);
  DenseSet<Operation *> disputed;
};

Lane *Reference::Wave::lanesOf(Value value, unsigned element) {
  std::vector<Lane> &lanes = shared.contents[value];
  if (lanes.empty())
    lanes.resize(elementCount(value.getType()) * target.waveSize);
  // A scalar serves every element of a vector operation.
  return &lanes[lanes.size() == target.waveSize ? 0
                                                : element * target.waveSize];
}

void Reference::Wave::read(Value value, ThreadValues &values) {
  const Lane *lanes = lanesOf(value);
  unsigned elements = elementCount(value.getType());
  values.resize(values.size() + present.size() * elements);
  Lane *next = values.data() + values.size() - present.size() * elements;
  for (unsigned lane : present)
    for (unsigned element : llvm::seq(elements))
      *next++ = lanes[element * target.waveSize + lane];
}

/// All at once, since a loop may swap its variables.
void Reference::Wave::copy(ValueRange from, ValueRange to,
                           const LaneSet &active) {
  SmallVector<Lane, 256> held;
  auto forEachLane = [&](ValueRange values, auto visit) {
    for (Value value : values)
      for (unsigned element : llvm::seq(elementCount(value.getType()))) {
        Lane *lanes = lanesOf(value, element);
        for (unsigned lane : active)
          visit(lanes[lane]);
      }
  };
  forEachLane(from, [&](Lane &lane) { held.push_back(lane); });
  const Lane *next = held.data();
  forEachLane(to, [&](Lane &lane) { lane = *next++; });
}

void Reference::Wave::stop(Operation *op, const Twine &reason) {
  if (!undefined)
    undefined =
        (locationPrefix(op->getLoc()) + tableNameOf(op) + " " + reason).str();
}

bool Reference::Wave::requireDefined(Operation *op, ValueRange values,
                                     const LaneSet &active, StringRef use) {
  for (Value value : values) {
    const Lane *lanes = lanesOf(value);
    for (unsigned lane : active)
      if (!lanes[lane].isDefined())
        stop(op, llvm::formatv("{0} a value that is not defined in thread {1}",
                               use, firstThread + lane));
  }
  return !undefined;
}

LaneSet Reference::Wave::whereTrue(Operation *op, Value condition,
                                   const LaneSet &active) {
  if (!requireDefined(op, condition, active, "branches on"))
    return {};
  return whereSet(lanesOf(condition), active);
}

void Reference::Wave::runIf(scf::IfOp op, const LaneSet &active) {
  LaneSet taken = whereTrue(op, op.getCondition(), active);
  LaneSet others =
      active.where([&](unsigned lane) { return !taken.contains(lane); });
  for (auto [region, lanes] : {std::pair(&op.getThenRegion(), &taken),
                               std::pair(&op.getElseRegion(), &others)})
    if (!region->empty() && !lanes->empty())
      copy(runBlock(region->front(), *lanes)->getOperands(), op.getResults(),
           *lanes);
}

void Reference::Wave::runFor(scf::ForOp op, const LaneSet &active) {
  if (!requireDefined(op,
                      {op.getLowerBound(), op.getUpperBound(), op.getStep()},
                      active, "counts with"))
    return;
  bool isSigned = !op.getUnsignedCmp();
  unsigned bits = elementBits(op.getStep().getType());
  auto number = [&](Value value, unsigned lane) {
    return APInt(bits, lanesOf(value)[lane].bits);
  };
  for (unsigned lane : active)
    if (!number(op.getStep(), lane).isStrictlyPositive())
      return stop(op, "needs a positive step");

  Value counter = op.getInductionVar();
  auto inRange = [&](unsigned lane) {
    APInt now = number(counter, lane), end = number(op.getUpperBound(), lane);
    return isSigned ? now.slt(end) : now.ult(end);
  };
  copy(op.getLowerBound(), counter, active);
  copy(op.getInitArgs(), op.getRegionIterArgs(), active);
  loopExits.enterLoop(op);
  for (LaneSet lanes = active.where(inRange); !lanes.empty() && !undefined;
       lanes = lanes.where(inRange)) {
    loopExits.enterRegion(op.getRegion(), lanes);
    copy(runBlock(*op.getBody(), lanes)->getOperands(), op.getRegionIterArgs(),
         lanes);
    for (unsigned lane : lanes) {
      bool wraps = false;
      APInt now = number(counter, lane), stride = number(op.getStep(), lane);
      now = isSigned ? now.sadd_ov(stride, wraps) : now.uadd_ov(stride, wraps);
      if (wraps)
        stop(op, "overflows its counter");
      lanesOf(counter)[lane].bits = now.getZExtValue();
    }
  }
  loopExits.leaveLoop();
  copy(op.getRegionIterArgs(), op.getResults(), active);
}

void Reference::Wave::runWhile(scf::WhileOp op, const LaneSet &active) {
  copy(op.getInits(), op.getBeforeArguments(), active);
  loopExits.enterLoop(op);
  for (LaneSet lanes = active; !undefined;) {
    loopExits.enterRegion(op.getBefore(), lanes);
    auto test = cast<scf::ConditionOp>(runBlock(*op.getBeforeBody(), lanes));
    copy(test.getArgs(), op.getResults(), lanes);
    lanes = whereTrue(op, test.getCondition(), lanes);
    if (lanes.empty())
      break;
    copy(test.getArgs(), op.getAfterArguments(), lanes);
    loopExits.enterRegion(op.getAfter(), lanes);
    copy(runBlock(*op.getAfterBody(), lanes)->getOperands(),
         op.getBeforeArguments(), lanes);
  }
  loopExits.leaveLoop();
}

void Reference::Wave::access(Operation *op, Value memory, ValueRange indices,
                             const LaneSet &active,
                             function_ref<void(Lane &, unsigned)> transfer) {
  if (!requireDefined(op, indices, active, "addresses with"))
    return;
  unsigned size = elementCount(memory.getType());
  const Lane *index = indices.empty() ? nullptr : lanesOf(indices.front());
  Lane *cells = lanesOf(memory);
  for (unsigned lane : active) {
    uint64_t element = index ? index[lane].bits : 0;
    if (element >= size)
      return stop(op,
                  "is out of bounds in thread " + Twine(firstThread + lane));
    transfer(cells[element * target.waveSize + lane], lane);
  }
}

/// An index has 32 bits in SPIR-V. Only what fits either width is specified.
void Reference::Wave::limitIndex(Value value, const LaneSet &active) {
  if (target.backend().indexBits == 64 ||
      !getElementTypeOrSelf(value).isIndex())
    return;
  for (unsigned element : llvm::seq(elementCount(value.getType()))) {
    Lane *lanes = lanesOf(value, element);
    for (unsigned lane : active)
      if (!llvm::isUInt<31>(lanes[lane].bits))
        lanes[lane].state = State::Unspecified;
  }
}

void Reference::Wave::runPlain(Operation *op, const LaneSet &reaching) {
  const OpRow *&row = shared.rows[op];
  if (!row)
    row = findRow(op, target);
  const LaneSet &active = row->category != Category::WholeWave &&
                                  shared.inWholeWaveMode.contains(op)
                              ? everyLane
                              : reaching;
  if (row->needsConvergence && row->needsConvergence(target) &&
      active.size() < present.size())
    return stop(op, "runs under divergence");
  if (row->category == Category::CrossLane) {
    // Elsewhere member masks, or maximal reconvergence, say who takes part.
    if (target.backend().convergence == Convergence::Implicit)
      loopExits.noteCrossLane(op, reaching);
    ranWithLanesOff |= active.size() < target.waveSize;
    ranDiverged |= active.size() < present.size();
  }
  for (unsigned element : llvm::seq(elementCount(op->getResult(0).getType()))) {
    steps += element > 0;
    Step step = {op,     *row,        target,  present,
                 active, firstThread, element, program.mlirVersion};
    for (Value operand : op->getOperands())
      step.in.push_back(lanesOf(operand, element));
    for (Value result : op->getResults())
      step.out.push_back(lanesOf(result, element));
    evaluatorOf (*row)(step);
    if (!step.undefined.empty())
      return stop(op, step.undefined);
    if (disputed.contains(op))
      for (Lane *result : step.out)
        for (unsigned lane : active)
          result[lane] = result[lane].weakenedTo(State::Disputed);
  }
  for (Value result : op->getResults())
    limitIndex(result, active);
}

Operation *Reference::Wave::runBlock(Block &block, const LaneSet &active) {
  for (Operation &op : block) {
    if (++steps > stepBudget)
      stop(op.getParentOp(),
           llvm::formatv("has not ended after the limit of {0:N} operations",
                         stepBudget));
    if (undefined || &op == &block.back())
      break;
    llvm::TypeSwitch<Operation *>(&op)
        .Case([&](scf::IfOp branch) { runIf(branch, active); })
        .Case([&](scf::ForOp loop) { runFor(loop, active); })
        .Case([&](scf::WhileOp loop) { runWhile(loop, active); })
        .Case([&](memref::LoadOp load) {
          Lane *result = lanesOf(load);
          access(load, load.getMemRef(), load.getIndices(), active,
                 [&](Lane &cell, unsigned lane) { result[lane] = cell; });
        })
        .Case([&](memref::StoreOp store) {
          const Lane *value = lanesOf(store.getValueToStore());
          access(store, store.getMemRef(), store.getIndices(), active,
                 [&](Lane &cell, unsigned lane) { cell = value[lane]; });
        })
        .Default([&](Operation *plain) { runPlain(plain, active); });
  }
  return &block.back();
}

void Reference::Wave::run(const Inputs &inputs) {
  Block &body = program.function().front();
  for (auto [argument, values] : llvm::zip_equal(body.getArguments(), inputs)) {
    unsigned elements = elementCount(argument.getType());
    for (unsigned element : llvm::seq(elements)) {
      Lane *lanes = lanesOf(argument, element);
      for (unsigned lane : present)
        lanes[lane] =
            Lane::defined(values[(firstThread + lane) * elements + element]);
    }
    limitIndex(argument, present);
  }
  runBlock(body, present);
}

void Reference::Wave::observe(Observations &observations) {
  program.function().walk([&](Block *block) {
    for (Value argument : block->getArguments())
      read(argument, observations[argument]);
    for (Operation &op : *block)
      for (Value result : op.getResults())
        read(result, observations[result]);
  });
}

Reference::Reference(const Case &program)
    : program(program),
      inWholeWaveMode(cantFail(findWholeWaveOperations(program))) {}

Evaluation Reference::evaluate(const Inputs &inputs, uint64_t stepBudget,
                               Observations *observations) {
  Block &body = program.function().front();
  Evaluation evaluation;
  for (const Port &port : portsOf(program.function()))
    if (port.isOutput())
      evaluation.outputs.push_back({port});

  for (unsigned first = 0; first < program.config.threads;
       first += program.config.pipeline.target->waveSize) {
    std::optional<Wave> wave(std::in_place, *this, first, stepBudget,
                             DenseSet<Operation *>());
    wave->run(inputs);
    DenseSet<Operation *> disputed = wave->loopExits.operationsOnExitPaths();
    if (!wave->undefined && !disputed.empty())
      wave.emplace(*this, first, stepBudget, std::move(disputed)).run(inputs);
    if (wave->undefined)
      return {wave->undefined, wave->steps > stepBudget};

    evaluation.steps = std::max(evaluation.steps, wave->steps);
    evaluation.ranDiverged |= wave->ranDiverged;
    evaluation.ranWithLanesOff |= wave->ranWithLanesOff;
    for (auto &[port, values] : evaluation.outputs)
      wave->read(port.kind == Port::Kind::Memory
                     ? body.getArgument(port.position)
                     : body.getTerminator()->getOperand(port.position),
                 values);
    if (observations)
      wave->observe(*observations);
  }
  return evaluation;
}

Evaluation evaluate(const Case &program, const Inputs &inputs,
                    uint64_t stepBudget, Observations *observations) {
  return Reference(program).evaluate(inputs, stepBudget, observations);
}

} // namespace lanefuzz
