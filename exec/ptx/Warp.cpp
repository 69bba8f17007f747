// Schedules the threads of a warp, and decides which of them execute a
// cross-lane instruction together.

#include "exec/ptx/Warp.h"

#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

using State = Thread::State;

Warp::Warp(Workgroup &run, const Kernel &kernel,
           MutableArrayRef<uint8_t> parameters, unsigned firstThread)
    : run(run), kernel(kernel), reached(kernel.code.size()) {
  unsigned lanes = std::min(warpSize, run.threads - firstThread);
  registers.resize(size_t(lanes) * kernel.slots);
  local.resize(lanes * kernel.localBytes);
  Garbage garbage = run.garbage.fork(firstThread);
  garbage.fork(0).fill<uint64_t>(registers);
  garbage.fork(1).fill<uint8_t>(local);

  threads.reserve(lanes);
  for (unsigned lane = 0; lane < lanes; ++lane) {
    threads.push_back(
        {.run = run,
         .lane = lane,
         .registers = {registers.data() + lane * kernel.slots, kernel.slots},
         .local = {local.data() + lane * kernel.localBytes, kernel.localBytes},
         .parameters = parameters,
         .carry = bool(run.undefined() & 1)});
    for (auto [slot, special] : kernel.specialRegisters)
      threads.back().registers[slot] =
          special->value({firstThread + lane, run.threads});
  }
}

LaneMask Warp::lanesIn(State state) const {
  LaneMask lanes = 0;
  for (const Thread &thread : threads)
    lanes |= LaneMask(thread.state == state) << thread.lane;
  return lanes;
}

void Warp::trace(const Instruction &instruction, LaneMask lanes) {
  run.state.tracer.execute(instruction.coverageKey, std::popcount(lanes),
                           warpSize, lanes & 1);
  for (auto [operand, source] : enumerate(instruction.sources))
    if (source.slot != Operand::noSlot)
      run.state.tracer.read(source.slot, operand);
  for (const Operand &result : instruction.results)
    if (result.slot != Operand::noSlot)
      run.state.tracer.write(result.slot);
}

void Warp::advance(Thread &thread) {
  while (thread.state == State::Running && !run.stopped()) {
    if (thread.pc == kernel.code.size()) {
      thread.state = State::Exited;
      return;
    }
    if (!run.countInstruction(thread.executed, thread.pc))
      return;
    const Instruction &instruction = kernel.code[thread.pc++];
    if (instruction.guard && !thread.read(*instruction.guard))
      continue;
    if (!instruction.opcode)
      return run.unsupported(instruction.unknown);
    // Trace only the first thread to get here. A cross-lane instruction is
    // traced later, once its participating lanes are known.
    if (run.launch.traces && !reached[thread.pc - 1]) {
      reached[thread.pc - 1] = true;
      if (!instruction.opcode->complete)
        trace(instruction, LaneMask(1) << thread.lane);
    }
    instruction.opcode->execute(thread, instruction);
  }
}

void Warp::completeExchange(LaneMask present, LaneMask exited) {
  if (run.launch.traces && present != 0)
    trace(waitsAt(std::countr_zero(present)), present);
  LaneExchange exchange{present, exited, {}};
  forEachLane(present, [&](unsigned lane) {
    if (!waitsAt(lane).sources.empty())
      exchange.values[lane] = threads[lane].read(waitsAt(lane).sources[0]);
  });
  forEachLane(present, [&](unsigned lane) {
    waitsAt(lane).opcode->complete(threads[lane], waitsAt(lane), exchange);
    threads[lane].state = State::Running;
  });
}

/// From sm_70 on, threads need not wait at the same instruction: the same
/// operation, qualifiers and member mask are enough.
bool Warp::completeSyncs() {
  auto existing = maskTrailingOnes<LaneMask>(threads.size());
  LaneMask exited = lanesIn(State::Exited);
  LaneMask waiting = lanesIn(State::Synchronizing);
  bool completed = false;
  while (waiting != 0) {
    unsigned first = std::countr_zero(waiting);
    LaneMask members = threads[first].memberMask, present = 0;
    forEachLane(waiting & members, [&](unsigned lane) {
      if (threads[lane].memberMask == members &&
          waitsAt(lane).opcode == waitsAt(first).opcode &&
          waitsAt(lane).type == waitsAt(first).type)
        present |= LaneMask(1) << lane;
    });
    waiting &= ~present;
    if (present == (members & existing & ~exited)) {
      completeExchange(present, members & exited);
      completed = true;
    }
  }
  return completed;
}

/// The earliest activemask goes first, as its threads may yet reach a later
/// one.
bool Warp::completeActivemask() {
  LaneMask present = 0;
  size_t earliest = SIZE_MAX;
  forEachLane(lanesIn(State::AtActivemask), [&](unsigned lane) {
    if (threads[lane].pc < earliest) {
      earliest = threads[lane].pc;
      present = 0;
    }
    if (threads[lane].pc == earliest)
      present |= LaneMask(1) << lane;
  });
  completeExchange(present, 0);
  return present != 0;
}

void Warp::execute() {
  do {
    unsigned order = run.undefined() % warpSize;
    for (unsigned turn = 0; turn < warpSize; ++turn)
      if ((turn ^ order) < threads.size())
        advance(threads[turn ^ order]);
  } while (!run.stopped() && (completeSyncs() || completeActivemask()));

  if (lanesIn(State::Synchronizing) != 0)
    run.hang("deadlock: a lane of a member mask neither arrives nor exits");
}

} // namespace lanefuzz::ptx
