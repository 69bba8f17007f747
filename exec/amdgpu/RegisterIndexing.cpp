// Follows "VGPR Indexing" and "Out-of-Range Behavior" in the ISA manuals.

#include "exec/amdgpu/RegisterIndexing.h"

#include "exec/amdgpu/AluOpcodeBuilder.h"
#include "exec/amdgpu/VgprMsb.h"

using namespace llvm;

namespace lanefuzz::gcn {

using enum Opcode::Trait;
using Kind = Operand::Kind;

/// Where s_set_gpr_idx_on keeps the index, and the bits for src0, src1, src2
/// and the result.
static constexpr u32 indexField = 0xff, operandsField = 0xf000;

/// Beyond its file, a source is the first register and a result is dropped.
static void addIndex(const Wave &wave, Operand &operand, u32 index,
                     bool isResult) {
  if (operand.kind != Kind::Vector && operand.kind != Kind::Scalar)
    return;
  unsigned limit = operand.kind == Kind::Scalar   ? Vcc
                   : wave.has(ChipFeature::Agprs) ? firstAgpr
                                                  : vectorRegisterCount;
  if (u64(operand.index) + index + operand.dwords <= limit)
    operand.index += index;
  else if (isResult)
    operand = {};
  else
    operand.index = 0;
}

static void applyRelativeMove(const Wave &wave, Operation &operation) {
  const Opcode &opcode = *operation.opcode;
  u32 m0 = wave.sgprs[M0];
  bool isApart = opcode.has(IndexesApart);
  if (opcode.has(IndexesSource))
    addIndex(wave, operation.sources[0], isApart ? m0 & 0x3ff : m0,
             opcode.has(Swaps));
  if (opcode.has(IndexesResult))
    addIndex(wave, operation.result, isApart ? m0 >> 16 & 0x3ff : m0, true);
}

/// The manuals have special rules for many instructions. Compilers use a move.
static void applyIndexMode(const Wave &wave, Instruction &instruction) {
  if (instruction.mnemonic != "v_mov_b32") {
    instruction.unsupported = instruction.mnemonic + ": indexed VGPRs";
    return;
  }
  constexpr u32 sourceBit = 0x1000, resultBit = 0x8000;
  Operation &operation = instruction.operations.front();
  u32 m0 = wave.sgprs[M0];
  if ((m0 & sourceBit) && operation.sources[0].kind == Kind::Vector)
    addIndex(wave, operation.sources[0], m0 & indexField, false);
  if (m0 & resultBit)
    addIndex(wave, operation.result, m0 & indexField, true);
}

Instruction withIndexes(const Wave &wave, const Instruction &instruction) {
  Instruction indexed = withVgprMsb(instruction, wave.vgprMsb);
  if (!indexed.canExecute())
    return indexed;
  if (wave.indexesVgprs && indexed.usage.unit == RegisterUsage::Unit::Valu)
    applyIndexMode(wave, indexed);
  else if (indexed.opcode().has(IndexesSource) ||
           indexed.opcode().has(IndexesResult))
    applyRelativeMove(wave, indexed.operations.front());
  else
    return indexed;
  indexed.usage = usageOf(indexed);
  return indexed;
}

template <u32 Mask>
static void setFieldOfM0(Wave &wave, const Operand &source) {
  u32 field = wave.readScalar(source) << std::countr_zero(Mask);
  wave.sgprs[M0] = (wave.sgprs[M0] & ~Mask) | (field & Mask);
}

template <u32 Mask>
static void setField(Wave &wave, const Operation &operation) {
  setFieldOfM0<Mask>(wave, operation.sources[0]);
}

static void startIndexing(Wave &wave, const Operation &operation) {
  setFieldOfM0<indexField>(wave, operation.sources[0]);
  setFieldOfM0<operandsField>(wave, operation.sources[1]);
  wave.indexesVgprs = true;
}

static void stopIndexing(Wave &wave, const Operation &) {
  wave.indexesVgprs = false;
}

void addIndexingOpcodes(OpcodeTable &table) {
  constexpr unsigned from = ReadsM0 | IndexesSource,
                     to = ReadsM0 | IndexesResult;
  auto move = [](u32 a, u32 m0) { return a; };
  auto moveWide = [](u64 a, u32 m0) { return a; };
  AluOpcodeBuilder scalar(table, Opcode::Family::Scalar);
  scalar("s_movrels_b32", move, from);
  scalar("s_movreld_b32", move, to);
  scalar("s_movrels_b64", moveWide, from);
  scalar("s_movreld_b64", moveWide, to);
  scalar("s_movrelsd_2_b32", move, from | to | IndexesApart);
  AluOpcodeBuilder vector(table, Opcode::Family::Vector);
  vector("v_movrels_b32", move, from);
  vector("v_movreld_b32", move, to);
  vector("v_movrelsd_b32", move, from | to);
  vector("v_movrelsd_2_b32", move, from | to | IndexesApart);

  table.insert(table.end(),
               {
                   special("s_set_gpr_idx_on", 0, 2, startIndexing),
                   special("s_set_gpr_idx_off", 0, 0, stopIndexing),
                   special("s_set_gpr_idx_idx", 0, 1, setField<indexField>),
                   special("s_set_gpr_idx_mode", 0, 1, setField<operandsField>),
               });
}

} // namespace lanefuzz::gcn
