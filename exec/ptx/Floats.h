// Floats of all PTX types. A double holds each of their values exactly.

#ifndef LANEFUZZ_EXEC_PTX_FLOATS_H
#define LANEFUZZ_EXEC_PTX_FLOATS_H

#include "exec/ptx/Modifiers.h"

#include <bit>
#include <cmath>

namespace lanefuzz::ptx {

/// The value of the lowest element of `bits`.
double decodeFloat(Type type, uint64_t bits);

/// Only .f64 keeps the payload of a NaN.
uint64_t
encodeFloat(Type type, double value,
            llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven,
            bool staysFinite = false);

/// Gives a subnormal as the zero of its sign.
uint64_t flushSubnormal(Type type, uint64_t bits);

/// The sum with its last bit set if it is inexact, so that rounding it to a
/// narrower type gives what rounding the exact sum would.
double addToOdd(double a, double b, llvm::RoundingMode rounding);

/// The result of `min` or `max`, for which -0 is less than +0.
double chooseExtreme(const Modifiers &op, bool wantsMaximum, double a,
                     double b);

/// Applies .ftz to a source.
inline double readFloat(const Modifiers &op, Type type, uint64_t bits) {
  if (type.isSingle() && !op.flushesSingle)
    return std::bit_cast<float>(uint32_t(bits));
  bool flushes = type.isSingle() || op.flushesOthers;
  return decodeFloat(type, flushes ? flushSubnormal(type, bits) : bits);
}

/// Rounds a result to the mnemonic's first type, and applies .sat, .satfinite,
/// .relu and .ftz.
uint64_t finishFloat(const Modifiers &op, double value);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_FLOATS_H
