// Matrices whose elements are spread over the registers of a warp.

#ifndef LANEFUZZ_EXEC_PTX_MATRIX_H
#define LANEFUZZ_EXEC_PTX_MATRIX_H

#include "exec/ptx/Opcode.h"

namespace lanefuzz::ptx {

/// Holds the bits of each element, row after row. B is held transposed, so that
/// the rows of both factors run along k.
struct Matrix {
  Matrix(Type type, unsigned rows, unsigned columns)
      : type(type), rows(rows), columns(columns),
        elements(size_t(rows) * columns) {}

  uint64_t &at(unsigned row, unsigned column) {
    return elements[row * columns + column];
  }

  Type type;
  unsigned rows, columns;
  std::vector<uint64_t> elements;
};

/// The registers that each lane needs for its share of a matrix.
inline unsigned registersFor(Type type, unsigned rows, unsigned columns) {
  return rows * columns / warpSize * type.bits /
         std::max<unsigned>(type.bits, 32);
}

enum class Role { Factor, Accumulator };

// A matrix is cut into tiles of eight rows, which are numbered down and then
// across. Four lanes share each row of a tile. Each holds one register's worth
// of a factor's row, or two elements of an accumulator's. Registers beyond the
// last tile repeat the first ones.

void readFragments(WholeWarp warp, llvm::ArrayRef<Operand> registers, Role role,
                   Matrix &matrix);
void writeFragments(WholeWarp warp, llvm::ArrayRef<Operand> registers,
                    Role role, const Matrix &matrix);

/// `a` times `b` plus `c`, in the mnemonic's first type. The ISA leaves open
/// the order and the rounding of a float sum, which is taken in doubles here.
Matrix multiplyMatrices(const Instruction &op, const Matrix &a, const Matrix &b,
                        const Matrix &c, bool negatesProduct = false);

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_MATRIX_H
