// Collects the registers of an instruction's operations.

#include "exec/amdgpu/RegisterUsage.h"

#include "exec/amdgpu/Opcode.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Unit = RegisterUsage::Unit;
using Role = RegisterUsage::Role;

static Unit unitOf(StringRef mnemonic) {
  return StringSwitch<Unit>(mnemonic)
      .StartsWith("s_load_", Unit::ScalarMemory)
      .StartsWith("s_buffer_load_", Unit::ScalarMemory)
      .StartsWith("s_", Unit::Salu)
      .StartsWith("v_", Unit::Valu)
      .StartsWith("ds_", Unit::Ds)
      .StartsWith("flat_", Unit::Flat)
      .Default(Unit::VectorMemory);
}

static std::optional<RegisterSpan> spanOf(const Operand &operand, Type type,
                                          const Opcode &opcode) {
  bool isVector = operand.kind == Operand::Kind::Vector;
  if (!isVector && operand.kind != Operand::Kind::Scalar)
    return std::nullopt;
  unsigned offset = 0, bits = 32 * operand.dwords;
  if (operand.field.width) {
    offset = operand.field.offset;
    bits = operand.field.width;
  } else if (type.bits == 16 && isVector) {
    offset = opcode.has(Opcode::UsesHighHalf) ? 16 : 0;
    bits = 16;
  } else if (opcode.has(Opcode::SelectsDwords)) {
    bits = type.bits;
  }
  return RegisterSpan{
      isVector, uint16_t(2 * operand.index + offset / 16),
      uint16_t(2 * operand.index + divideCeil(offset + bits, 16))};
}

static void collect(const Operation &operation, RegisterUsage &usage) {
  const Opcode &opcode = *operation.opcode;
  auto read = [&](const Operand &operand, Type type, Role role) {
    if (std::optional<RegisterSpan> span = spanOf(operand, type, opcode))
      usage.reads.push_back({*span, role});
  };
  auto write = [&](const Operand &operand, Type type) {
    if (std::optional<RegisterSpan> span = spanOf(operand, type, opcode))
      usage.writes.push_back(*span);
  };

  for (auto [index, source] : enumerate(operation.sources)) {
    Type type = opcode.sources[index];
    bool selectsLane = opcode.has(Opcode::SelectsLane) && index == 1;
    read(source, type,
         selectsLane                     ? Role::LaneSelect
         : type.kind == Type::Kind::Flag ? Role::Mask
                                         : Role::Data);
  }
  if (opcode.result)
    write(operation.result, *opcode.result);
  write(operation.flag, {});
  if (operation.writesExec || opcode.has(Opcode::SavesExec))
    write(Operand::scalar(Exec, 2), {});
  if (opcode.has(Opcode::Swaps)) {
    read(operation.result, {}, Role::Data);
    write(operation.sources[0], {});
  }
}

RegisterUsage usageOf(const Instruction &instruction) {
  RegisterUsage usage{unitOf(instruction.mnemonic)};
  for (const Operation &operation : instruction.operations)
    collect(operation, usage);
  return usage;
}

} // namespace lanefuzz::gcn
