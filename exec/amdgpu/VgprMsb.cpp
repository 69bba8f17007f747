// Renumbers the VGPRs of an instruction. A source takes the bits of its place
// in the assembly, and both halves of VOPD take the same bits.

#include "exec/amdgpu/VgprMsb.h"

#include "exec/amdgpu/Opcode.h"

namespace lanefuzz::gcn {

Instruction withVgprMsb(Instruction instruction, uint8_t msb) {
  constexpr unsigned resultSlot = 3;
  auto renumber = [&](Operand &operand, unsigned slot) {
    if (operand.kind == Operand::Kind::Vector)
      operand.index += (msb >> 2 * slot & 3) << 8;
  };
  for (Operation &operation : instruction.operations) {
    renumber(operation.result, resultSlot);
    for (auto [index, source] : llvm::enumerate(operation.sources)) {
      bool isResult = operation.opcode->has(Opcode::ReadsResult) &&
                      index + 1 == operation.sources.size();
      renumber(source, isResult ? resultSlot : index);
    }
  }
  if (instruction.canExecute())
    instruction.usage = usageOf(instruction);
  return instruction;
}

} // namespace lanefuzz::gcn
