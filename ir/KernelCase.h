// A case that is a whole kernel, with its launch. Its outputs are its buffers.
// A plain function of LLVM IR becomes one once it is wrapped.

#ifndef LANEFUZZ_IR_KERNELCASE_H
#define LANEFUZZ_IR_KERNELCASE_H

#include "ir/Config.h"
#include "launch/Launch.h"

#include "llvm/IR/Function.h"

namespace lanefuzz {

/// The version of the comments that hold a kernel's configuration. It covers
/// the inputs that a seed gives.
inline constexpr int64_t kernelCaseFormat = 1;
inline constexpr size_t seededBufferBytes = 64 << 10;

struct KernelPipeline {
  Pipeline pipeline;
  /// If not, `llc` gets the IR as it is.
  bool runsOpt = true;

  bool operator==(const KernelPipeline &) const = default;
};

/// What a file or the flags say of a launch.
struct PartialLaunch {
  std::optional<Dim3> grid, threads;
  std::optional<uint32_t> sharedBytes;
  /// Without them the inputs come from the seed.
  std::optional<std::vector<Argument>> arguments;
};

/// What a file or the flags say of a kernel's configuration.
struct PartialKernelConfig {
  PartialConfig config;
  std::optional<bool> runsOpt;
  PartialLaunch launch;

  PartialKernelConfig orElse(const PartialKernelConfig &other) const;
  /// The pipelines that take each choice that is left open, the simplest first.
  std::vector<KernelPipeline> expand(const Target &target) const;
};

struct KernelCase {
  const Target &target() const { return *how.pipeline.target; }
  Config config() const {
    return {how.pipeline, unsigned(threads.count()), seed};
  }
  /// Such as "gfx942 O2 dag 64 threads without opt".
  std::string describe() const;

  unsigned countInputSets() const;
  /// `function` is the kernel in `llvmIr`. A saved case reproduces only while a
  /// seed gives the same inputs, so they are part of the case format.
  Launch makeLaunch(const llvm::Function &function, unsigned set) const;

  /// A file that loads as this case. An `expectation` is saved with it.
  std::string
  print(const std::optional<llvm::json::Value> &expectation = {}) const;
  llvm::StringRef fileEnding() const { return mlir.empty() ? ".ll" : ".mlir"; }

  /// The user's function, and the kernel that is launched.
  std::string name, kernel;
  /// A module for the target, with the kernel and all that it reaches. It is
  /// what the reference reads.
  std::string llvmIr;
  /// For a `gpu.func`, the module that is compiled in place of `llvmIr`.
  std::string mlir;

  KernelPipeline how;
  Dim3 grid, threads;
  uint32_t sharedBytes = 0;
  uint64_t seed = 0;
  std::optional<std::vector<Argument>> arguments;
};

/// The parameters as a launch gives them.
KernelSignature signatureOf(const llvm::Function &kernel);

/// What the comments of a file say.
struct KernelHeader {
  PartialKernelConfig config;
  std::optional<llvm::json::Value> expectation;
};

/// An error starts with the number of the line.
llvm::Expected<KernelHeader> readKernelHeader(llvm::StringRef text);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_KERNELCASE_H
