// The operations that reductions and atomics combine two scalars with.

#ifndef LANEFUZZ_EXEC_SPIRV_COMBINE_H
#define LANEFUZZ_EXEC_SPIRV_COMBINE_H

#include "exec/spirv/Real.h"

namespace lanefuzz::spvm {

using Combine = uint64_t (*)(uint64_t, uint64_t, NumberFormat);

template <typename Operation>
uint64_t onUnsigned(uint64_t a, uint64_t b, NumberFormat) {
  return Operation()(a, b);
}

template <typename Operation>
uint64_t onSigned(uint64_t a, uint64_t b, NumberFormat format) {
  return Operation()(llvm::SignExtend64(a, format.bits),
                     llvm::SignExtend64(b, format.bits));
}

template <typename Operation>
uint64_t onFloats(uint64_t a, uint64_t b, NumberFormat format) {
  return Operation()(Real(format, a), Real(format, b)).bits();
}

struct Min {
  auto operator()(auto a, auto b) const { return std::min(a, b); }
  /// Chooses the other value over a NaN.
  Real operator()(Real a, Real b) const {
    return {a.format, common::toBits(minimumnum(a.toAPFloat(), b.toAPFloat()))};
  }
};

struct Max {
  auto operator()(auto a, auto b) const { return std::max(a, b); }
  /// Chooses the other value over a NaN.
  Real operator()(Real a, Real b) const {
    return {a.format, common::toBits(maximumnum(a.toAPFloat(), b.toAPFloat()))};
  }
};

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_COMBINE_H
