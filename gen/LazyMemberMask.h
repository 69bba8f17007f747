// The member mask at a point in a program: the lanes that reach it together.
// NVIDIA's operations need it spelled out, and under divergence it takes a
// ballot ahead of each branch. The ballot is written only when first asked for.

#ifndef LANEFUZZ_GEN_LAZYMEMBERMASK_H
#define LANEFUZZ_GEN_LAZYMEMBERMASK_H

#include "mlir/IR/Value.h"

#include <functional>

namespace lanefuzz {

class LazyMemberMask {
public:
  explicit LazyMemberMask(std::function<mlir::Value()> write)
      : write(std::move(write)) {}

  mlir::Value get() { return mask ? mask : mask = write(); }
  bool isUsed() const { return bool(mask); }

private:
  std::function<mlir::Value()> write;
  mlir::Value mask;
};

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_LAZYMEMBERMASK_H
