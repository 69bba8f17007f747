// Collects the registers of an instruction's operations, and classifies it.

#include "exec/amdgpu/RegisterUsage.h"

#include "exec/amdgpu/LaneMemory.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Unit = RegisterUsage::Unit;
using Role = RegisterUsage::Role;

static Unit unitOf(StringRef mnemonic) {
  return StringSwitch<Unit>(mnemonic)
      .StartsWith("s_load_", Unit::ScalarMemory)
      .StartsWith("s_buffer_load_", Unit::ScalarMemory)
      .StartsWith("s_mem", Unit::ScalarMemory)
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
  auto read = [&](const Operand &operand, Type type, Role role,
                  uint8_t source) {
    if (std::optional<RegisterSpan> span = spanOf(operand, type, opcode))
      usage.reads.push_back({*span, role, source});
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
                                         : Role::Data,
         index);
  }
  if (opcode.result)
    write(operation.result, *opcode.result);
  write(operation.flag, {});
  if (operation.writesExec || opcode.has(Opcode::SavesExec))
    write(Operand::scalar(Exec, 2), {});
  if (opcode.has(Opcode::Swaps)) {
    read(operation.result, {}, Role::Data, 1);
    write(operation.sources[0], {});
  }
}

using enum RegisterUsage::Trait;

/// The traits of the instructions whose mnemonics start so.
static constexpr std::pair<uint32_t, StringLiteral> prefixes[] = {
    {Transcendental,
     "v_exp_ v_log_ v_rcp_ v_rsq_ v_sqrt_ v_sin_ v_cos_ v_tanh_ v_s_"},
    {Dot, "v_dot"},
    {AccessesOneLane, "v_readlane v_readfirstlane v_writelane"},
    {Permlane, "v_permlane"},
    {Cndmask, "v_cndmask"},
    {DivFmas, "v_div_fmas"},
    {Fma64, "v_fma_f64 v_fmac_f64"},
    {Shift64, "v_lshlrev_b64 v_lshrrev_b64 v_ashrrev_i64"},
    {VectorNop, "v_nop"},
    {ScalarNop, "s_nop"},
    {WaitsForAlu, "s_waitcnt_depctr s_wait_alu"},
    {UsesM0Early, "s_sendmsg s_movrel"},
    {SetsHardwareRegister, "s_setreg"},
    {GetsHardwareRegister, "s_getreg"},
    {Branch, "s_branch s_cbranch"},
    {TestsVcc, "s_cbranch_vcc"},
    {UsesScalarCache, "s_dcache s_prefetch s_buffer s_memtime s_memrealtime"},
};

static uint32_t traitsOf(StringRef mnemonic) {
  static const auto table = [] {
    std::vector<std::pair<uint32_t, StringRef>> rows;
    for (auto [trait, names] : prefixes)
      for (StringRef prefix : split(names, ' '))
        rows.emplace_back(trait, prefix);
    return rows;
  }();
  uint32_t traits = 0;
  for (auto [trait, prefix] : table)
    if (mnemonic.starts_with(prefix))
      traits |= trait;
  return traits;
}

static void classify(const Instruction &instruction, RegisterUsage &usage) {
  auto add = [&](uint32_t trait, bool condition) {
    usage.traits |= condition ? trait : 0;
  };
  const Operation &operation = instruction.operations.front();
  const Opcode &opcode = *operation.opcode;
  usage.traits = traitsOf(instruction.mnemonic);
  add(Matrix, opcode.matrix.kind != MatrixForm::Kind::None);
  add(HasDpp, instruction.dpp.has_value());
  add(Cmpx, operation.writesExec);

  Field field = operation.result.field;
  if (usage.unit == Unit::Valu && opcode.family != Opcode::Family::Packed &&
      field.width != 0 && field.width < 32) {
    add(ShiftsResult,
        operation.isSdwa ||
            (field.offset != 0 && !opcode.has(Opcode::MixesPrecision)));
    add(KeepsRest, field.rest == Field::Rest::Keep);
  }

  MemoryForm::Kind access = opcode.memory.kind;
  add(UsesM0Early,
      access != MemoryForm::Kind::None && opcode.has(Opcode::ReadsM0));
  if ((usage.unit == Unit::VectorMemory || usage.unit == Unit::Flat) &&
      (access == MemoryForm::Kind::Store || access == MemoryForm::Kind::Atomic))
    add(WideStore,
        operation.sources[dataSource(opcode.memory.addressing)].dwords > 2);

  for (const Operation &part : instruction.operations)
    for (const Operand &source : part.sources)
      add(MayHaveLiteral, source.kind == Operand::Kind::Constant &&
                              source.constant + 16 > 16 + 64);
  for (const RegisterUsage::Read &read : usage.reads)
    add(ReadsScalar, !read.span.isVector);
  for (RegisterSpan span : usage.writes)
    add(WritesScalar, !span.isVector);
}

RegisterUsage usageOf(const Instruction &instruction) {
  RegisterUsage usage{unitOf(instruction.mnemonic)};
  for (const Operation &operation : instruction.operations)
    collect(operation, usage);
  classify(instruction, usage);
  return usage;
}

} // namespace lanefuzz::gcn
