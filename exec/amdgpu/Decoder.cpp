// LLVM's encoder and decoder come from one table and can be wrong together. So
// the fields that route data between lanes are read from the instruction's own
// bits, and only the rest from the text that LLVM prints.

#include "exec/amdgpu/Decoder.h"

#include "exec/amdgpu/Coverage.h"
#include "exec/amdgpu/Dpp.h"
#include "exec/amdgpu/InstructionBuilder.h"
#include "support/Error.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace lanefuzz::gcn {

static const llvm::Target &findBackend(const Triple &triple) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  std::string error;
  const llvm::Target *backend = TargetRegistry::lookupTarget(triple, error);
  if (!backend)
    internalError(error);
  return *backend;
}

/// With real-true16 the halves of a register print as v0.l and v0.h.
static std::string featuresOf(const Target &target) {
  return formatv("+wavefrontsize{0}{1}", target.waveSize,
                 target.has(ChipFeature::True16) ? ",+real-true16" : "");
}

namespace {

/// LLVM's disassembler crashes if it cannot read a literal, be it at the end of
/// the code or past the longest instruction that the chip has. So it is always
/// given this many bytes, and the size is checked afterwards.
constexpr unsigned maxInstructionBytes = 20;

struct AsmInfoWithLongEncodings : MCAsmInfo {
  AsmInfoWithLongEncodings() { MaxInstLength = maxInstructionBytes; }
};

/// The parts of LLVM's MC layer that are the same for every chip.
struct McComponents {
  Triple triple{"amdgcn-amd-amdhsa"};
  const llvm::Target &factory = findBackend(triple);
  MCTargetOptions options;
  std::unique_ptr<MCRegisterInfo> registers{factory.createMCRegInfo(triple)};
  std::unique_ptr<MCInstrInfo> instructions{factory.createMCInstrInfo()};
  std::unique_ptr<MCAsmInfo> syntax{
      factory.createMCAsmInfo(*registers, triple, options)};
  AsmInfoWithLongEncodings lengths;
};

} // namespace

struct Decoder::Disassembler {
  Disassembler(const McComponents &backend, const Target &target)
      : subtarget(backend.factory.createMCSubtargetInfo(
            backend.triple, target.chip.name, featuresOf(target))),
        context(backend.triple, &backend.lengths, backend.registers.get(),
                subtarget.get()),
        reader(backend.factory.createMCDisassembler(*subtarget, context)),
        printer(backend.factory.createMCInstPrinter(
            backend.triple, 0, *backend.syntax, *backend.instructions,
            *backend.registers)),
        longestInstruction(backend.syntax->getMaxInstLength(subtarget.get())) {}

  std::unique_ptr<MCSubtargetInfo> subtarget;
  MCContext context;
  std::unique_ptr<MCDisassembler> reader;
  std::unique_ptr<MCInstPrinter> printer;
  unsigned longestInstruction;
};

Decoder::Decoder(const Target &target) : target(target) {
  static const McComponents backend;
  disassembler = std::make_unique<Disassembler>(backend, target);
}

Decoder::~Decoder() = default;

static bool isDppModifier(const Statement::Modifier &modifier) {
  StringRef name = modifier.name;
  return name.starts_with("row_") || name.starts_with("wave_") ||
         is_contained({"quad_perm", "bank_mask", "bound_ctrl", "fi", "dpp8"},
                      name);
}

static Error decodeStatement(Statement &statement, ArrayRef<uint32_t> words,
                             const Target &target, Instruction &instruction) {
  StringRef mnemonic = statement.mnemonic;
  if (mnemonic.starts_with("v_") && !mnemonic.starts_with("v_dual_"))
    instruction.dpp = decodeDpp(words, target);
  if (instruction.dpp)
    erase_if(statement.modifiers, isDppModifier);

  // The 16 bits are one offset, two offsets, or the pattern of a swizzle.
  bool isDs = mnemonic.starts_with("ds_");
  if (isDs)
    for (StringRef name : {"offset", "offset0", "offset1"})
      statement.take(name);
  bool namesHardwareRegister =
      mnemonic.starts_with("s_setreg") || mnemonic.starts_with("s_getreg");
  if (Error error = bindStatement(statement, target, instruction))
    return error;
  if (isDs || namesHardwareRegister ||
      instruction.opcode().family == Opcode::Family::Hint)
    instruction.operations.front().immediate = words[0] & 0xffff;
  // Only the VOP3 form of a swap has FI and BC, as the low bits of op_sel.
  if (mnemonic.starts_with("v_permlane") &&
      instruction.opcode().has(Opcode::Swaps) && words.size() == 2)
    instruction.operations.front().immediate = words[0] >> 11 & 3;
  return Error::success();
}

/// Why the manuals forbid this DPP on this instruction. Empty if they do not.
static std::string whyDppIsIllegal(const Instruction &instruction,
                                   const Dpp &dpp, const Target &target) {
  auto because = [&](const char *reason) {
    return instruction.mnemonic + ": " + reason;
  };
  if (!isDefined(dpp, target))
    return because("reserved DPP control");
  if (instruction.operations.empty() || !instruction.opcode().laneFunction)
    return {};
  const Opcode &opcode = instruction.opcode();
  auto isWide = [](Type type) { return type.bits == 64; };
  if (target.has(ChipFeature::DpAluDpp))
    return isWide(opcode.sources[0]) && !isRowBroadcast(dpp)
               ? because("64-bit DPP must be row_newbcast")
               : "";
  if (isWide(opcode.result.value_or(Type())) || any_of(opcode.sources, isWide))
    return because("a 64-bit instruction cannot take DPP");
  if (is_contained(
          {"v_mul_lo_u32", "v_mul_hi_u32", "v_mul_hi_i32", "v_mad_u32"},
          instruction.mnemonic))
    return because("a 32-bit multiplication cannot take DPP");
  return {};
}

/// The manuals leave NEG undefined on an integer. LLVM's printer hides it
/// there, so only the bits tell. v_bitop3 keeps part of its table in those
/// bits.
static bool hidesNegation(const Instruction &instruction,
                          ArrayRef<uint32_t> words, const Target &target) {
  constexpr unsigned vop3 = 0x35, firstNegBit = 29;
  return target.has(ChipFeature::NegNeedsFloat) && words[0] >> 26 == vop3 &&
         instruction.opcode().immediate != "bitop3" &&
         popcount(words[1] >> firstNegBit) >
             count_if(instruction.operations.front().sources,
                      std::mem_fn(&Operand::neg));
}

/// LLVM's printer crashes on these.
static bool hasReservedSdwaField(ArrayRef<uint32_t> words,
                                 const Target &target) {
  constexpr unsigned sdwa = 249;
  if (!target.has(ChipFeature::Sdwa) || words[0] >> 31 ||
      (words[0] & 0x1ff) != sdwa)
    return false;
  // 7 is reserved as a selector, and 3 as dst_unused. A comparison has its
  // destination register in the place of dst_sel and dst_unused.
  auto isReserved = [&](unsigned at, unsigned value) {
    return (words[1] >> at & value) == value;
  };
  bool isCompare = words[0] >> 25 == 0x3e;
  return isReserved(16, 7) || isReserved(24, 7) ||
         (!isCompare && (isReserved(8, 7) || isReserved(11, 3)));
}

/// The disassembler rejects DPP where the manuals forbid it, as in the
/// v_mad_u64_u32 that LLVM 22 fuses it into. Anything else that it rejects may
/// be a gap in the disassembler, and so is only unsupported.
Instruction Decoder::diagnose(ArrayRef<uint32_t> words) const {
  constexpr unsigned vop3 = 0x35, src0IsV0 = 256;
  unsigned last = words[0] >> 31;
  bool isValu =
      last == 0 || (target.has(ChipFeature::Vop3Dpp) && words[0] >> 26 == vop3);
  std::optional<Dpp> dpp = decodeDpp(words.take_front(last + 2), target);
  if (isValu && dpp) {
    SmallVector<uint32_t, 2> plainWords(words.take_front(last + 1));
    plainWords.back() = (plainWords.back() & ~0x1ff) | src0IsV0;
    Instruction plain =
        decode({reinterpret_cast<const uint8_t *>(plainWords.data()),
                plainWords.size_in_bytes()});
    if (plain.canExecute())
      plain.illegal = whyDppIsIllegal(plain, *dpp, target);
    if (!plain.illegal.empty())
      return plain;
  }
  return {.unsupported = "bytes that are not an instruction"};
}

struct Decoder::Disassembly {
  /// The code, padded with zeros.
  std::array<uint32_t, maxInstructionBytes / 4> words{};
  /// 0 if it is no instruction.
  uint64_t size = 0;
  SmallString<160> text;
};

Decoder::Disassembly Decoder::disassemble(ArrayRef<uint8_t> code) const {
  Disassembly result;
  MutableArrayRef bytes(reinterpret_cast<uint8_t *>(result.words.data()),
                        sizeof(result.words));
  llvm::copy(code.take_front(bytes.size()), bytes.begin());

  MCInst raw;
  uint64_t size = 0;
  if (hasReservedSdwaField(result.words, target) ||
      disassembler->reader->getInstruction(raw, size, bytes, 0, nulls()) !=
          MCDisassembler::Success ||
      size > code.size() || size > disassembler->longestInstruction)
    return result;
  result.size = size;
  raw_svector_ostream stream(result.text);
  disassembler->printer->printInst(&raw, 0, "", *disassembler->subtarget,
                                   stream);
  return result;
}

std::string Decoder::print(ArrayRef<uint8_t> code) const {
  Disassembly disassembly = disassemble(code);
  return disassembly.size == 0 ? "?" : disassembly.text.str().trim().str();
}

Instruction Decoder::decode(ArrayRef<uint8_t> code) const {
  auto [padded, size, text] = disassemble(code);
  if (size == 0)
    return diagnose(padded);
  Instruction instruction;
  instruction.size = size;
  ArrayRef<uint32_t> words = ArrayRef(padded).take_front(size / 4);

  for (StringRef half : split(text, " :: ")) {
    Statement statement(half);
    instruction.mnemonic = statement.mnemonic;
    if (Error error = decodeStatement(statement, words, target, instruction)) {
      instruction.unsupported =
          instruction.mnemonic + ": " + toString(std::move(error));
      break;
    }
  }
  if (instruction.dpp)
    instruction.illegal =
        whyDppIsIllegal(instruction, *instruction.dpp, target);
  if (instruction.canExecute() && hidesNegation(instruction, words, target))
    instruction.illegal = instruction.mnemonic + ": an integer cannot take NEG";
  if (instruction.canExecute()) {
    instruction.usage = usageOf(instruction);
    instruction.coverageKey = coverageKeyOf(instruction, target);
  }
  return instruction;
}

} // namespace lanefuzz::gcn
