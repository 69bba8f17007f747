// A decoded instruction. The registers that it reads and writes are its
// operands, those that the assembly leaves implicit included. Only EXEC, and
// what a branch tests, are read without being named.

#ifndef LANEFUZZ_EXEC_AMDGPU_INSTRUCTION_H
#define LANEFUZZ_EXEC_AMDGPU_INSTRUCTION_H

#include "exec/amdgpu/RegisterUsage.h"
#include "exec/common/Access.h"
#include "exec/common/FeatureTracer.h"

#include <cstdint>
#include <optional>
#include <string>

namespace lanefuzz::gcn {

struct Opcode;

/// The places of the named registers in the scalar register file.
enum ScalarRegister : unsigned {
  Vcc = 106,
  Ttmp0 = 108,
  M0 = 124,
  Exec = 126,
  /// Apart from the others, since gfx10 has an SGPR where gfx9 has this.
  FlatScratch = 128,
  ScalarRegisterCount = 130,
};

/// An operand names one of 256 VGPRs. In one file with them, a chip has either
/// its AGPRs or the VGPRs that s_set_vgpr_msb reaches.
constexpr unsigned firstAgpr = 256;
constexpr unsigned agprCount = 256;
constexpr unsigned vectorRegisterCount = 1024;

/// The bits of a register that an operand stands for.
struct Field {
  /// What the other bits become. Only a destination can keep them.
  enum class Rest : uint8_t { Zero, Sign, Keep };

  uint8_t offset = 0;
  /// 0 for the whole operand.
  uint8_t width = 0;
  Rest rest = Rest::Zero;

  /// The low `width` bits, with or without their sign.
  uint32_t extend(uint32_t bits) const {
    unsigned unused = 32 - width;
    uint32_t atTop = bits << unused;
    return rest == Rest::Sign ? int32_t(atTop) >> unused : atTop >> unused;
  }
};

struct Operand {
  /// None is `null` or `off`: it reads as 0, and a write to it is dropped.
  enum class Kind : uint8_t { None, Constant, Scc, Scalar, Vector, LaneIndex };

  Kind kind = Kind::None;
  uint8_t dwords = 1;
  uint16_t index = 0;
  Field field;
  bool neg = false;
  bool abs = false;
  /// A source of v_fma_mix that holds a half, where the lane function takes a
  /// float.
  bool isHalf = false;
  uint64_t constant = 0;

  static Operand scalar(unsigned index, unsigned dwords = 1) {
    return {Kind::Scalar, uint8_t(dwords), uint16_t(index)};
  }
  static Operand vector(unsigned index, unsigned dwords = 1) {
    return {Kind::Vector, uint8_t(dwords), uint16_t(index)};
  }
};

/// The extra dword of a DPP16 or DPP8 instruction.
struct Dpp {
  bool isDpp8 = false;
  /// dpp_ctrl, or the eight selectors of DPP8.
  uint32_t control = 0;
  uint8_t rowMask = 0xf;
  uint8_t bankMask = 0xf;
  bool boundControl = false;
  bool fetchInactive = false;
};

struct Operation {
  const Opcode *opcode = nullptr;
  Operand result;
  /// Where a comparison's outcome or a carry goes: SCC or a lane mask.
  Operand flag;
  llvm::SmallVector<Operand, 4> sources;
  bool clamp = false;
  bool isSdwa = false;
  /// omod multiplies a float result by 2 to this power.
  int8_t outputScale = 0;
  /// v_cmpx writes its flag to EXEC too.
  bool writesExec = false;
  /// The offset in a register counts elements of the access, and not bytes.
  bool scalesOffset = false;
  /// A buffer's vector address starts with the index of a record.
  bool hasIndex = false;
  /// What the cache policy of a load or a store makes it atomic for.
  common::Scope scope = common::Scope::None;
  /// The value of the modifier that the opcode names, such as `offset`. For a
  /// hint, the 16 bits of its operand.
  int64_t immediate = 0;
};

struct Instruction {
  /// Without the suffixes that name its encoding.
  std::string mnemonic;
  /// If not empty, why the emulator cannot execute it.
  std::string unsupported;
  /// If not empty, why the ISA forbids it.
  std::string illegal;
  unsigned size = 4;
  /// VOPD and packed instructions have two. Both read before either writes.
  llvm::SmallVector<Operation, 1> operations;
  std::optional<Dpp> dpp;
  RegisterUsage usage;
  common::CoverageKey coverageKey;

  bool canExecute() const { return unsupported.empty() && illegal.empty(); }
  const Opcode &opcode() const { return *operations.front().opcode; }
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_INSTRUCTION_H
