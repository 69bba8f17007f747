// The properties of a backend, as plain data. The code that compiles and runs
// for it is in its descriptor, in lowering/backends/.

#ifndef LANEFUZZ_LAUNCH_BACKEND_H
#define LANEFUZZ_LAUNCH_BACKEND_H

#include <string_view>

namespace lanefuzz {

/// What decides which lanes take part in a cross-lane operation.
enum class Convergence {
  /// LLVM's rules for convergent operations, which leave the exits of a loop
  /// open.
  Implicit,
  /// The operation names them in a mask.
  MemberMasks,
  /// Maximal reconvergence, which not every device offers.
  Maximal,
};

enum class DriverApi { Hip, Cuda, Vulkan };

struct Backend {
  std::string_view name;
  /// It goes into signatures, and so never changes.
  unsigned number;
  Convergence convergence;
  DriverApi driverApi;
  /// The width of MLIR's `index`.
  unsigned indexBits = 64;

  /// Whether LLVM generates the code, so that there are optimization levels.
  bool usesLlvm = true;
  bool hasGlobalISel = false;
  /// Whether a uniform value can live in one register for the whole wave.
  bool hasScalarRegisters = false;
  /// Whether the binary is machine code. Otherwise the driver compiles it.
  bool emitsMachineCode = false;
  /// A shader has structured control flow, states its workgroup size, and has
  /// only the types of SPIR-V.
  bool isShader = false;

  bool operator==(const Backend &other) const { return this == &other; }
};

extern const Backend amdgpuBackend, nvptxBackend, spirvBackend;

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_BACKEND_H
