// A reduced failure, and the output of each compile step for it.

#ifndef LANEFUZZ_REPORT_STEPOUTPUTS_H
#define LANEFUZZ_REPORT_STEPOUTPUTS_H

#include "report/Listing.h"
#include "triage/Blame.h"

#include <list>

namespace lanefuzz {

class StepOutputs {
public:
  StepOutputs(const Failure &failure, const std::optional<Blame> &blame,
              Toolchain &toolchain);

  const Pipeline &pipeline() const { return program.config.pipeline; }
  const Target &target() const { return *pipeline().target; }
  const std::string &kernel() const { return module.kernels.front(); }

  /// Each tool reads the text that the one before it printed, as it does when
  /// a user runs it on a saved file. Nothing is compiled twice.
  llvm::Expected<llvm::StringRef> output(IrKind kind, const Pipeline &pipeline);
  llvm::Expected<llvm::StringRef> output(IrKind kind) {
    return output(kind, pipeline());
  }
  /// The instructions of the assembly, if there is any.
  std::optional<Listing> assembly();

  /// Whether the steps to the assembly succeed, so that a failure of the
  /// compiler shows only in a check of its code. Nothing if that is not known.
  std::optional<bool> reachesAssembly();

  /// The steps from the kernels to the assembly.
  const Route &steps() const { return toAssembly; }
  /// How many of them it takes to make `kind`.
  size_t stepsTo(IrKind kind) const {
    return recipe.route(kinds::kernels, kind)->size();
  }
  const CompileStep &stepFor(IrKind kind) const {
    return *recipe.route(kinds::kernels, kind)->back();
  }
  /// That of the blamed tool. There must be a blame.
  const CompileStep &blamedStep() const;
  /// That of the tool that fails, or else the last.
  const CompileStep &lastStep() const;

  /// The saved file from which a step can be run: LLVM IR, or else the kernels.
  IrKind startOf(const CompileStep &step) const;
  /// The name of the file that holds a kind.
  std::string fileOf(IrKind kind) const;

  /// The value of the case that is the wrong output, just as it stands. Null if
  /// there is no one such value.
  mlir::Value wrongValue() const;

  /// What goes wrong, and what is blamed for it.
  std::string summary() const;

  Case program;
  const Outcome &outcome;
  const std::optional<Blame> &blame;
  Toolchain &toolchain;

private:
  struct Output {
    IrKind kind;
    Pipeline pipeline;
    std::string text, problem;
  };

  llvm::Expected<std::string> compile(IrKind kind, const Pipeline &pipeline);
  const CompileStep &stepOfTool(llvm::StringRef tool) const;

  KernelModule module;
  Recipe recipe;
  Route toAssembly;
  std::list<Output> known;
};

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_STEPOUTPUTS_H
