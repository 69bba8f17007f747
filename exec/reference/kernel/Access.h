// Reads and writes memory for one lane, with the checks of bounds and of races.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_ACCESS_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_ACCESS_H

#include "exec/reference/kernel/Step.h"

namespace lanefuzz::kernelref {

struct Extent {
  /// In bytes.
  uint64_t size;
  uint64_t alignment = 1;
  unsigned space = GenericSpace;
};

struct Place {
  Object *object;
  uint64_t offset;
  /// Whether another execution may access another place: `Note::Pointer` if
  /// not.
  Note note;
};

struct Atomicity {
  Scope scope = Scope::Thread;
  llvm::AtomicOrdering ordering = llvm::AtomicOrdering::NotAtomic;
};

/// Each step that accesses memory calls this first.
void beginAccess(Step &step, Scope scope = Scope::Thread,
                 bool isVolatile = false);

/// Nothing if the access is not allowed. The execution has then stopped.
std::optional<Place> locate(Step &step, unsigned lane, const Scalar &pointer,
                            Extent extent);

/// These return whether the access was allowed.
bool readMemory(Step &step, unsigned lane, const Scalar &pointer, Extent extent,
                llvm::MutableArrayRef<Byte> bytes, Atomicity atomicity = {});
bool writeMemory(Step &step, unsigned lane, const Scalar &pointer,
                 Extent extent, llvm::ArrayRef<Byte> bytes);
void copyMemory(Step &step, unsigned lane, const Scalar &to, Extent toExtent,
                const Scalar &from, Extent fromExtent);

/// Returns the old value. `extent` is of this one element.
Scalar updateMemory(Step &step, unsigned lane, const Scalar &pointer,
                    Extent extent, Update update, Atomicity atomicity);
void runFence(Step &step, Atomicity atomicity);

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_ACCESS_H
