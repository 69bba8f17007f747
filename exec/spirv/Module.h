// A SPIR-V module as it is written: statements, types, decorations and entry
// points, each found by its id.

#ifndef LANEFUZZ_EXEC_SPIRV_MODULE_H
#define LANEFUZZ_EXEC_SPIRV_MODULE_H

#include "exec/spirv/Type.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <list>
#include <map>
#include <unordered_map>

namespace lanefuzz::spvm {

using Id = uint32_t;
using spv::Op;

struct MemberDecorations {
  std::optional<uint32_t> offset, matrixStride;
  bool isRowMajor = false;
};

struct Decorations {
  std::optional<uint32_t> descriptorSet, binding, arrayStride, specId;
  std::optional<spv::BuiltIn> builtIn;
  std::optional<spv::FPRoundingMode> rounding;
  llvm::DenseMap<uint64_t, MemberDecorations> members;
  bool isBlock = false, noSignedWrap = false, noUnsignedWrap = false;
  /// One that may change the meaning, and that the interpreter does not know.
  std::optional<uint32_t> unknown;
};

struct ParsedOperand {
  bool isId;
  uint64_t value;
};

struct Statement {
  /// For OpSpecConstantOp, that of its operation.
  Op opcode;
  /// Zero if it has none.
  Id type, result;
  bool isGlobal;
  /// In bytes, in the binary.
  uint32_t offset;
  /// Whether an instruction of a function takes its result.
  bool isUsed = false;
  /// Whether it is only a note for tools.
  bool isNonSemantic = false;
  /// For OpExtInst, if its set is GLSL.std.450 or
  /// NonSemantic.Shader.DebugInfo.100.
  std::optional<uint32_t> glslOpcode, debugOpcode;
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

  std::vector<uint32_t> words;
  std::vector<Statement> statements;
  std::unordered_map<Id, size_t> definitions;
  std::unordered_map<Id, Type> types;
  std::list<Type> copiedTypes;
  std::unordered_map<Id, uint64_t> constants;
  std::unordered_map<Id, std::string> strings;
  std::unordered_map<Id, Decorations> decorations;
  /// The constant that is the built-in WorkgroupSize, or 0.
  Id workgroupSize = 0;
  /// Only those of compute shaders.
  std::vector<EntryPoint> entryPoints;
  /// The indices of the statements that give each function's execution modes.
  std::unordered_map<Id, std::vector<size_t>> executionModes;
};

/// Values by SpecId. Other specialization constants keep their defaults.
using Specialization = std::map<uint32_t, uint32_t>;

llvm::Expected<Module> parseModule(llvm::StringRef binary);
llvm::Expected<Module> parseModule(std::vector<uint32_t> words,
                                   const Specialization &values);

/// Such as "OpIAdd".
std::string nameOf(const Statement &statement);

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_MODULE_H
