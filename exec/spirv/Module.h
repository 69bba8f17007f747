// A SPIR-V module as it is written: statements, types, decorations and entry
// points, each found by its id.

#ifndef LANEFUZZ_EXEC_SPIRV_MODULE_H
#define LANEFUZZ_EXEC_SPIRV_MODULE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <spirv/unified1/spirv.hpp11>

#include <optional>
#include <unordered_map>

namespace lanefuzz::spvm {

using Id = uint32_t;
using spv::Op;

/// The most scalars that an invocation can hold, in all its values together.
constexpr uint32_t maxComponents = 1 << 16;

struct Type {
  enum Kind { Scalar, Vector, Array, Struct, Pointer };

  struct Member {
    const Type *type;
    /// The scalars of the members before it.
    uint32_t firstComponent;
    /// In bytes, in a buffer.
    std::optional<uint64_t> offset;
  };

  Kind kind;
  /// Of a scalar, or of a vector's element. A Boolean has one.
  unsigned bits = 0;
  bool isFloat = false;
  /// The scalars that it consists of. Above maxComponents it is not exact, and
  /// no value can have the type.
  uint32_t components = 1;
  unsigned depth = 0;

  /// Of a vector or an array, or what a pointer points to.
  const Type *element = nullptr;
  /// Of a vector, an array or a struct.
  uint32_t length = 0;
  /// In bytes, in a buffer.
  std::optional<uint32_t> stride;
  std::vector<Member> members;
  spv::StorageClass storage{};

  bool isNumeric() const { return kind == Scalar || kind == Vector; }

  /// Nothing if there is no such member or element.
  std::optional<Member> member(uint64_t index) const;
};

struct Decorations {
  std::optional<uint32_t> descriptorSet, binding, arrayStride;
  std::optional<spv::BuiltIn> builtIn;
  std::unordered_map<uint32_t, uint32_t> memberOffsets;
  bool noSignedWrap = false, noUnsignedWrap = false;
  /// One that may change the meaning, and that the interpreter does not know.
  std::optional<uint32_t> unknown;
};

struct ParsedOperand {
  bool isId;
  uint64_t value;
};

struct Statement {
  Op opcode;
  /// Zero if it has none.
  Id type, result;
  bool isGlobal;
  /// For OpExtInst, if its set is GLSL.std.450.
  std::optional<uint32_t> glslOpcode;
  /// Without the type, the result, strings, and the set and number of
  /// OpExtInst.
  llvm::SmallVector<ParsedOperand, 4> operands;
};

struct EntryPoint {
  std::string name;
  Id function;
};

struct Module {
  /// An id that is an operand of a statement always has a definition.
  const Statement &definition(Id id) const {
    return statements[definitions.at(id)];
  }
  /// Null for a type that the interpreter does not know.
  const Type *findType(Id id) const;
  const Decorations &decorationsOf(Id id) const;
  /// Nothing unless `id` is a scalar constant.
  std::optional<uint64_t> constant(Id id) const;

  std::vector<Statement> statements;
  std::unordered_map<Id, size_t> definitions;
  std::unordered_map<Id, Type> types;
  std::unordered_map<Id, Decorations> decorations;
  /// Only those of compute shaders.
  std::vector<EntryPoint> entryPoints;
  /// The indices of the statements that give each function's execution modes.
  std::unordered_map<Id, std::vector<size_t>> executionModes;
};

llvm::Expected<Module> parseModule(llvm::StringRef binary);

/// Such as "OpIAdd".
std::string nameOf(const Statement &statement);

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_MODULE_H
