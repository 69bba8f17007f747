// The script is for any POSIX shell, and writes only to a temporary folder.

#include "report/ReproScript.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static constexpr StringLiteral scriptTemplate = R"sh(#!/bin/sh
@SUMMARY@#
# Usage: repro.sh [BIN]
#
# Compiles the kernel beside this script with stock tools, and prints the
# resulting code. LLVM's tools come from the folder BIN, or else from $LLVM_BIN,
# the toolchain that the bug was found with, or the PATH. The exit status is 1
# if a tool fails, and 2 if one is missing.
set -eu
unset CDPATH
here=$(cd -- "$(dirname -- "$0")" && pwd)
found_with=@FOUND_WITH@
bin=${1:-${LLVM_BIN:-}}
if [ -z "$bin" ] && [ -d "$found_with" ]; then bin=$found_with; fi
if [ -n "$bin" ]; then bin=$(cd -- "$bin" && pwd)/ || exit 2; fi
mlir_bin=$bin
@BORROWED_MLIR@
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
cd "$work"
cp "$here/@INPUT@" . || exit 2

has() { command -v "$1" >/dev/null; }
run() {
  printf '+ %s\n' "$*" >&2
  case $1 in
    sed | spirv-* | ptxas) tool=$1 ;;
    mlir-*) tool=$mlir_bin$1 ;;
    *) tool=$bin$1 ;;
  esac
  shift
  has "$tool" || { printf 'repro.sh: %s is missing\n' "$tool" >&2; exit 2; }
  "$tool" "$@" || { printf '%s fails with status %s\n' "$tool" $? >&2; exit 1; }
}

@STEPS@)sh";

static constexpr StringLiteral withoutMlirTemplate =
    R"sh(if has "${bin}mlir-opt"; then
@STEPS@else
  echo 'There is no mlir-opt, so this starts from the saved LLVM IR.' >&2
  cp "$here/kernel.ll" . || exit 2
fi
)sh";

static constexpr StringLiteral comparisonTemplate =
    R"sh(if cmp -s @FILE@ "$here/@FILE@"; then
  echo 'This is the same as the saved @FILE@, which shows the bug.'
else
  echo 'This differs from the saved @FILE@, which shows the bug.'
fi
)sh";

std::string toolFolderOf(const Toolchain &toolchain) {
  return toolchain.toolFolder().value_or(LANEFUZZ_LLVM_TOOLS);
}

/// Without its directives.
static std::string printCode(const CompileStep &step) {
  return (step.language == Language::Amdgpu
              ? R"(sed -e '/^[[:space:]][[:space:]]*\.amdgpu_metadata/,$d' -e '/^;/d' -e '/^[[:space:]][[:space:]]*\./d' )"
              : "cat ") +
         step.file.str() + "\necho\n";
}

/// Prints the code, and then the faulty instruction.
static std::string showCode(StepOutputs &outputs, const FaultLocation *fault) {
  std::string file = outputs.fileOf(kinds::assembly);
  std::string text = printCode(*outputs.steps().back());
  if (fault && fault->kind == kinds::assembly &&
      !fault->lines.front().mnemonic.empty())
    text += formatv("grep -H -n -F -e {0} {1} || true\n",
                    shellWord(fault->lines.front().mnemonic), file);
  if (expectedToOptional(outputs.output(kinds::assembly)))
    text += fillIn(comparisonTemplate, {{"FILE", file}});
  return text;
}

static std::string fillScript(std::string summary, StringRef input,
                              std::string steps, bool borrowsMlir,
                              const Outcome &outcome,
                              const Toolchain &toolchain) {
  if (outcome.compileFailure)
    steps += "echo 'All tools succeeded, so the failure did not reproduce.'\n";
  if (outcome.isCompilerHang())
    summary += " This script should hang, as the compiler did.";
  std::string borrowedMlir;
  if (borrowsMlir)
    borrowedMlir = "[ -x \"${bin}mlir-opt\" ] || mlir_bin=" +
                   shellWord(LANEFUZZ_LLVM_TOOLS) + "/\n";
  return fillIn(scriptTemplate,
                {{"SUMMARY", paragraph(summary, "# ")},
                 {"FOUND_WITH", shellWord(toolFolderOf(toolchain))},
                 {"BORROWED_MLIR", borrowedMlir},
                 {"INPUT", input.str()},
                 {"STEPS", steps}});
}

std::string writeScript(StepOutputs &outputs, const FaultLocation *fault) {
  // Many builds of LLVM have no MLIR, and a fault of `opt` or `llc` needs none.
  bool canSkipMlir = outputs.target().backend().usesLlvm &&
                     (!outputs.blame || !outputs.blamedStep().readsMlir()) &&
                     expectedToOptional(outputs.output(kinds::translated));
  std::string early, late;
  for (const ShellCommand &command : commandsOf(outputs, outputs.pipeline())) {
    if (canSkipMlir && command.stepsDone <= outputs.stepsTo(kinds::translated))
      early += "  run " + command.onFiles() + "\n";
    else
      late += "run " + command.onFiles() + "\n";
    if (command.stepsDone == outputs.steps().size())
      late += showCode(outputs, fault);
  }
  if (canSkipMlir)
    early = fillIn(withoutMlirTemplate, {{"STEPS", early}});
  return fillScript(outputs.summary(), outputs.fileOf(kinds::kernels),
                    early + late,
                    outputs.toolchain.borrowsMlir() && !canSkipMlir,
                    outputs.outcome, outputs.toolchain);
}

std::string writeScript(StringRef summary, ArrayRef<ShellCommand> commands,
                        const CompileStep *code, const Outcome &outcome,
                        const Toolchain &toolchain) {
  std::string steps;
  for (const ShellCommand &command : commands)
    steps += "run " + command.onFiles() + "\n";
  if (code)
    steps += printCode(*code) +
             fillIn(comparisonTemplate, {{"FILE", code->file.str()}});
  const ShellCommand &first = commands.front();
  return fillScript(summary.str(), first.input, steps,
                    toolchain.borrowsMlir() &&
                        first.command.program == "mlir-opt",
                    outcome, toolchain);
}

} // namespace lanefuzz
