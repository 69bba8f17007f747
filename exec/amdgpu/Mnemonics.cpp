// LLVM publishes no list of a chip's instructions. So this gives the
// disassembler every value of the opcode field of every encoding, in the
// layouts of all chips. Whatever it accepts is an instruction of this chip.

#include "exec/amdgpu/Mnemonics.h"

#include "exec/amdgpu/Decoder.h"
#include "exec/amdgpu/InstructionBuilder.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

/// The bits are those of the first two dwords.
struct Encoding {
  uint64_t fixed;
  /// The opcode, and any bits that change the mnemonic or that some opcodes
  /// need.
  uint64_t varied;
  /// An instruction is rejected if it has an operand of the wrong kind, or one
  /// too many, so each of these is tried.
  std::vector<uint64_t> operands = {0};
  /// The dwords of a prefix, if it has one.
  uint64_t prefix = 0;
};

} // namespace

static constexpr uint64_t bits(unsigned first, unsigned count) {
  return maskTrailingOnes<uint64_t>(count) << first;
}

static std::vector<Encoding> encodings() {
  // v0 as each source of VOP3, and op_sel_hi of VOP3P.
  constexpr uint64_t v0 = bits(40, 1), v1 = v0 << 9, v2 = v1 << 9;
  constexpr uint64_t high = bits(14, 1) | bits(59, 2), all = v0 | v1 | v2;
  const std::vector<uint64_t> vop3 = {all, v0 | v1, v0, 0};
  const std::vector<uint64_t> vop3p = {all, all | high, v0 | v1 | high, 0};
  // The spellings of no scalar base.
  const std::vector<uint64_t> flat = {0, 0x7cULL << 48, 0x7dULL << 48};
  return {
      {0x80000000, bits(23, 7)},                              // SOP2, SOPK
      {0xbe800000, bits(8, 8), {0, 0x80}},                    // SOP1
      {0xbf000000, bits(16, 8)},                              // SOPC, SOPP
      {0x00000100, bits(25, 6)},                              // VOP2
      {0x7e000000, bits(8, 9)},                               // VOP1
      {0x7c000100, bits(17, 8)},                              // VOPC
      {0xd0000000, bits(16, 11), vop3},                       // VOP3
      {0xcc000000, bits(16, 8), vop3p},                       // VOP3P
      {0xc8000100, bits(17, 9), {v0}},                        // VOPD
      {0xcf000100, bits(12, 6), {v0}},                        // VOPD3
      {0xd3800800, bits(16, 7), {all}, 0xd3ac0000 | v0 | v1}, // scaled MFMA
      {0xcc000000, bits(16, 8), {all | high}, 0xcc350000 | v0 | v1 | v2},
      {0xcc000000, bits(16, 8), {all | high}, 0xcc3a0000 | v0 | v1 | v2},
      {0xc0000000, bits(18, 8)},                                // SMEM
      {0xf4000000, bits(18, 8)},                                // SMEM
      {0xf4000000, bits(13, 8)},                                // SMEM
      {0xd8000000, bits(16, 10)},                               // DS
      {0xdc000000, bits(14, 11), flat},                         // FLAT
      {0xec000000, bits(14, 8) | bits(24, 2), {0, 0x7c}},       // VFLAT
      {0xe0000000, bits(18, 8), {0, bits(14, 1), bits(16, 1)}}, // MUBUF
      {0xe8000000, bits(15, 4) | bits(53, 1)},                  // MTBUF
      {0xc4000000, bits(14, 8)},                                // VBUFFER
      {0xd0000001, bits(14, 8), {0x7c000000'00000000}},         // tensors
  };
}

static bool isForGraphics(StringRef mnemonic) {
  return mnemonic == "exp" || mnemonic == "export" ||
         mnemonic.starts_with("image_") || mnemonic.starts_with("v_interp_");
}

std::map<std::string, bool> listMnemonics(const Target &target) {
  Decoder decoder(target);
  std::map<std::string, bool> mnemonics;
  // Returns whether the bits are an instruction.
  auto probe = [&](uint64_t prefix, uint64_t instruction) {
    const uint64_t code[] = {prefix ? prefix : instruction,
                             prefix ? instruction : 0};
    std::string text =
        decoder.print({reinterpret_cast<const uint8_t *>(code), sizeof(code)});
    if (text == "?")
      return false;
    for (StringRef half : split(text, " :: "))
      if (Statement statement(half); !isForGraphics(statement.mnemonic))
        mnemonics[statement.mnemonic.str()] |= findRow(statement) != nullptr;
    return true;
  };
  for (const Encoding &encoding : encodings()) {
    uint64_t value = 0;
    do {
      for (uint64_t operands : encoding.operands)
        if (probe(encoding.prefix, encoding.fixed | value | operands))
          break;
      value = (value - encoding.varied) & encoding.varied;
    } while (value != 0);
  }
  return mnemonics;
}

} // namespace lanefuzz::gcn
