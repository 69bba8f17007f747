// Branches, and the ends of a thread.

#include "exec/ptx/Opcode.h"

namespace lanefuzz::ptx {

void addControlOpcodes(OpcodeTable &table) {
  table.add("bra.uni?", "label", [](Thread &thread, const Instruction &op) {
    thread.pc = op.sources[0].value;
  });
  table.add("brx.idx.uni?", "u labels",
            [](Thread &thread, const Instruction &op) {
              uint64_t index = thread.read(op.sources[0]);
              if (index + 1 >= op.sources.size())
                return thread.run.fault("brx.idx past the end of its targets");
              thread.pc = op.sources[index + 1].value;
            });
  table.add("ret|exit", "", [](Thread &thread, const Instruction &) {
    thread.state = Thread::State::Exited;
  });
  table.add("trap", "", [](Thread &thread, const Instruction &) {
    thread.run.fault("trap");
  });
}

} // namespace lanefuzz::ptx
