// Schedules the threads of a warp, and decides which of them execute a
// cross-lane instruction together.

#include "exec/ptx/Warp.h"

#include "exec/ptx/Barriers.h"
#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

using State = Thread::State;

/// How long an activemask waits for threads that spin.
static constexpr unsigned maxSpinningPasses = 64;

Warp::Warp(Workgroup &workgroup, Block &block, Barriers &barriers,
           unsigned firstThread)
    : workgroup(workgroup), barriers(barriers),
      code(block.program.module.code.data()),
      existing(maskTrailingOnes<LaneMask>(
          std::min(warpSize, workgroup.threads - firstThread))) {
  const Function &kernel = block.program.kernel;
  size_t lanes = std::popcount(existing);
  registers.resize(lanes * kernel.slots);
  threads.reserve(lanes);
  for (unsigned lane = 0; lane < lanes; ++lane) {
    Thread &thread =
        threads.emplace_back(workgroup, block, uint16_t(firstThread + lane));
    thread.carry = workgroup.undefined() & 1;
    thread.enter(kernel, &registers[lane * kernel.slots],
                 workgroup.garbage.fork(thread.index));
  }
  lanesIn(State::Running) = existing;
}

Site Warp::site() const {
  if (unvisited >> (position ^ order) & 1)
    return threads[position ^ order].pc;
  for (const Thread &thread : threads)
    if (thread.state == State::Running)
      return thread.pc;
  for (const Thread &thread : threads)
    if (thread.state != State::Exited)
      return thread.site();
  return threads[0].site();
}

void Warp::trace(const Instruction &instruction, LaneMask lanes) {
  FeatureTracer &tracer = workgroup.state.tracer;
  tracer.execute(instruction.coverageKey, std::popcount(lanes), warpSize,
                 lanes & 1);
  for (auto [operand, source] : enumerate(instruction.sources))
    if (source.isRegister())
      tracer.read(source.slot, operand);
  for (const Operand &result : instruction.results)
    if (result.isRegister())
      tracer.write(result.slot);
}

/// Traces only the first thread to get to an instruction. A cross-lane one is
/// traced later, once its participating lanes are known.
void Warp::traceOnce(const Thread &thread) {
  const Instruction &instruction = thread.instruction();
  if (reached.insert(thread.site()).second && !instruction.opcode->complete)
    trace(instruction, thread.laneBit());
}

/// Returns how many instructions the thread ran.
uint64_t Warp::advance(Thread &thread, uint64_t limit) {
  // Locals, since the compiler must assume that an instruction changes members.
  Workgroup &group = workgroup;
  const Instruction *instructions = code;
  const bool traces = group.launch.traces;
  const uint64_t start = thread.executed;
  const uint64_t end = std::min(start + limit, group.launch.instructionBudget);
  if (start == end)
    group.countInstruction(thread.executed, thread.pc);

  for (uint64_t executed = start; executed < end;) {
    thread.executed = ++executed;
    const Instruction &op = instructions[thread.pc++];
    if (!((thread.registers[op.guard.slot] + op.guard.constant) & 1))
      continue;
    if (!op.opcode) {
      thread.unsupported(op.unknown);
      break;
    }
    if (traces)
      traceOnce(thread);
    op.opcode->execute(thread, op);
    if (thread.state != State::Running || group.stopped() || group.isSpinning)
      break;
  }
  return thread.executed - start;
}

void Warp::resume(LaneMask lanes) {
  forEachLane(lanes,
              [&](unsigned lane) { threads[lane].state = State::Running; });
  for (LaneMask &inState : byState)
    inState &= ~lanes;
  lanesIn(State::Running) |= lanes;
}

void Warp::meet(LaneMask lanes, bool ordersMemory) {
  if (!workgroup.launch.checksRaces)
    return;
  SmallVector<uint8_t, warpSize> list;
  forEachLane(lanes, [&](unsigned lane) { list.push_back(lane); });
  if (ordersMemory)
    workgroup.order.synchronizeLanes(threads[0].index, list);
  else
    workgroup.order.exchangeLanes(threads[0].index, list);
}

void Warp::completeExchange(LaneMask present, LaneMask exited) {
  const Thread &first = threads[std::countr_zero(present)];
  const Instruction &op = first.instruction();
  const Opcode &row = *op.opcode;
  meet(present, row.ordersMemory);
  resume(present);
  if (row.executeWarp) {
    if (present != allLanes || any_of(threads, [&](const Thread &thread) {
          return thread.pc != first.pc;
        }))
      return first.fault("not all threads of a warp execute an .aligned "
                         "instruction together");
    row.executeWarp(threads, op);
    return meet(present, row.ordersMemory);
  }

  if (workgroup.launch.traces)
    trace(op, present);
  LaneExchange exchange{present, exited, {}};
  forEachLane(present, [&](unsigned lane) {
    const Instruction &own = code[threads[lane].site()];
    if (!own.sources.empty())
      exchange.values[lane] = threads[lane].read(own.sources[0]);
  });
  forEachLane(present, [&](unsigned lane) {
    row.complete(threads[lane], code[threads[lane].site()], exchange);
  });
}

static bool isSameOperation(const Instruction &a, const Instruction &b) {
  return a.opcode == b.opcode && a.type == b.type && a.keepsNan == b.keepsNan;
}

/// From sm_70 on, threads need not wait at the same instruction: the same
/// operation, qualifiers and member mask are enough.
void Warp::completeSyncs() {
  LaneMask exited = lanesIn(State::Exited);
  for (LaneMask waiting = lanesIn(State::Synchronizing); waiting != 0;) {
    const Thread &first = threads[std::countr_zero(waiting)];
    LaneMask members = first.memberMask, present = 0;
    forEachLane(waiting & members, [&](unsigned lane) {
      const Thread &thread = threads[lane];
      if (thread.memberMask == members &&
          (thread.pc == first.pc ||
           isSameOperation(thread.instruction(), first.instruction())))
        present |= thread.laneBit();
    });
    waiting &= ~present;
    if (present == (members & existing & ~exited))
      completeExchange(present, members & exited);
  }
}

/// The earliest activemask goes first, as its threads may yet reach a later
/// one.
void Warp::completeActivemask() {
  LaneMask present = 0;
  uint32_t earliest = UINT32_MAX;
  forEachLane(lanesIn(State::AtActivemask), [&](unsigned lane) {
    if (threads[lane].pc < earliest) {
      earliest = threads[lane].pc;
      present = 0;
    }
    if (threads[lane].pc == earliest)
      present |= LaneMask(1) << lane;
  });
  completeExchange(present, 0);
}

/// After a pass, lets the threads go on that have what they wait for.
void Warp::settle() {
  completeSyncs();
  LaneMask &running = lanesIn(State::Running);
  if (lanesIn(State::AtActivemask) != 0 &&
      (running == 0 || (hasSpun && ++spinningPasses % maxSpinningPasses == 0)))
    completeActivemask();
  if (running != 0)
    return;
  if (LaneMask stuck = lanesIn(State::Synchronizing))
    workgroup.hang(
        "deadlock: a lane of a member mask neither arrives nor exits",
        threads[std::countr_zero(stuck)].site());
  else if (LaneMask lanes = std::exchange(lanesIn(State::AtBarrier), 0))
    barriers.arrive(*this, lanes);
}

/// Takes the threads' instructions from `left`. Returns whether the pass ended.
bool Warp::runPass(uint64_t &left) {
  if (unvisited == 0) {
    unvisited = lanesIn(State::Running);
    order = workgroup.undefined() % warpSize;
    position = 0;
    hasSpun = false;
  }
  for (; unvisited != 0; ++position) {
    LaneMask bit = LaneMask(1) << (position ^ order);
    if (!(unvisited & bit))
      continue;
    if (left == 0)
      return false;
    Thread &thread = threads[position ^ order];
    left -= advance(thread, left);
    if (workgroup.stopped())
      return false;
    bool polls = std::exchange(thread.polls, false);
    bool spins = std::exchange(workgroup.isSpinning, false);
    if (thread.state != State::Running) {
      lanesIn(State::Running) &= ~bit;
      lanesIn(thread.state) |= bit;
    } else if (polls || spins) {
      hasSpun = true;
    } else {
      // Its turn or its budget is over, and it goes first next time.
      return false;
    }
    unvisited &= ~bit;
  }
  position = 0;
  return true;
}

Waves::Turn Warp::run(uint64_t limit) {
  uint64_t allowed = limit * warpSize, left = allowed;
  while (lanesIn(State::Running) != 0 && runPass(left)) {
    settle();
    if (hasSpun || workgroup.stopped())
      break;
  }
  return {divideCeil(allowed - left, warpSize),
          lanesIn(State::Exited) == existing};
}

} // namespace lanefuzz::ptx
