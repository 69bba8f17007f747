// Integers and floats of up to 64 bits, held as bit patterns in a uint64_t.

#ifndef LANEFUZZ_EXEC_COMMON_NUMBERS_H
#define LANEFUZZ_EXEC_COMMON_NUMBERS_H

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"

#include <optional>

namespace lanefuzz::common {

/// Nothing stands for a value that the specification leaves undefined.
using MaybeBits = std::optional<uint64_t>;

inline uint64_t lowBits(uint64_t value, unsigned bits) {
  return value & llvm::maskTrailingOnes<uint64_t>(bits);
}

inline uint64_t signBit(unsigned bits) { return uint64_t(1) << (bits - 1); }

inline uint64_t reverseLowBits(uint64_t value, unsigned bits) {
  return llvm::reverseBits(value) >> (64 - bits);
}

/// The upper half of the product of two integers of `bits` bits.
inline uint64_t multiplyHigh(uint64_t a, uint64_t b, unsigned bits,
                             bool isSigned) {
  llvm::APInt x(bits, lowBits(a, bits)), y(bits, lowBits(b, bits));
  return (isSigned ? llvm::APIntOps::mulhs(x, y) : llvm::APIntOps::mulhu(x, y))
      .getZExtValue();
}

/// Rounds toward zero. Nothing for a zero divisor or an overflow.
inline MaybeBits divideSigned(int64_t a, int64_t b, unsigned bits) {
  if (b == 0 || (b == -1 && a == llvm::minIntN(bits)))
    return std::nullopt;
  return a / b;
}

/// `bits` is 16, 32 or 64.
inline const llvm::fltSemantics &ieeeFormat(unsigned bits) {
  if (bits == 16)
    return llvm::APFloat::IEEEhalf();
  return bits == 32 ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble();
}

inline llvm::APFloat toFloat(const llvm::fltSemantics &format, uint64_t value) {
  unsigned bits = llvm::APFloat::getSizeInBits(format);
  return {format, llvm::APInt(bits, lowBits(value, bits))};
}

inline uint64_t toBits(const llvm::APFloat &value) {
  return value.bitcastToAPInt().getZExtValue();
}

inline llvm::APFloat convertFloat(llvm::APFloat value,
                                  const llvm::fltSemantics &format,
                                  llvm::RoundingMode rounding) {
  bool inexact;
  value.convert(format, rounding, &inexact);
  return value;
}

/// A signed `value` is sign-extended to 64 bits.
inline llvm::APFloat integerToFloat(uint64_t value, bool isSigned,
                                    const llvm::fltSemantics &format,
                                    llvm::RoundingMode rounding) {
  llvm::APFloat result(format);
  result.convertFromAPInt(llvm::APInt(64, value), isSigned, rounding);
  return result;
}

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_NUMBERS_H
