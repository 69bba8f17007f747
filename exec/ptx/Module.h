// A PTX module in the form that is run: names resolved, and each instruction
// bound to a row of the instruction tables.

#ifndef LANEFUZZ_EXEC_PTX_MODULE_H
#define LANEFUZZ_EXEC_PTX_MODULE_H

#include "exec/common/Numbers.h"
#include "exec/common/Workgroup.h"

#include "llvm/ADT/StringMap.h"

namespace lanefuzz::ptx {

using namespace common;

struct Opcode;
struct SpecialRegister;

struct Type {
  enum Kind : uint8_t { Bits, Unsigned, Signed, Float, BFloat, Predicate };

  Kind kind = Bits;
  /// Of one element.
  uint8_t bits = 0;
  /// Two for a packed type such as .f16x2.
  uint8_t elements = 1;

  /// From a name without its dot, such as "u32".
  static std::optional<Type> parse(llvm::StringRef name);

  unsigned totalBits() const { return bits * elements; }
  bool isSigned() const { return kind == Signed; }
  bool isFloat() const { return kind == Float || kind == BFloat; }
  const llvm::fltSemantics &format() const {
    return kind == BFloat ? llvm::APFloat::BFloat() : ieeeFormat(bits);
  }

  /// Extends the lowest element of `value` to 64 bits.
  uint64_t extend(uint64_t value) const {
    return isSigned() ? llvm::SignExtend64(value, bits) : lowBits(value, bits);
  }

  bool operator==(const Type &) const = default;
};

struct Operand {
  /// The slot of an immediate, and of the sink `_`.
  static constexpr uint32_t noSlot = ~uint32_t(0);

  uint32_t slot = noSlot;
  /// How the instruction sees it. A packed value is one element here.
  Type type;
  bool negated = false;
  /// An immediate, the address of a variable, or the index of a label.
  uint64_t value = 0;
};

enum class Space : uint8_t { Generic, Global, Const, Local, Param };

struct Instruction {
  /// Null if the interpreter does not know the instruction.
  const Opcode *opcode = nullptr;
  /// What it does not know, as the reason for Status::Unsupported.
  std::string unknown;

  std::optional<Operand> guard;
  /// Vectors and pairs are flattened. An address is a base and an offset.
  llvm::SmallVector<Operand, 1> results;
  llvm::SmallVector<Operand, 3> sources;

  /// The first and the last type of the mnemonic.
  Type type, sourceType;
  Space space = Space::Generic;
  uint8_t vectorSize = 1;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
  bool flushes = false;
  bool saturates = false;
  /// From .relu and from .abs.
  bool hasRelu = false, hasAbs = false;
  bool setsCarry = false;
  CoverageKey coverageKey;
};

struct Parameter {
  uint64_t offset, size;
};

struct Kernel {
  std::vector<Instruction> code;
  std::vector<Parameter> parameters;
  uint64_t parameterBytes = 0;
  uint64_t localBytes = 0;
  /// Only the registers that the code names have a slot.
  uint32_t slots = 0;
  std::vector<std::pair<uint32_t, const SpecialRegister *>> specialRegisters;
  /// From .reqntid and .maxntid.
  uint64_t minThreads = 1, maxThreads = 1024;
};

/// In the .global or the .const state space.
struct Variable {
  std::vector<uint8_t> bytes;
  bool writable;
};

struct Module {
  /// From .target, such as "sm_90a".
  std::string architecture;
  llvm::StringMap<Kernel> kernels;
  /// The first regions of memory, in this order.
  std::vector<Variable> variables;
};

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_MODULE_H
