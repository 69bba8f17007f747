// Loads a file of any kind: MLIR, LLVM IR, HIP or CUDA.

#ifndef LANEFUZZ_LOWERING_CASEFILE_H
#define LANEFUZZ_LOWERING_CASEFILE_H

#include "ir/KernelCase.h"
#include "ir/Load.h"
#include "lowering/Toolchain.h"

namespace lanefuzz {

struct LoadFlags {
  PartialKernelConfig config;
  Strings clangArguments;
  /// Chooses one of the functions by its name. Without it all are loaded.
  std::function<llvm::Expected<size_t>(llvm::ArrayRef<std::string>)> choose;
  /// The targets only select among those that the file names, and its
  /// configuration wins over the flags.
  bool prefersFile = false;
};

/// One function of a file, for one target.
struct LoadedKernel {
  /// In its simplest pipeline.
  KernelCase program;
  /// All that the file and the flags leave open.
  std::vector<KernelPipeline> pipelines;
  /// If not empty, why it cannot be judged. Only its name and target are set.
  std::string unsupported;
  std::optional<llvm::json::Value> expectation;
  /// Whether it wraps a plain function, whose result goes to its last buffer.
  bool hasResultBuffer = false;
};

struct CaseFile {
  /// The plain functions of MLIR.
  std::vector<LoadedCase> functions;
  std::vector<LoadedKernel> kernels;
};

/// Whether it ends in .ll, .bc, .hip or .cu, in any letter case.
bool isLlvmFileName(llvm::StringRef path);

/// The path "-" is standard input, and a finding's folder stands for its case.
/// An error names the file. The toolchain's clang compiles source. Without a
/// toolchain the kernels are left out.
llvm::Expected<CaseFile> loadCaseFile(llvm::StringRef path,
                                      const LoadFlags &flags,
                                      const Toolchain *toolchain,
                                      mlir::MLIRContext &context);

/// What a toolchain is to compile, up to `to`. `input` holds the request's
/// text.
CompileRequest requestFor(const KernelCase &program, const Toolchain &toolchain,
                          IrKind to, std::string &input);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_CASEFILE_H
