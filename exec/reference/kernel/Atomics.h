// What atomics leave in a location, and what they return, whatever their order.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_ATOMICS_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_ATOMICS_H

#include "exec/reference/kernel/FloatBounds.h"

#include "llvm/IR/Instructions.h"

namespace lanefuzz::kernelref {

/// One element of an atomic that writes. A store is an exchange.
struct Update {
  /// What it leaves in a location that holds `old`.
  Scalar apply(const Scalar &old) const;

  llvm::AtomicRMWInst::BinOp op;
  unsigned width;
  Scalar operand;
  /// For `cmpxchg`, which is an exchange on this condition.
  std::optional<Scalar> expected;
  /// For an operation on floats.
  const Format *format = nullptr;
  uint64_t thread = 0;
};

/// The updates of one location since its last plain write.
class AtomicLocation {
public:
  AtomicLocation(uint64_t id, uint64_t offset, unsigned size,
                 const Scalar &initial)
      : id(id), offset(offset), size(size), initial(initial) {}

  /// For an update that races with others. Returns what the location holds
  /// after all so far, in any order. `current` is what it held before.
  Scalar add(const Update &update, const Scalar &current);
  /// What the last update returned.
  Scalar resultOf(const Scalar &current) const;

  /// The values that a `Note::OneOf` stands for.
  std::vector<uint64_t> outcomes() const;
  /// Whether `canReturn` can tell.
  bool hasExactUpdates() const;
  /// Whether in some order each update returns its entry of `results`.
  bool canReturn(llvm::ArrayRef<uint64_t> results) const;

  uint64_t id, offset;
  unsigned size;
  Scalar initial;
  std::vector<Update> updates;
  /// Whether atomics of another size overlap it.
  bool isOverlapped = false;

private:
  bool areIdentical = true, commute = true, areOfOneThread = true;
  bool areExchanges = true, areFloatSums = true;
  FloatSum sum;
};

/// The location and the update that the payload of a `Note::AtomicResult`
/// names.
inline std::pair<uint64_t, uint64_t> updateOf(const Scalar &result) {
  return {result.payload >> 32, uint32_t(result.payload)};
}

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_ATOMICS_H
