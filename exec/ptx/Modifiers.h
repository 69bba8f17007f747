// The types of PTX, and what the words of a mnemonic say.

#ifndef LANEFUZZ_EXEC_PTX_MODIFIERS_H
#define LANEFUZZ_EXEC_PTX_MODIFIERS_H

#include "exec/common/Access.h"
#include "exec/common/Numbers.h"

#include "llvm/ADT/ArrayRef.h"

#include <array>

namespace lanefuzz::ptx {

using namespace common;

struct Type {
  enum Kind : uint8_t {
    Bits,
    Unsigned,
    Signed,
    Predicate,
    Float,
    BFloat,
    TensorFloat,
    E4M3,
    E5M2,
    E2M3,
    E3M2,
    E2M1,
    /// A power of two without a sign.
    UE8M0,
  };

  Kind kind = Bits;
  /// Of one element, with its padding.
  uint8_t bits = 0;
  /// Two for a packed type such as .f16x2.
  uint8_t elements = 1;

  /// From a name without its dot, such as "u32".
  static std::optional<Type> parse(llvm::StringRef name);

  unsigned totalBits() const { return bits * elements; }
  bool isSigned() const { return kind == Signed; }
  bool isFloat() const { return kind >= Float; }
  bool isSingle() const { return kind == Float && bits == 32; }

  /// Extends the lowest element of `value` to 64 bits.
  uint64_t extend(uint64_t value) const {
    return isSigned() ? llvm::SignExtend64(value, bits) : lowBits(value, bits);
  }

  /// Clamps an integer, extended to 64 bits, to the range of this type.
  uint64_t saturate(uint64_t value, bool valueIsSigned = true) const;

  bool operator==(const Type &) const = default;
};

enum class StateSpace : uint8_t { Generic, Global, Shared, Local, Param };

/// How a predicate is combined with another.
enum class Logic : uint8_t { None, And, Or, Xor };

/// Of a matrix instruction: A is m by k, and B is k by n.
struct MatrixShape {
  uint16_t m = 0, n = 0, k = 0;

  /// From a word such as "m16n8k16" or "m8n8".
  static std::optional<MatrixShape> parse(llvm::StringRef word);
};

/// A row's pattern decides which of these an instruction may have.
struct Modifiers {
  /// The first and the last type of the mnemonic.
  Type type, sourceType;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
  /// From .ftz, which in a conversion concerns only .f32.
  bool flushesSingle = false, flushesOthers = false;
  /// From .sat and from .satfinite.
  bool saturates = false, staysFinite = false;
  bool hasRelu = false, hasAbs = false, keepsNan = false;
  bool setsCarry = false;
  Logic logic = Logic::None;

  /// The first that is named. Constants lie in global memory.
  StateSpace space = StateSpace::Generic;
  /// Whether it names a state space whose addresses fit in 32 bits.
  bool allowsShortAddresses = false;
  /// From .v2, .v4 and .v8, or from .x2 and .x4.
  uint8_t vectorSize = 1;
  /// `None` for a weak access.
  Scope scope = Scope::None;
  bool releases = false, isNonCoherent = false;
  /// The last operand is a cache policy.
  bool hasCacheHint = false;
  /// A barrier that the thread does not wait at.
  bool onlyArrives = false;

  /// All types of the mnemonic, in their order.
  std::array<Type, 4> types;
  MatrixShape shape;
  /// From .trans or .col.
  bool transposes = false;
};

/// From a mnemonic that is split at its dots.
Modifiers decodeModifiers(llvm::ArrayRef<llvm::StringRef> words);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_MODIFIERS_H
