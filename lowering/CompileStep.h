// One step of a pipeline: a tool, its arguments, and the kinds of IR that it
// reads and writes.

#ifndef LANEFUZZ_LOWERING_COMPILESTEP_H
#define LANEFUZZ_LOWERING_COMPILESTEP_H

#include "ir/Config.h"

namespace lanefuzz {

/// What a step reads or writes, by its name for `lower --emit`. Kinds have no
/// order: the steps of a recipe say what leads to what.
struct IrKind {
  std::string_view name;

  bool operator==(const IrKind &) const = default;
};

namespace kinds {
/// The cases in their kernels, before any pass.
inline constexpr IrKind kernels = {"mlir"};
/// MLIR, in the dialects of a backend.
inline constexpr IrKind converted = {"converted"};
/// LLVM IR, before and after `opt`.
inline constexpr IrKind translated = {"llvm"}, optimized = {"optimized"};
/// A SPIR-V binary that has not been validated.
inline constexpr IrKind serialized = {"serialized"};
inline constexpr IrKind assembly = {"asm"};
/// What an emulator runs. For NVIDIA it is PTX.
inline constexpr IrKind binary = {"binary"};
} // namespace kinds

enum class Language { Mlir, LlvmIr, Amdgpu, Ptx, Spirv, Binary };

/// What a step does. The linked toolchain has a function for each.
enum class Action {
  RunMlirPasses,
  TranslateToLlvm,
  Optimize,
  EmitAssembly,
  EmitObject,
  Assemble,
  CheckPtx,
  SerializeSpirv,
  ValidateSpirv,
  DisassembleSpirv,
  AssembleSpirv,
};

struct CompileStep {
  Action action;
  /// The stock program that does it.
  llvm::StringRef tool;
  /// They name no input and no output.
  Strings arguments;
  IrKind reads, writes;
  /// Of its output, and the file of a finding that holds that.
  Language language;
  llvm::StringRef file;

  /// The user's arguments for this tool.
  Strings Pipeline::*userArguments = nullptr;
  /// Those of them that hold for a whole process.
  Strings processOptions;
  /// Whether `-opt-bisect-limit` can leave out its passes, and its value. The
  /// linked toolchain obeys it without starting a new process.
  bool hasOptionalPasses = false;
  std::optional<int> passLimit;

  /// The tool that answers for its failures, if not `tool`. An assembler
  /// rejects only what `llc` has printed.
  llvm::StringRef chargedTo;
  /// Whether the tool belongs to no build of LLVM.
  bool isVendorTool = false;
  /// Whether it only checks its input, and passes that on.
  bool isCheck = false;
  /// Under `verify` the same input also goes this way to `writes`, and the
  /// result is dropped. Its bytes can rightly differ.
  std::optional<IrKind> verifiedVia;

  llvm::StringRef responsibleTool() const {
    return chargedTo.empty() ? tool : chargedTo;
  }
  bool readsMlir() const { return tool.starts_with("mlir-"); }
  bool generatesCode() const { return tool == "llc"; }
};

inline constexpr const char *machineVerifierOption = "-verify-machineinstrs";

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_COMPILESTEP_H
