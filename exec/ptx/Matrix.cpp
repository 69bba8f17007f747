// The layout of fragments, and the product of two matrices.

#include "exec/ptx/Matrix.h"

#include "exec/ptx/Floats.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// Calls `visit(thread, register, shift, element)` for each element of each
/// lane, the last register first.
template <typename Visit>
static void forEachElement(WholeWarp warp, ArrayRef<Operand> registers,
                           Role role, const Matrix &matrix, Visit visit) {
  unsigned bits = matrix.type.bits, perRegister = std::max(32 / bits, 1U);
  unsigned run = role == Role::Factor ? perRegister : 2;
  unsigned tilesDown = matrix.rows / 8;
  unsigned tiles = tilesDown * (matrix.columns / (4 * run));
  for (unsigned index = registers.size() * perRegister; index-- != 0;) {
    unsigned tile = index / run % tiles;
    unsigned row = tile % tilesDown * 8;
    unsigned column = tile / tilesDown * 4 * run + index % run;
    const Operand &operand = registers[index / perRegister];
    unsigned shift = index % perRegister * bits;
    for (unsigned lane = 0; lane < warpSize; ++lane)
      visit(warp[lane], operand, shift,
            (row + lane / 4) * matrix.columns + column + lane % 4 * run);
  }
}

void readFragments(WholeWarp warp, ArrayRef<Operand> registers, Role role,
                   Matrix &matrix) {
  forEachElement(warp, registers, role, matrix,
                 [&](Thread &thread, const Operand &operand, unsigned shift,
                     unsigned element) {
                   matrix.elements[element] = thread.read(operand) >> shift;
                 });
}

void writeFragments(WholeWarp warp, ArrayRef<Operand> registers, Role role,
                    const Matrix &matrix) {
  uint64_t mask = lowBits(UINT64_MAX, matrix.type.bits);
  forEachElement(warp, registers, role, matrix,
                 [&](Thread &thread, const Operand &operand, unsigned shift,
                     unsigned element) {
                   thread.write(operand,
                                (thread.read(operand) & ~(mask << shift)) |
                                    (matrix.elements[element] & mask) << shift);
                 });
}

/// A double also holds each sum of integers exactly.
static std::vector<double> valuesOf(const Matrix &matrix) {
  std::vector<double> values(matrix.elements.size());
  Type type = matrix.type;
  for (auto [value, bits] : zip(values, matrix.elements))
    value = type.isFloat() ? decodeFloat(type, bits)
                           : double(int64_t(type.extend(bits)));
  return values;
}

static double addProducts(const Instruction &op, double sum, ArrayRef<double> a,
                          ArrayRef<double> b) {
  if (op.logic == Logic::Xor)
    for (size_t k = 0; k < a.size(); ++k)
      sum += a[k] != b[k];
  else if (op.type.bits == 64)
    for (size_t k = 0; k < a.size(); ++k)
      sum = std::fma(a[k], b[k], sum);
  else
    for (size_t k = 0; k < a.size(); ++k)
      sum += a[k] * b[k];
  return sum;
}

Matrix multiplyMatrices(const Instruction &op, const Matrix &a, const Matrix &b,
                        const Matrix &c, bool negatesProduct) {
  std::vector<double> left = valuesOf(a), right = valuesOf(b);
  std::vector<double> addends = valuesOf(c);
  if (negatesProduct)
    for (double &value : left)
      value = -value;
  Matrix result(op.type, c.rows, c.columns);
  unsigned depth = a.columns;
  for (unsigned row = 0; row < c.rows; ++row) {
    for (unsigned column = 0; column < c.columns; ++column) {
      double sum = addProducts(op, addends[row * c.columns + column],
                               ArrayRef(left).slice(row * depth, depth),
                               ArrayRef(right).slice(column * depth, depth));
      result.at(row, column) = op.type.isFloat() ? finishFloat(op, sum)
                               : op.staysFinite ? op.type.saturate(int64_t(sum))
                                                : uint64_t(int64_t(sum));
    }
  }
  return result;
}

} // namespace lanefuzz::ptx
