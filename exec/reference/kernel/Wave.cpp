// Runs a wave instruction by instruction, and holds it at barriers.

#include "exec/reference/kernel/Wave.h"

#include "exec/reference/kernel/Outputs.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemAlloc.h"

using namespace llvm;

namespace lanefuzz::kernelref {

using Status = KernelEvaluation::Status;

/// In instructions. A wave that spins then lets the others run.
static constexpr unsigned turnLength = 500;

LaneSet lanesOf(Mask mask) {
  static const LaneSet all = LaneSet::first(maxLanes);
  return all.where([&](unsigned lane) { return mask >> lane & 1; });
}

Wave::Wave(Execution &execution, unsigned numberInGroup)
    : numberInGroup(numberInGroup),
      present(LaneSet::first(
          std::min<uint64_t>(execution.target.waveSize,
                             execution.launch.threads.count() -
                                 numberInGroup * execution.target.waveSize))),
      execution(execution) {
  order.wave = execution.group.number * execution.wavesPerGroup + numberInGroup;
  enter(execution.kernel, maskOf(present), /*isAgreed=*/true);
  for (const llvm::Argument &argument : execution.kernel.args()) {
    Values given = execution.valuesOf(argument), own = valuesOf(argument);
    std::copy_n(given.rows, given.parts(), own.rows);
    if (argument.hasByValAttr())
      copyToStack(argument, present);
  }
}

Index3 Wave::threadOf(unsigned lane) const {
  return execution.launch.threads.at(numberInGroup * execution.target.waveSize +
                                     lane);
}

Values Wave::valuesOf(const Value &value, const Frame &frame) {
  if (const auto *constant = dyn_cast<Constant>(&value))
    return execution.valuesOf(*constant);
  auto found = frame.info->slots.find(&value);
  if (found == frame.info->slots.end())
    return {nullptr, &execution.layouts.of(value.getType())};
  return {frame.rows.get() + found->second.first, found->second.second};
}

Wave::Frame &Wave::enter(const Function &function, Mask lanes, bool isAgreed) {
  FunctionInfo &info = execution.infoOf(function);
  // Rows of zeros cost nothing until they are used.
  auto *rows = static_cast<Row *>(safe_calloc(info.rows, sizeof(Row)));
  frames.push_back({&info, {rows, free}, lanes, isAgreed, {{0, lanes}}});
  return frames.back();
}

bool Wave::takeTurn() {
  uint64_t first = steps;
  isBlocked = false;
  while (!isFinished() && !isBlocked && !execution.isStopped() &&
         steps < first + turnLength) {
    Frame &frame = frames.back();
    if (!frame.running.empty()) {
      runInstruction();
    } else if (frame.waiting.empty()) {
      for (uint64_t slot : frame.stackSlots)
        execution.memory.remove(slot);
      frames.pop_back();
    } else {
      auto lowest = frame.waiting.extract(frame.waiting.begin());
      frame.running = lanesOf(lowest.mapped());
      frame.pending = lowest.mapped();
      frame.next = frame.info->blockAt(lowest.key())->getFirstNonPHIIt();
    }
  }
  return steps > first || isFinished();
}

/// Lanes run an instruction together only if their token is of one dynamic
/// instance.
Mask Wave::lanesWithOneToken(const Instruction &instruction) {
  Mask pending = frames.back().pending;
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Value *token = call ? call->getConvergenceControlToken() : nullptr;
  if (!token)
    return pending;
  const Row &instances = valuesOf(*token)[0];
  uint64_t first = instances[countr_zero(pending)].bits;
  return maskOf(lanesOf(pending).where(
      [&](unsigned lane) { return instances[lane].bits == first; }));
}

static bool hasWideFloats(const Value *value) {
  Type *element = value->getType()->getScalarType();
  return element->isFloatingPointTy() &&
         !isSupported(element->getFltSemantics());
}

void Wave::runInstruction() {
  Frame &frame = frames.back();
  // A call stays the current instruction until all its lanes have returned.
  if (!frame.pending) {
    ++frame.next;
    frame.pending = maskOf(frame.running);
  }
  const Instruction &instruction = *frame.next;
  Mask lanes = lanesWithOneToken(instruction);
  LaneSet active =
      lanes == maskOf(frame.running) ? frame.running : lanesOf(lanes);
  Step step = {execution, this, instruction, active,
               intrinsicNameOf(instruction)};
  if (++steps > execution.options.instructionBudget) {
    execution.evaluation.endless = true;
    return step.undefined(
        formatv("was running when a wave hit the limit of {0:N} "
                "instructions",
                execution.options.instructionBudget));
  }

  const auto *callSite = dyn_cast<CallBase>(&instruction);
  for (const Value *operand :
       callSite ? callSite->args() : instruction.operands())
    step.in.push_back(valuesOf(*operand));
  step.out = valuesOf(instruction);
  if (!step.out.layout->isSupported || !all_of(step.in, [](Values values) {
        return values.layout->isSupported;
      }))
    step.unsupported("has a type that is too large, or is not supported");
  if (!isa<LoadInst, StoreInst, BitCastInst>(instruction) &&
      (hasWideFloats(&instruction) ||
       any_of(instruction.operand_values(), hasWideFloats)))
    step.unsupported("has floats of more than 64 bits");
  if (execution.isStopped())
    return;

  if (callSite && !isa<CallInst>(callSite)) {
    step.unsupported();
  } else if (callSite && step.name.empty() && !callSite->isInlineAsm()) {
    lanes = call(step);
  } else if (instruction.isTerminator()) {
    trace(step);
    isa<ReturnInst>(instruction) ? leave(step) : branch(step);
    frame.running = {};
  } else {
    frame.info->inWholeWaveMode.contains(&instruction) ? runInWholeWave(step)
                                                       : runPlain(step);
    if (isBlocked) {
      --steps;
      return;
    }
    trace(step);
  }
  frame.pending &= ~lanes;
}

void Wave::runPlain(Step &step) {
  const auto *callSite = dyn_cast<CallBase>(&step.op);
  if (isa<AllocaInst>(step.op))
    return allocate(step);
  if (!callSite)
    return cast<Instruction>(step.op).mayReadOrWriteMemory()
               ? evaluateAccess(step)
               : evaluateOperator(step);

  Evaluator &evaluator = intrinsics[callSite->getCalledOperand()];
  if (!evaluator)
    evaluator = callSite->isInlineAsm() ? evaluateInlineAssembly
                                        : findIntrinsic(step.name);
  if (!evaluator ||
      step.name.starts_with(execution.isAmd ? "nvvm." : "amdgcn."))
    return step.unsupported();
  // Only `noundef` has no effect on the operand, which others may use too.
  for (auto [index, values] : enumerate(step.in))
    if (callSite->paramHasAttr(index, Attribute::NoUndef))
      requireDefined(step, values);
  if (!execution.isStopped())
    evaluator(step);
  if (!isBlocked && !execution.isStopped())
    finishCall(step);
}

/// Inactive lanes hold anything, unless they too were computed in this mode.
void Wave::runInWholeWave(Step &step) {
  LaneSet all = LaneSet::first(execution.target.waveSize);
  Step whole = {execution, this, step.op, all, step.name, step.in, step.out};
  std::deque<std::vector<Row>> copies;
  for (auto [values, operand] : zip(whole.in, step.op.operand_values())) {
    if (isa<Constant>(operand) ||
        frames.back().info->inWholeWaveMode.contains(operand) ||
        intrinsicNameOf(*operand) == "amdgcn.set.inactive")
      continue;
    values.rows =
        copies.emplace_back(values.rows, values.rows + values.parts()).data();
    for (unsigned part = 0; part < values.parts(); ++part)
      for (unsigned lane : all)
        if (!step.active.contains(lane))
          values[part][lane] =
              Scalar::anything(values.width(part), Cause::Choice,
                               values[part][step.active.lowest()].bits);
  }
  runPlain(whole);
}

void Wave::trace(const Step &step) {
  raw_ostream *stream = execution.options.trace;
  if (!stream || execution.isStopped())
    return;
  *stream << formatv("workgroup {0} wave {1} lanes {2:x}: {3}\n",
                     execution.group.number, numberInGroup, maskOf(step.active),
                     execution.textOf(step.op));
  if (step.out.parts())
    printLanes(*stream, step.out, *step.op.getType(), step.active);
}

LaneSet Wave::liveLanes() const {
  const Frame &kernel = frames.front();
  Mask live = maskOf(kernel.running);
  for (auto [position, lanes] : kernel.waiting) {
    const BasicBlock *block = kernel.info->blockAt(position);
    if (!isa<ReturnInst>(block->getTerminator()) ||
        any_of(*block, [](const Instruction &instruction) {
          return instruction.mayHaveSideEffects() &&
                 !instruction.isLifetimeStartOrEnd();
        }))
      live |= lanes;
  }
  return lanesOf(live);
}

void Wave::synchronize(const Step &step, const LaneSet &lanes) {
  execution.ordering.begin({cast<Instruction>(&step.op), 0, order.wave});
  execution.ordering.synchronizeLanes(order, maskOf(lanes),
                                      lanes.size() == present.size());
}

void Wave::arriveAtBarrier(const Step &step) {
  if (step.active.size() < present.size())
    return step.undefined("is a barrier that only some lanes of a wave reach");
  if (hasArrived)
    return step.undefined("arrives at a barrier twice without a wait");
  synchronize(step, present);
  // NVIDIA's barrier is a fence too.
  if (!execution.isAmd)
    execution.ordering.releaseFence(order, Scope::Workgroup);
  Workgroup &group = execution.group;
  group.next.released.join(order.released[unsigned(Scope::Workgroup)]);
  group.next.hasWaited |= order.hasWaited;
  group.next.hasCompeted |= order.hasCompeted;
  hasArrived = true;
  awaitedBarrier = group.barriersPassed + 1;
  if (++group.wavesAtBarrier < execution.wavesPerGroup)
    return;
  group.wavesAtBarrier = 0;
  ++group.barriersPassed;
  group.last = std::exchange(group.next, {});
  group.last.time = execution.ordering.now();
}

bool Wave::waitAtBarrier() {
  const Workgroup &group = execution.group;
  isBlocked = !hasArrived || group.barriersPassed < awaitedBarrier;
  if (isBlocked)
    return false;
  hasArrived = false;
  order.barrierTime = group.last.time;
  order.hasWaited |= group.last.hasWaited;
  order.hasCompeted |= group.last.hasCompeted;
  order.acquirable[unsigned(Scope::Workgroup)].join(group.last.released);
  if (!execution.isAmd)
    Ordering::acquireFence(order, Scope::Workgroup);
  return true;
}

bool Wave::passBarrier(const Step &step) {
  if (!hasArrived)
    arriveAtBarrier(step);
  return waitAtBarrier();
}

} // namespace lanefuzz::kernelref
