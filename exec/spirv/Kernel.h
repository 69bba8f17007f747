// An entry point in the form that is run: ids resolved to slots and blocks, and
// each instruction bound to a row of the instruction tables.

#ifndef LANEFUZZ_EXEC_SPIRV_KERNEL_H
#define LANEFUZZ_EXEC_SPIRV_KERNEL_H

#include "exec/spirv/Module.h"

namespace lanefuzz::spvm {

struct Opcode;

using BlockIndex = uint32_t;

/// Each scalar of a value has a slot, and those of one value are consecutive.
struct Value {
  uint32_t slot = 0;
  const Type *type = nullptr;

  uint32_t components() const { return type->components; }
  unsigned bits() const { return type->bits; }
};

struct Instruction {
  /// Null if the interpreter does not know the instruction.
  const Opcode *opcode = nullptr;
  /// What it does not know, as the reason for Status::Unsupported.
  std::string unknown;

  const Statement *statement;
  const Decorations *decorations;
  Value result;
  /// The operands, sorted by kind. The scope of a group instruction is dropped.
  llvm::SmallVector<Value, 3> sources;
  llvm::SmallVector<uint64_t, 2> literals;
  llvm::SmallVector<BlockIndex, 2> labels;
  /// The contents of a variable outside the buffers, or the value that is on
  /// its way to an OpPhi.
  Value storage;
};

using Block = std::vector<Instruction>;

struct Kernel {
  /// The constants and global variables that the blocks use.
  Block prologue;
  std::vector<Block> blocks;
  uint32_t slots = 0;
  uint64_t threads = 0;
  /// Why it cannot be entered at all.
  std::string unknown;
};

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_KERNEL_H
