// The types of a module, and where their parts lie in slots and in memory.

#ifndef LANEFUZZ_EXEC_SPIRV_TYPE_H
#define LANEFUZZ_EXEC_SPIRV_TYPE_H

#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <optional>
#include <vector>

namespace lanefuzz::spvm {

/// The most scalars that an invocation can hold, in all its values together.
constexpr uint32_t maxComponents = 1 << 16;

/// What a pointer counts, and how the parts of a type are placed there.
enum class Layout {
  /// An invocation's own variables: a slot for each scalar.
  Slots,
  /// Workgroup memory: bytes, with each scalar aligned to its size.
  Packed,
  /// Buffers and push constants: bytes, as the decorations say.
  Explicit,
};

struct Type {
  enum Kind { Scalar, Vector, Matrix, Array, Struct, Pointer };

  struct Member {
    /// Nothing if a decoration is missing.
    std::optional<uint64_t> offsetIn(Layout layout) const {
      if (layout == Layout::Explicit)
        return offset;
      return layout == Layout::Slots ? firstComponent : packedOffset;
    }

    const Type *type;
    /// The scalars of the members before it.
    uint32_t firstComponent;
    uint64_t packedOffset;
    std::optional<uint64_t> offset;
  };

  static constexpr uint32_t runtimeLength = UINT32_MAX;

  bool isNumeric() const { return kind == Scalar || kind == Vector; }
  /// Nothing if there is no such member or element.
  std::optional<Member> member(uint64_t index) const;
  /// From one element to the next. Nothing if a decoration is missing.
  std::optional<uint64_t> strideIn(Layout layout) const;
  /// Of what a pointer points to.
  Layout layout() const;

  Kind kind;
  /// Of a scalar, or of the scalars of a vector or a matrix. A Boolean has one.
  unsigned bits = 0;
  bool isFloat = false;
  /// The scalars that it consists of. Above maxComponents it is not exact, and
  /// no value can have the type.
  uint32_t components = 1;
  unsigned depth = 0;
  /// The size is not exact from 4 GiB on.
  uint32_t packedSize = 0, packedAlignment = 1;

  /// Of a vector or an array, a matrix's column, or what a pointer points to.
  const Type *element = nullptr;
  /// How many elements, columns or members it has.
  uint32_t length = 0;
  /// In bytes, in a buffer.
  std::optional<uint32_t> stride;
  std::vector<Member> members;
  spv::StorageClass storage{};
  bool isBlock = false;
  /// A member's decorations give a matrix its strides. Its type, and those that
  /// lead to it, are then copies that the module does not declare.
  bool isCopy = false;
};

struct Module;
struct Statement;

/// Nothing unless the statement declares a type that the interpreter knows.
std::optional<Type> makeType(Module &module, const Statement &statement);

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_TYPE_H
