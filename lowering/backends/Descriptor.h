// All the code that is particular to a backend: its wrapper, steps, validators
// and emulator. Other code asks the descriptor, and does not test the backend.

#ifndef LANEFUZZ_LOWERING_BACKENDS_DESCRIPTOR_H
#define LANEFUZZ_LOWERING_BACKENDS_DESCRIPTOR_H

#include "launch/Launch.h"
#include "lowering/Recipe.h"
#include "lowering/backends/CodeDigests.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace lanefuzz {

class BackendDescriptor {
public:
  virtual ~BackendDescriptor() = default;

  /// The MLIR pass that converts the `gpu` dialect.
  llvm::StringRef conversionPass;
  /// The operation in the converted module that holds the kernels.
  llvm::StringRef kernelModuleOp = "gpu.module";
  /// The folders of LLVM's tests for it, under llvm/test/CodeGen and under
  /// mlir/test/Conversion.
  llvm::StringRef codegenTests, conversionTests;

  // The kernel around a case.

  /// The memory space of a kernel's buffers.
  virtual mlir::Attribute bufferSpace(mlir::MLIRContext *context) const;
  virtual void annotateKernel(mlir::gpu::GPUFuncOp, unsigned threads) const {}
  virtual void annotateModule(mlir::ModuleOp, const Target &) const {}
  /// Its own ballot, in the shape of `gpu.ballot`.
  virtual mlir::Value buildBallot(mlir::OpBuilder &builder,
                                  mlir::Value predicate,
                                  mlir::Type type) const = 0;

  // The steps. Where versions differ, a list has the newest spelling first, and
  // ends with that of the linked toolchain.

  virtual Strings triples(const Target &) const { return {""}; }
  virtual Strings conversionOptions(const Target &) const { return {""}; }
  /// The passes after the optional ones.
  virtual Strings conversions(llvm::StringRef options) const;
  /// For the pass that expands `gpu.subgroup_reduce`. Nothing if the conversion
  /// lowers it.
  virtual std::optional<std::string> reductionOptions(const Pipeline &) const {
    return std::nullopt;
  }
  /// Adds the steps that follow `mlir-opt`.
  virtual void addSteps(Recipe &recipe, const Pipeline &pipeline) const = 0;

  /// Operations that a compiler may refuse, but not crash on. Each takes `%x`,
  /// an i32, or `%p`, an i1, and ends in its result's type.
  virtual Strings formsToRefuse() const { return {}; }

  // Running a binary.

  virtual llvm::Expected<std::unique_ptr<Executor>>
  createEmulator(const Target &target, llvm::StringRef binary) const = 0;
  /// How many of the target's opcodes the emulator knows, and how many it has.
  virtual std::pair<size_t, size_t>
  countOpcodes(const Target &target) const = 0;
  /// What makes a binary unreadable for any consumer, such as a missing end.
  /// It does not ask the emulator, which may only lack a feature.
  virtual std::optional<std::string> findDamage(llvm::StringRef) const {
    return std::nullopt;
  }
  /// For a binary that the emulator reads. A kernel's digest does not depend on
  /// the other kernels.
  virtual CodeDigests digestKernels(llvm::StringRef binary) const = 0;
  /// Makes it fit for a driver to load.
  virtual llvm::Expected<std::string>
  linkForDevice(llvm::StringRef binary) const {
    return binary.str();
  }
};

const BackendDescriptor &amdgpuDescriptor();
const BackendDescriptor &nvptxDescriptor();
const BackendDescriptor &spirvDescriptor();

const BackendDescriptor &descriptorOf(const Target &target);

inline llvm::Expected<std::unique_ptr<Executor>>
createEmulator(const Target &target, llvm::StringRef binary) {
  return descriptorOf(target).createEmulator(target, binary);
}

/// The widths of a ballot that no backend need take.
inline constexpr std::array oddBallotWidths = {8, 16, 48, 128};

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_BACKENDS_DESCRIPTOR_H
