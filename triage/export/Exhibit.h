// A reduced failure, and what each tool makes of it on the way.

#ifndef LANEFUZZ_TRIAGE_EXPORT_EXHIBIT_H
#define LANEFUZZ_TRIAGE_EXPORT_EXHIBIT_H

#include "lowering/Kernel.h"
#include "triage/Blame.h"

#include <list>

namespace lanefuzz {

class Exhibit {
public:
  Exhibit(const Failure &failure, const std::optional<Blame> &blame,
          Toolchain &toolchain);

  const Pipeline &pipeline() const { return program.config.pipeline; }
  const Target &target() const { return *pipeline().target; }
  const std::string &kernel() const { return module.kernels.front(); }

  /// Each tool reads the text that the one before it printed, as it does when
  /// a user runs it on a saved file. Nothing is compiled twice.
  llvm::Expected<llvm::StringRef> output(Stage stage, const Pipeline &pipeline);
  llvm::Expected<llvm::StringRef> output(Stage stage) {
    return output(stage, pipeline());
  }

  /// The stage whose file the tool of `stage` reads.
  Stage inputOf(Stage stage) const;
  /// What the blamed tool prints. There must be a blame.
  Stage blamedStage() const;
  /// The stage of the tool that fails, or else the assembly.
  Stage lastStage() const;

  /// The name of the file that holds a stage.
  std::string fileOf(Stage stage) const;

  /// The value of the case that is the wrong output, just as it stands. Null if
  /// there is no one such value.
  mlir::Value wrongValue() const;

  /// One sentence on what goes wrong, and one on the blame.
  std::string summary() const;

  Case program;
  const Outcome &outcome;
  const std::optional<Blame> &blame;
  Toolchain &toolchain;

private:
  struct Output {
    Stage stage;
    Pipeline pipeline;
    std::string text, problem;
  };

  llvm::Expected<std::string> compile(Stage stage, const Pipeline &pipeline);
  Stage stageOf(llvm::StringRef tool) const;

  KernelModule module;
  std::list<Output> outputs;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_EXPORT_EXHIBIT_H
