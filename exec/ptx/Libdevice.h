// The functions of NVIDIA's libdevice that MLIR calls in place of an operation,
// and that do what one instruction does.

#ifndef LANEFUZZ_EXEC_PTX_LIBDEVICE_H
#define LANEFUZZ_EXEC_PTX_LIBDEVICE_H

#include "llvm/ADT/StringRef.h"

namespace lanefuzz::ptx {

struct LibraryFunction {
  llvm::StringRef name;
  /// Of the instruction, which takes the function's arguments in their order.
  llvm::StringRef mnemonic;
};

inline constexpr LibraryFunction libraryFunctions[] = {
    {"__nv_abs", "abs.s32"},     {"__nv_llabs", "abs.s64"},
    {"__nv_fabsf", "abs.f32"},   {"__nv_fabs", "abs.f64"},
    {"__nv_fminf", "min.f32"},   {"__nv_fmin", "min.f64"},
    {"__nv_fmaxf", "max.f32"},   {"__nv_fmax", "max.f64"},
    {"__nv_fmaf", "fma.rn.f32"}, {"__nv_fma", "fma.rn.f64"},
};

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_EXEC_PTX_LIBDEVICE_H
