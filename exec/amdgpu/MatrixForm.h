// What a matrix instruction multiplies: D = A * B + C, for each of its blocks.

#ifndef LANEFUZZ_EXEC_AMDGPU_MATRIXFORM_H
#define LANEFUZZ_EXEC_AMDGPU_MATRIXFORM_H

#include <cstdint>

namespace lanefuzz::gcn {

struct Operation;
struct Statement;
class Wave;

struct MatrixForm {
  /// A sparse MFMA stores two of every four elements of A, and adds to D.
  enum class Kind : uint8_t { None, Mfma, SparseMfma, Wmma };

  /// The first five are in the order in which `cbsz` and `blgp` choose them.
  enum class Element : uint8_t {
    Fp8,
    Bf8,
    Fp6,
    Bf6,
    Fp4,
    /// One of those five.
    Chosen,
    F16,
    Bf16,
    /// An f32 of which 10 bits of the mantissa count.
    Xf32,
    F32,
    F64,
    I4,
    I8,
    I32,
  };

  Kind kind = Kind::None;
  /// A has `size` rows and `depth` columns. C and D are square.
  uint8_t size = 0, depth = 0, blocks = 1;
  Element a{}, b{}, c{}, d{};
};

/// The modifiers of a matrix instruction, which fit in `Operation::immediate`.
/// Each list has a bit for A, for B and for C.
struct MatrixModifiers {
  uint8_t cbsz, abid, blgp;
  uint8_t negLo, negHi, opSel, opSelHi;
  bool clamp;
};

/// Removes from the statement the modifiers that are modelled for this form,
/// and returns the value for `Operation::immediate`.
int64_t takeMatrixModifiers(const MatrixForm &form, Statement &statement);

MatrixModifiers modifiersOf(const Operation &operation);

/// The formats of A and B, with `Chosen` resolved.
MatrixForm formOf(const Operation &operation);

/// Executes a matrix instruction. It ignores EXEC.
void multiplyMatrices(Wave &wave, const Operation &operation);

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_MATRIXFORM_H
