// Branches, calls, the stack, barriers, and the ends of a thread.

#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

static void addBranches(OpcodeTable &table) {
  table.add("bra.uni?", "label", [](Thread &thread, const Instruction &op) {
    thread.pc = op.sources[0].constant;
  });
  table.add("brx.idx.uni?", "u labels",
            [](Thread &thread, const Instruction &op) {
              uint64_t index = thread.read(op.sources[0]);
              if (index + 1 >= op.sources.size())
                return thread.fault("brx.idx past the end of its targets");
              thread.pc = op.sources[index + 1].constant;
            });
  table.add("call.uni?", "call",
            [](Thread &thread, const Instruction &op) { thread.call(op); });
  table.add("ret.uni?", "",
            [](Thread &thread, const Instruction &) { thread.leave(); });
  table.add("exit", "", [](Thread &thread, const Instruction &) {
    thread.state = Thread::State::Exited;
  });
  table.add("trap|brkpt", "",
            [](Thread &thread, const Instruction &) { thread.fault("trap"); });
}

static void addStack(OpcodeTable &table) {
  table.addPerLane("alloca.u32|u64", "t = t u?", [](In in) {
    constexpr uint64_t leastAlignment = 8;
    return in.thread.allocate(in.a, std::max(in.b, leastAlignment),
                              Garbage(in.thread.workgroup.undefined()));
  });
  table.addPerLane("stacksave.u32|u64",
                   "t =", [](In in) { return in.thread.local.size(); });
  table.add(
      "stackrestore.u32|u64", "t", [](Thread &thread, const Instruction &op) {
        uint64_t top = thread.read(op.sources[0]);
        if (top > thread.local.size() || top < thread.registers[FrameSlot])
          return thread.fault("stackrestore outside the stack frame");
        thread.local.resize(top);
      });
}

/// Barriers.cpp does the rest.
static void addBarriers(OpcodeTable &table) {
  auto row = [&](StringRef operation, StringRef signature) {
    table.add("bar|barrier.cta?.aligned?." + operation, signature,
              [](Thread &thread, const Instruction &) {
                thread.state = Thread::State::AtBarrier;
              });
  };
  row("sync", "u u?");
  row("arrive", "u u");
  row("red.popc.u32", "t = u u? p");
  row("red.and|or.pred", "t = u u? p");
}

void addControlOpcodes(OpcodeTable &table) {
  addBranches(table);
  addStack(table);
  addBarriers(table);

  // A thread's time is the number of its instructions.
  table.addPerLane("mov.b32|u32|b64|u64", "t = clock",
                   [](In in) { return in.thread.executed >> in.a; });
  table.add("nanosleep.u32", "t",
            [](Thread &thread, const Instruction &) { thread.polls = true; });
  table.addWithoutEffect("pmevent.mask?", "u");
  table.addWithoutEffect("setmaxnreg.inc|dec.sync.aligned.u32", "t");
  table.addWithoutEffect("griddepcontrol.launch_dependents|wait", "");
}

} // namespace lanefuzz::ptx
