// Takes apart the text that LLVM prints for an instruction. Unlike an MCInst's
// operands, which only the backend's private tables explain, it is documented.

#ifndef LANEFUZZ_EXEC_AMDGPU_SYNTAX_H
#define LANEFUZZ_EXEC_AMDGPU_SYNTAX_H

#include "exec/amdgpu/Opcode.h"

#include "llvm/Support/Error.h"

namespace lanefuzz::gcn {

/// One instruction, or one half of a VOPD instruction. It refers to the text.
struct Statement {
  struct Modifier {
    llvm::StringRef name;
    /// What follows the colon, if anything.
    llvm::StringRef value;
  };

  explicit Statement(llvm::StringRef text);

  /// Removes a modifier and returns its value. A modifier that is never taken
  /// counts as unknown.
  std::optional<llvm::StringRef> take(llvm::StringRef name);

  /// Without the suffixes that name its encoding.
  llvm::StringRef mnemonic;
  llvm::SmallVector<llvm::StringRef, 6> operands;
  llvm::SmallVector<Modifier, 6> modifiers;
};

/// The operand hwreg(...) is one of these as a constant, with a field.
enum class HardwareRegister : uint8_t {
  Mode,
  FlatScratchLow,
  FlatScratchHigh,
  /// Where the wave runs, starting with its slot.
  WaveSlot,
  /// The ids of the units above that, and of the cluster.
  Zero,
  ClockLow,
  ClockHigh,
};

/// A constant takes the bits that it has as an operand of this type.
llvm::Expected<Operand> parseOperand(llvm::StringRef text, Type type);

/// A number, or a list of bits such as [1,0,1], whose first is the lowest.
std::optional<int64_t> parseModifierValue(llvm::StringRef text);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_SYNTAX_H
