// Products of vectors and matrices, and the geometry of GLSL.std.450. Each step
// is rounded, and a sum goes from its first term to its last.

#include "exec/spirv/Opcode.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz::spvm {
namespace {

/// One lane's value. A vector is one column, and a scalar has one row too.
struct Matrix {
  /// Calls `element(row, column)`.
  Matrix(unsigned rows, unsigned columns,
         function_ref<Real(unsigned, unsigned)> element)
      : rows(rows), columns(columns) {
    for (unsigned column = 0; column < columns; ++column)
      for (unsigned row = 0; row < rows; ++row)
        elements.push_back(element(row, column));
  }
  explicit Matrix(Real scalar) : rows(1), columns(1), elements{scalar} {}

  Real at(unsigned row, unsigned column = 0) const {
    return elements[column * rows + row];
  }
  Real number(double value) const { return at(0).like(value); }

  unsigned rows, columns;
  SmallVector<Real, 16> elements;
};

/// Nothing if the shapes do not fit.
using MaybeMatrix = std::optional<Matrix>;
using Operands = ArrayRef<Matrix>;

} // namespace

static Matrix readMatrix(Subgroup &group, Value value, unsigned lane) {
  unsigned columns = value.type->kind == Type::Matrix ? value.type->length : 1;
  unsigned rows = value.components() / columns;
  return {rows, columns, [&](unsigned row, unsigned column) {
            return group.readReal(value, lane, column * rows + row);
          }};
}

static void addRow(OpcodeTable &table, OpcodeKey key, StringRef signature,
                   MaybeMatrix (*compute)(Operands)) {
  table.add(key, signature, [=](Subgroup &group, const Instruction &op) {
    for (unsigned lane : group.lanes) {
      SmallVector<Matrix, 3> operands;
      for (Value source : op.sources)
        operands.push_back(readMatrix(group, source, lane));
      MaybeMatrix result = compute(operands);
      if (!result || result->elements.size() != op.result.components())
        return group.reject(op);
      for (auto [part, element] : enumerate(result->elements))
        group.write(op.result, lane, part, element.bits());
    }
  });
}

static Matrix transpose(const Matrix &a) {
  return {a.columns, a.rows,
          [&](unsigned row, unsigned column) { return a.at(column, row); }};
}

static Matrix operator*(const Matrix &a, Real factor) {
  return {a.rows, a.columns, [&](unsigned row, unsigned column) {
            return a.at(row, column) * factor;
          }};
}

/// Of two vectors of one length, as is `dot`.
static Matrix operator-(const Matrix &a, const Matrix &b) {
  return {a.rows, 1,
          [&](unsigned row, unsigned) { return a.at(row) - b.at(row); }};
}

static MaybeMatrix multiply(const Matrix &a, const Matrix &b) {
  if (a.columns != b.rows)
    return std::nullopt;
  return Matrix(a.rows, b.columns, [&](unsigned row, unsigned column) {
    Real sum = a.at(row, 0) * b.at(0, column);
    for (unsigned term = 1; term < a.columns; ++term)
      sum = sum + a.at(row, term) * b.at(term, column);
    return sum;
  });
}

static Real dot(const Matrix &a, const Matrix &b) {
  return multiply(transpose(a), b)->at(0);
}

static Real squareRoot(Real x) { return x.like(std::sqrt(x.toDouble())); }
static Real length(const Matrix &a) { return squareRoot(dot(a, a)); }

static Real determinant(const Matrix &a);

static Real cofactor(const Matrix &a, unsigned row, unsigned column) {
  if (a.rows == 1)
    return a.number(1);
  Real minor =
      determinant({a.rows - 1, a.columns - 1, [&](unsigned i, unsigned j) {
                     return a.at(i + (i >= row), j + (j >= column));
                   }});
  return (row + column) % 2 ? -minor : minor;
}

static Real determinant(const Matrix &a) {
  Real sum = a.at(0, 0) * cofactor(a, 0, 0);
  for (unsigned row = 1; row < a.rows; ++row)
    sum = sum + a.at(row, 0) * cofactor(a, row, 0);
  return sum;
}

static void addProducts(OpcodeTable &table) {
  auto product = [](Operands in) { return multiply(in[0], in[1]); };
  auto rowProduct = [](Operands in) {
    return multiply(transpose(in[0]), in[1]);
  };
  addRow(table, Op::OpDot, "s=nn", rowProduct);
  addRow(table, Op::OpVectorTimesMatrix, "n=nm", rowProduct);
  addRow(table, Op::OpMatrixTimesVector, "n=mn", product);
  addRow(table, Op::OpMatrixTimesMatrix, "m=mm", product);
  addRow(table, Op::OpOuterProduct, "m=nn",
         [](Operands in) { return multiply(in[0], transpose(in[1])); });
  addRow(table, Op::OpMatrixTimesScalar, "m=ms",
         [](Operands in) -> MaybeMatrix { return in[0] * in[1].at(0); });
  addRow(table, Op::OpTranspose, "m=m",
         [](Operands in) -> MaybeMatrix { return transpose(in[0]); });
  addRow(table, GLSLstd450Determinant, "s=m", [](Operands in) -> MaybeMatrix {
    if (in[0].rows != in[0].columns)
      return std::nullopt;
    return Matrix(determinant(in[0]));
  });
  addRow(table, GLSLstd450MatrixInverse, "m=m", [](Operands in) -> MaybeMatrix {
    const Matrix &a = in[0];
    if (a.rows != a.columns)
      return std::nullopt;
    Real divisor = determinant(a);
    return Matrix(a.rows, a.columns, [&](unsigned row, unsigned column) {
      return cofactor(a, column, row) / divisor;
    });
  });
}

static MaybeMatrix refract(Operands in) {
  const Matrix &incident = in[0], &normal = in[1];
  Real one = normal.number(1), ratio = in[2].at(0);
  Real cosine = dot(normal, incident);
  Real k = one - ratio * ratio * (one - cosine * cosine);
  if (k.toDouble() < 0)
    return Matrix(normal.rows, 1,
                  [&](unsigned, unsigned) { return normal.number(0); });
  return incident * ratio - normal * (cosine * ratio + squareRoot(k));
}

static void addGeometry(OpcodeTable &table) {
  addRow(table, GLSLstd450Length, "s=n",
         [](Operands in) -> MaybeMatrix { return Matrix(length(in[0])); });
  addRow(table, GLSLstd450Distance, "s=nn", [](Operands in) -> MaybeMatrix {
    if (in[0].rows != in[1].rows)
      return std::nullopt;
    return Matrix(length(in[0] - in[1]));
  });
  addRow(table, GLSLstd450Normalize, "n=v", [](Operands in) -> MaybeMatrix {
    Real divisor = length(in[0]);
    return Matrix(in[0].rows, 1, [&](unsigned row, unsigned) {
      return in[0].at(row) / divisor;
    });
  });
  addRow(table, GLSLstd450Cross, "n=vv", [](Operands in) -> MaybeMatrix {
    if (in[0].rows != 3)
      return std::nullopt;
    return Matrix(3, 1, [&](unsigned row, unsigned) {
      unsigned next = (row + 1) % 3, last = (row + 2) % 3;
      return in[0].at(next) * in[1].at(last) - in[1].at(next) * in[0].at(last);
    });
  });
  addRow(table, GLSLstd450FaceForward, "n=vvv", [](Operands in) -> MaybeMatrix {
    return in[0] * in[0].number(dot(in[2], in[1]).toDouble() < 0 ? 1 : -1);
  });
  addRow(table, GLSLstd450Reflect, "n=vv", [](Operands in) -> MaybeMatrix {
    return in[0] - in[1] * (in[0].number(2) * dot(in[1], in[0]));
  });
  addRow(table, GLSLstd450Refract, "n=vvs", refract);
}

void addMatrixOpcodes(OpcodeTable &table) {
  addProducts(table);
  addGeometry(table);
}

} // namespace lanefuzz::spvm
