// Compares two arrays of one type, as numpy.isclose does.

#ifndef LANEFUZZ_TOOLS_RUN_DIFFERENCE_H
#define LANEFUZZ_TOOLS_RUN_DIFFERENCE_H

#include "tools/Npy.h"

namespace lanefuzz {

struct Tolerance {
  double relative = 0, absolute = 0;
  /// Whether floats may also differ by the rounding of another implementation:
  /// in the lower half of the digits of the array's largest finite value.
  bool allowsRounding = false;
};

/// Nothing if each element is close to the expected one. A NaN equals any NaN.
/// Otherwise such as "differs in 1 of 8 elements: [0,3] is 5, not 6".
std::optional<std::string> findDifference(const ArrayType &type,
                                          llvm::ArrayRef<uint8_t> actual,
                                          llvm::ArrayRef<uint8_t> expected,
                                          Tolerance tolerance);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_RUN_DIFFERENCE_H
