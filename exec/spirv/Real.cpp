// Float arithmetic: by the host where its result is certain, else by APFloat.

#include "exec/spirv/Real.h"

#include <bit>
#include <cmath>

using namespace llvm;
using namespace lanefuzz::common;

namespace lanefuzz::spvm {

static bool isHostFloat(NumberFormat format) {
  return format.bits == 32 &&
         format.rounding == RoundingMode::NearestTiesToEven;
}

Real Real::rounded(NumberFormat format, double value) {
  // Hosts differ in the NaNs that they make.
  if (std::isnan(value))
    return {format, toBits(APFloat::getQNaN(format.semantics()))};
  if (isHostFloat(format))
    return {format, std::bit_cast<uint32_t>(float(value))};
  return {format, toBits(convertFloat(APFloat(value), format.semantics(),
                                      format.rounding))};
}

double Real::toDouble() const {
  if (format.bits == 32)
    return std::bit_cast<float>(uint32_t(pattern));
  return toAPFloat().convertToDouble();
}

template <typename OnHost>
static Real apply(const Real &a, const Real &b,
                  APFloat::opStatus (APFloat::*operation)(const APFloat &,
                                                          RoundingMode)) {
  if (isHostFloat(a.format)) {
    float result = OnHost()(std::bit_cast<float>(uint32_t(a.bits())),
                            std::bit_cast<float>(uint32_t(b.bits())));
    if (!std::isnan(result))
      return {a.format, std::bit_cast<uint32_t>(result)};
  }
  APFloat result = a.toAPFloat();
  (result.*operation)(toFloat(a.format.semantics(), b.bits()),
                      a.format.rounding);
  return {a.format, toBits(result)};
}

Real Real::operator+(const Real &other) const {
  return apply<std::plus<>>(*this, other, &APFloat::add);
}

Real Real::operator-(const Real &other) const {
  return apply<std::minus<>>(*this, other, &APFloat::subtract);
}

Real Real::operator*(const Real &other) const {
  return apply<std::multiplies<>>(*this, other, &APFloat::multiply);
}

Real Real::operator/(const Real &other) const {
  return apply<std::divides<>>(*this, other, &APFloat::divide);
}

} // namespace lanefuzz::spvm
