// An entry point in the form that is run: ids resolved to slots and blocks, and
// each instruction bound to a row of the instruction tables.

#ifndef LANEFUZZ_EXEC_SPIRV_KERNEL_H
#define LANEFUZZ_EXEC_SPIRV_KERNEL_H

#include "exec/spirv/ExecutionModes.h"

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

constexpr const char *noExplicitLayout =
    "a storage buffer without an explicit layout";

/// An index of an access chain into an array, a matrix or a vector.
struct Subscript {
  Value index;
  uint32_t length, stride;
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
  /// The contents of an invocation's own variable, or a value that is on its
  /// way to an OpPhi or through a pointer.
  Value storage;
  /// Of a variable in workgroup memory, or the sum of those of the members in
  /// an access chain.
  uint64_t offset = 0;
  std::vector<Subscript> subscripts;
  /// Its statement's index.
  uint32_t site = 0;
};

using Block = std::vector<Instruction>;

struct Function {
  BlockIndex entry;
  std::vector<Value> parameters;
};

/// What a launch must give: each binding of set 0 up to the highest, and then
/// the push constants.
struct ArgumentList {
  /// Makes room for the statement, if it is such a variable.
  void add(const Module &module, const Statement &statement);
  size_t count() const { return bindings + hasPushConstants; }

  uint32_t bindings = 0;
  bool hasPushConstants = false;
};

struct Kernel {
  /// The constants and global variables that the blocks use.
  Block prologue;
  std::vector<Block> blocks;
  /// The entry point, which starts at block 0, and all that it may call. No
  /// function is recursive, so each value needs slots only once.
  std::vector<Function> functions;
  uint32_t slots = 0;
  uint64_t sharedBytes = 0;
  /// The offset and the size of each variable there that starts as zeros.
  std::vector<std::pair<uint64_t, uint32_t>> zeroedShared;
  /// Pointers into matrices in buffers.
  std::list<Type> copiedTypes;
  ArgumentList arguments;
  ExecutionModes modes;
};

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_KERNEL_H
