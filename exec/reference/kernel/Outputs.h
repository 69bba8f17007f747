// What a kernel has stored in its buffers, and values as text.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_OUTPUTS_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_OUTPUTS_H

#include "exec/reference/KernelReference.h"
#include "exec/reference/LaneSet.h"
#include "exec/reference/kernel/Atomics.h"
#include "exec/reference/kernel/Layout.h"

#include <map>

namespace lanefuzz {

struct KernelEvaluation::Outputs {
  struct Store {
    const llvm::Instruction *instruction;
    std::string text, type;
    /// If its elements are floats.
    const kernelref::Format *format;
  };
  /// Up to eight bytes that one lane stored as one value.
  struct Element {
    unsigned argument;
    uint64_t offset;
    unsigned size;
    kernelref::Scalar value;
    const Store *store;
    Index3 workgroup, thread;
  };
  /// A location all of whose atomics have stored what they returned.
  struct Chain {
    kernelref::AtomicLocation location;
    /// For each update, an index into `elements`.
    llvm::SmallVector<size_t> results;
  };

  std::deque<Store> stores;
  /// By argument and offset.
  std::vector<Element> elements;
  /// By the payload of a `Note::OneOf`, in ascending order.
  std::map<uint64_t, std::vector<uint64_t>> outcomes;
  std::vector<Chain> chains;
};

namespace kernelref {

/// Such as "0x2a", "1.5 +- 2e-07" or "poison". `format` is null for an integer.
std::string textOf(const Scalar &value, unsigned width, const Format *format);
void printLanes(llvm::raw_ostream &stream, Values values,
                const llvm::Type &type, const LaneSet &lanes);

} // namespace kernelref
} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_OUTPUTS_H
