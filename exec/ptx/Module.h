// A PTX module in the form that is run: names resolved, and each instruction
// bound to a row of the instruction tables.

#ifndef LANEFUZZ_EXEC_PTX_MODULE_H
#define LANEFUZZ_EXEC_PTX_MODULE_H

#include "exec/common/FeatureTracer.h"
#include "exec/ptx/Modifiers.h"
#include "launch/Launch.h"

#include "llvm/ADT/MapVector.h"

#include <map>
#include <memory>

namespace lanefuzz::ptx {

struct Opcode;
struct SpecialRegister;

/// The most that a thread's stack holds. CUDA allows this much local memory.
constexpr uint64_t maxStackBytes = 512 * 1024;
/// The .param address of a kernel's first parameter. Lower ones are local
/// addresses, since the parameters of a call lie in the stack frames.
constexpr uint64_t kernelParameterBase = uint64_t(1) << 30;

/// Each call of a function has a slot for each register that its code names.
/// These come first.
enum FixedSlot : uint32_t {
  /// Always 0, for immediates.
  ZeroSlot,
  /// Takes what is written to `_`.
  SinkSlot,
  /// The local address of the stack frame.
  FrameSlot,
  FirstRegisterSlot,
};

/// The contents of a slot plus a constant, so that registers, immediates,
/// addresses and negated predicates are all read in the same way.
struct Operand {
  Operand(Type type, uint32_t slot, uint64_t constant = 0)
      : slot(slot), bits(type.totalBits()), constant(constant),
        mask(lowBits(UINT64_MAX, bits)),
        sign(type.isSigned() && type.elements == 1 ? signBit(bits) : 0) {}

  bool isRegister() const { return slot >= FirstRegisterSlot; }
  /// Extends to 64 bits, as the operand's type says.
  uint64_t extend(uint64_t value) const {
    return ((value & mask) ^ sign) - sign;
  }

  uint32_t slot;
  /// At most 64: a .b128 register is two operands.
  uint32_t bits;
  uint64_t constant, mask, sign;
};

/// From .loc. Line 0 stands for none.
struct SourceLine {
  uint32_t file = 0, line = 0;
};

struct Instruction : Modifiers {
  /// Null if the interpreter does not know the instruction.
  const Opcode *opcode = nullptr;
  Operand guard{{Type::Predicate, 1}, ZeroSlot, 1};
  /// Vectors, pairs and lists are flattened.
  llvm::SmallVector<Operand, 1> results;
  llvm::SmallVector<Operand, 3> sources;

  /// What is not known, as the reason for Status::Unsupported.
  std::string unknown;
  CoverageKey coverageKey;
  /// A part of `Module::text`.
  llvm::StringRef text;
  SourceLine source;
};

/// A parameter or a result of a function.
struct Parameter {
  /// A register, or the address of a .param variable.
  Operand place;
  uint64_t size;
};

/// A kernel or a .func.
struct Function {
  llvm::StringRef name;
  /// Only a kernel has one.
  std::optional<KernelSignature> signature;
  /// The index of its first instruction. Nothing if it is only declared.
  std::optional<uint32_t> entry;
  std::vector<Parameter> parameters, results;
  /// Of a kernel.
  uint64_t parameterBytes = 0;
  bool needsCluster = false;

  uint64_t frameBytes = 0, frameAlignment = 1;
  uint32_t slots = FirstRegisterSlot;
  // These two say which slots are filled on entry.
  llvm::SmallMapVector<const SpecialRegister *, uint32_t, 4> specialRegisters;
  /// By their index in the module. An address depends on the kernel.
  llvm::SmallMapVector<unsigned, uint32_t, 1> sharedVariables;

  /// The indices of the functions that its code names.
  std::vector<unsigned> callees;
  bool callsIndirectly = false;
};

/// In the .global or the .const state space.
struct Variable {
  llvm::StringRef name;
  uint64_t size;
  /// The rest is zero.
  std::vector<uint8_t> initializer;
  bool writable;
};

struct SharedVariable {
  uint64_t size, alignment;
  /// An .extern array, which is the launch's dynamic shared memory.
  bool isDynamic;
};

struct Module {
  static uint64_t addressOfFunction(size_t index) {
    return (uint64_t(0x7c) << 56) + index;
  }
  /// Null if there is none.
  const Function *functionAt(uint64_t address) const {
    uint64_t index = address - addressOfFunction(0);
    return index < functions.size() ? &functions[index] : nullptr;
  }

  std::unique_ptr<const std::string> text;
  /// From .target, such as "sm_90a".
  std::string architecture;
  /// Of all functions. An instruction's index is its `Site`.
  std::vector<Instruction> code;
  std::vector<Function> functions;
  /// The first regions of memory, in this order.
  std::vector<Variable> variables;
  std::vector<SharedVariable> sharedVariables;
  /// From .file.
  std::map<uint32_t, llvm::StringRef> files;
};

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_MODULE_H
