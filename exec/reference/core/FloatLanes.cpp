// Computes in `double`, which holds each value and each sum that counts.

#include "exec/reference/core/FloatLanes.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz {

Lane reduceFloats(StringRef kind, const fltSemantics &format,
                  const Lane *values, const LaneSet &lanes) {
  double least = HUGE_VAL, most = -HUGE_VAL, sum = 0, magnitudes = 0;
  bool areWhole = true;
  for (unsigned lane : lanes) {
    APFloat value(format,
                  APInt(APFloat::getSizeInBits(format), values[lane].bits));
    if (!value.isNormal() && !value.isPosZero())
      return {};
    double number = value.convertToDouble();
    areWhole &= value.isInteger();
    least = std::min(least, number);
    most = std::max(most, number);
    sum += number;
    magnitudes += std::abs(number);
  }

  State state = weakestState(values, lanes);
  bool sums = kind.contains("add") || kind.contains("sub");
  if (sums &&
      (!areWhole ||
       magnitudes >= std::ldexp(1, int(APFloat::semanticsPrecision(format)))))
    return {};
  if (kind.contains("sub") && sum == 0)
    state = std::max(state, State::Disputed);
  APFloat result(kind.contains("sub")   ? 0 - sum
                 : sums                 ? sum
                 : kind.contains("min") ? least
                                        : most);
  bool isInexact = false;
  result.convert(format, APFloat::rmNearestTiesToEven, &isInexact);
  return {result.bitcastToAPInt().getZExtValue(), state};
}

} // namespace lanefuzz
