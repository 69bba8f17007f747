// A float of 16, 32 or 64 bits, with arithmetic that follows the execution
// modes of its width.

#ifndef LANEFUZZ_EXEC_SPIRV_REAL_H
#define LANEFUZZ_EXEC_SPIRV_REAL_H

#include "exec/common/Numbers.h"

namespace lanefuzz::spvm {

/// The width of a scalar, and the modes that apply if it is a float.
struct NumberFormat {
  unsigned bits;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
  bool flushesSubnormals = false;

  const llvm::fltSemantics &semantics() const {
    return common::ieeeFormat(bits);
  }
};

class Real {
public:
  Real(NumberFormat format, uint64_t bits) : format(format), pattern(bits) {
    if (format.flushesSubnormals && toAPFloat().isDenormal())
      pattern &= common::signBit(format.bits);
  }
  static Real rounded(NumberFormat format, double value);
  /// A number in the same format.
  Real like(double value) const { return rounded(format, value); }

  uint64_t bits() const { return pattern; }
  /// Exact.
  double toDouble() const;
  llvm::APFloat toAPFloat() const {
    return common::toFloat(format.semantics(), pattern);
  }

  Real operator-() const {
    return {format, pattern ^ common::signBit(format.bits)};
  }
  Real operator+(const Real &other) const;
  Real operator-(const Real &other) const;
  Real operator*(const Real &other) const;
  Real operator/(const Real &other) const;

  NumberFormat format;

private:
  uint64_t pattern;
};

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_REAL_H
