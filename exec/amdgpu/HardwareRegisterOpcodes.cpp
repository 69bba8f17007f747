// The instructions that read or set a wave's hardware registers: its mode, its
// place on the chip and the clocks.

#include "exec/amdgpu/Opcode.h"
#include "exec/amdgpu/Syntax.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Status = LaunchResult::Status;

/// Time is the number of instructions that the wave has executed.
static void readClock(Wave &wave, const Operation &operation) {
  wave.writeScalar(operation.result, wave.executed);
}

/// A wave's slot is its number in the workgroup, and all else in an id is 0.
static uint32_t valueOf(const Wave &wave, HardwareRegister name) {
  switch (name) {
  case HardwareRegister::Mode:
    return wave.mode.bits;
  case HardwareRegister::FlatScratchLow:
    return wave.sgprs[FlatScratch];
  case HardwareRegister::FlatScratchHigh:
    return wave.sgprs[FlatScratch + 1];
  case HardwareRegister::WaveSlot:
    return wave.index;
  case HardwareRegister::ClockLow:
    return Lo_32(wave.executed);
  case HardwareRegister::ClockHigh:
    return Hi_32(wave.executed);
  case HardwareRegister::Zero:
    break;
  }
  return 0;
}

static uint32_t maskOf(Field field) {
  return maskTrailingOnes<uint32_t>(field.width) << field.offset;
}

static void getRegister(Wave &wave, const Operation &operation) {
  const Operand &source = operation.sources[0];
  uint32_t whole = valueOf(wave, HardwareRegister(source.constant));
  wave.writeScalar(operation.result,
                   (whole & maskOf(source.field)) >> source.field.offset);
}

/// Besides the float mode, a kernel may choose how accesses are replayed after
/// a page fault, which changes nothing here. The other bits must stay 0: they
/// enable traps, or skip instructions.
static void setMode(Wave &wave, uint32_t bits) {
  constexpr uint32_t replay = 1 << 25;
  constexpr uint32_t known = FloatMode::RoundingBits | FloatMode::DenormalBits |
                             FloatMode::Dx10Clamp | FloatMode::Ieee |
                             FloatMode::SaturatesHalves | replay;
  if (bits & ~known)
    return wave.end(Status::Unsupported, "this field of a hardware register");
  wave.mode.bits = bits;
}

static void setRegister(Wave &wave, const Operation &operation) {
  const Operand &target = operation.sources[0], &source = operation.sources[1];
  auto name = HardwareRegister(target.constant);
  uint32_t value = wave.readScalar(source), mask = maskOf(target.field);
  uint32_t whole =
      (valueOf(wave, name) & ~mask) | (value << target.field.offset & mask);
  if (name == HardwareRegister::FlatScratchLow)
    wave.sgprs[FlatScratch] = whole;
  else if (name == HardwareRegister::FlatScratchHigh)
    wave.sgprs[FlatScratch + 1] = whole;
  else if (name == HardwareRegister::Mode)
    setMode(wave, whole);
  else
    wave.end(Status::Unsupported, "this hardware register");

  // MODE has the result's bits first.
  if (name == HardwareRegister::Mode &&
      source.kind == Operand::Kind::Constant &&
      wave.has(ChipFeature::SetregClobbersVgprMsb))
    wave.vgprMsb = std::rotr(uint8_t(value >> 12), 2);
}

template <uint32_t Mask>
static void setModeField(Wave &wave, const Operation &operation) {
  uint32_t field = operation.sources[0].constant << std::countr_zero(Mask);
  wave.mode.bits = (wave.mode.bits & ~Mask) | (field & Mask);
}

void addHardwareRegisterOpcodes(OpcodeTable &table) {
  table.insert(
      table.end(),
      {
          special("s_getreg_b32", 1, 1, getRegister),
          special("s_setreg_b32 s_setreg_imm32_b32", 0, 2, setRegister),
          special("s_round_mode", 0, 1, setModeField<FloatMode::RoundingBits>),
          special("s_denorm_mode", 0, 1, setModeField<FloatMode::DenormalBits>),
          special("s_memtime s_memrealtime s_get_shader_cycles_u64", 1, 0,
                  readClock),
          // The syntax knows no message but the one that asks for the time.
          special("s_sendmsg_rtn_b32 s_sendmsg_rtn_b64", 1, 1, readClock),
      });

  // These serve a debugger or a profiler, and a launch has neither.
  table.push_back(
      {"s_cbranch_cdbgsys s_cbranch_cdbguser s_cbranch_cdbgsys_or_user "
       "s_cbranch_cdbgsys_and_user s_ttracedata s_ttracedata_imm "
       "s_incperflevel s_decperflevel s_version v_clrexcp",
       Opcode::Family::Hint});
}

} // namespace lanefuzz::gcn
