// What the reference knows of up to 64 bits of a value, and of a byte of
// memory.
//
// The reference follows one of the executions that a kernel may have. `bits` is
// the value in that execution, and the rest says how another may differ.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_SCALAR_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_SCALAR_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <array>

namespace lanefuzz::kernelref {

/// Why bits are unknown. A result has the last cause that an operand has.
enum class Cause : uint8_t {
  None,
  Rounding,
  /// The order of atomics, or a branch that could have gone the other way.
  Order,
  /// Where an object lies in memory.
  Address,
  /// The compiler or the hardware chooses, as for a `freeze` of poison.
  Choice,
  Undef,
  Poison,
};

/// A likely behaviour that the documentation does not promise.
enum class Rule : uint8_t {
  None,
  MaximalReconvergence,
  Lockstep,
  DppInactiveSource,
  RowBroadcastLowRows,
  PermlaneSwapExec,
  PermuteInactiveSource,
  SeveralMemberMasks,
  ElectedLane,
  NanBits,
};

llvm::StringRef nameOf(Cause cause);
llvm::StringRef nameOf(Rule rule);

/// What else is known of a value with unknown bits, and what its payload is.
enum class Note : uint8_t {
  None,
  /// A float of this format. The payload is a `double`, the most by which it
  /// can be off. A NaN stands for any NaN, and a zero for either.
  Half,
  BFloat,
  Float,
  Double,
  /// A known offset into the object that the payload names.
  Pointer,
  /// An unknown offset into that object.
  PointerIntoObject,
  /// It points into that object in this execution alone.
  PointerToAnything,
  /// What an atomic returned. The payload names the update.
  AtomicResult,
  /// One of the values that atomics wrote. The payload names the location.
  OneOf,
  /// Several values with notes, side by side. The payload names their bytes.
  Packed,
  /// The upper half of a buffer resource.
  Resource,
};

inline bool isPointer(Note note) {
  return note >= Note::Pointer && note <= Note::PointerToAnything;
}

inline uint64_t maskOf(unsigned width) {
  return llvm::maskTrailingOnes<uint64_t>(width);
}

/// How far a value can be trusted.
struct Uncertainty {
  void add(Uncertainty other) {
    cause = std::max(cause, other.cause);
    rule = std::max(rule, other.rule);
  }

  Cause cause = Cause::None;
  Rule rule = Rule::None;
};

struct Scalar {
  static Scalar exact(uint64_t bits) { return {bits}; }
  static Scalar anything(unsigned width, Cause cause, uint64_t bits = 0) {
    return {bits, maskOf(width), 0, {cause}};
  }
  static Scalar poison(unsigned width) {
    return anything(width, Cause::Poison);
  }

  bool isKnown() const { return uncertainty.cause == Cause::None; }
  bool isPoison() const { return uncertainty.cause == Cause::Poison; }
  bool isPoisonOrUndef() const { return uncertainty.cause >= Cause::Undef; }
  bool isBounded() const { return note >= Note::Half && note <= Note::Double; }
  bool hasObject() const { return isPointer(note); }

  /// The result of an operation that gave this, from operands with that
  /// uncertainty.
  Scalar weakened(Uncertainty by, unsigned width) const {
    Scalar result = *this;
    result.uncertainty.add(by);
    if (by.cause != Cause::None) {
      result.unknown = maskOf(width);
      result.note = hasObject() && by.cause != Cause::Poison
                        ? Note::PointerToAnything
                        : Note::None;
    }
    return result;
  }

  /// Zero-extended.
  uint64_t bits = 0;
  /// The bits that may differ. There are some if, and only if, there is a
  /// cause.
  uint64_t unknown = 0;
  uint64_t payload = 0;
  Uncertainty uncertainty;
  Note note = Note::None;
};

/// A byte of a `Scalar`, which remembers its place in it.
struct Byte {
  static Byte anything(Cause cause) { return {0, 0xff, {cause}}; }

  bool isPoisonOrUndef() const { return uncertainty.cause >= Cause::Undef; }
  /// As another order of accesses may leave it.
  Byte blurred() const {
    Byte byte = *this;
    byte.unknown = 0xff;
    byte.uncertainty.add({Cause::Order});
    byte.note = isPointer(note) ? Note::PointerToAnything : Note::None;
    return byte;
  }

  uint8_t bits = 0, unknown = 0;
  Uncertainty uncertainty;
  Note note = Note::None;
  uint8_t position = 0, size = 1;
  uint64_t payload = 0;
};

inline constexpr unsigned maxLanes = 64;
/// A scalar in each lane of a wave.
using Row = std::array<Scalar, maxLanes>;

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_SCALAR_H
