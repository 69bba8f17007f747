// Writes what is wrong, the case, the commands and the change of the wrong
// pass.

#include "report/KernelReport.h"

#include "launch/LaunchCheck.h"
#include "report/FullOutputTest.h"
#include "report/LitTest.h"
#include "report/Markdown.h"
#include "report/Report.h"
#include "report/ReproScript.h"
#include "report/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/PrintPasses.h"

using namespace llvm;

namespace lanefuzz {

static Strings linesOf(ArrayRef<ShellCommand> commands) {
  Strings lines;
  for (const ShellCommand &command : commands)
    lines.push_back(json::fixUTF8(command.onFiles()));
  return lines;
}

static std::string explanationOf(const KernelFailure &failure,
                                 const KernelBlame &blame) {
  std::string text;
  raw_string_ostream stream(text);
  stream << failure.outcome.reason << "\n";
  printEvidence(stream, failure.outcome.evidence);
  if (blame.wrongPass) {
    stream << formatv("The IR is correct until {0} runs. After it, {1}\n",
                      blame.blame.name, blame.wrongPass->outcome.reason);
    printEvidence(
        stream,
        {ArrayRef(blame.wrongPass->outcome.evidence.differences).take_front(1),
         std::min<size_t>(blame.wrongPass->outcome.evidence.differenceCount,
                          1)});
  }
  return json::fixUTF8(text);
}

/// Returns a paragraph about it.
static std::string addTest(Finding &finding, const MinimalIr &ir,
                           const Blame &blame, Toolchain &toolchain,
                           ArrayRef<std::unique_ptr<Toolchain>> others) {
  Expected<std::string> test = writeFullOutputTest(
      ir, blame,
      formatv("A {0} in {1}.", verdictName(finding.verdict), blame.name).str(),
      toolchain, others);
  if (!test) {
    std::string reason = toString(test.takeError());
    finding.evidence["not_exported"] = json::Object{{"lit test", reason}};
    return paragraph("There is no lit test, since " + reason + ".") + "\n";
  }
  finding.files["test.ll"] = *test;
  finding.files["lit.cfg.py"] = litConfig("test.ll", toolchain);
  finding.evidence["lit_test"] =
      json::Object{{"file", "test.ll"}, {"states_fault", true}};
  return "`test.ll` is a lit test that fails until this is fixed.\n\n";
}

Error addKernelReport(Finding &finding, const KernelFailure &failure,
                      const KernelBlame &blame, Toolchain &toolchain,
                      ArrayRef<std::unique_ptr<Toolchain>> others) {
  const KernelCase &program = failure.program;
  std::optional<MinimalIr> ir;
  if (program.mlir.empty() && !failure.outcome.isCompilerHang())
    if (Error error = minimalIrOf(failure, toolchain).moveInto(ir))
      return error;
  std::string input, caseFile = ("case" + program.fileEnding()).str();
  CompileRequest request =
      requestFor(program, toolchain, kinds::assembly, input);
  Expected<Compilation> compiled = toolchain.compile(request);
  if (!compiled)
    return compiled.takeError();
  std::string explanation = explanationOf(failure, blame);

  std::string text =
      formatv("# {0} in {1} on {2}\n\n", verdictName(finding.verdict),
              codeSpan(blame.blame.name), program.target().name);
  text +=
      paragraph(formatv("The toolchain is {0}. The kernel runs with {1} "
                        "threads in a grid of {2}. "
                        "What it computed comes from lanefuzz's emulator, "
                        "and not from a GPU.",
                        "LLVM " + codeSpan(toolchain.version()),
                        formatSize(program.threads), formatSize(program.grid))
                    .str());
  text += "\n" + codeBlock(explanation, "text") + describeVersions(finding) +
          (ir ? "## The case\n\nThis is `minimal.ll`. The values above are "
                "those of the kernel in `case.ll`, from which it was taken.\n\n"
              : "## The case\n\n");
  text +=
      codeBlock(ir ? ir->text : input, program.mlir.empty() ? "llvm" : "mlir");
  const std::optional<CompileFailure> &fault = failure.outcome.compileFailure;
  // Another version may not read all that the linked one prints.
  std::string inputFile = program.mlir.empty() ? "input.ll" : "kernel.mlir";
  finding.files[inputFile] = input;
  if (ir)
    finding.files["minimal.ll"] = ir->text;
  text +=
      "## To reproduce\n\nThe last command judges the case again, and those "
      "before it compile it:\n\n";
  Strings lines = linesOf(
      commandsOf(request, ir ? "minimal.ll" : inputFile, toolchain, fault));
  lines.push_back("lanefuzz check " + caseFile +
                  (toolchain.toolFolder() ? " --toolchain PREFIX" : ""));
  text += codeBlock(join(lines, "\n"), "sh");
  if (ir)
    text += addTest(finding, *ir, blame.blame, toolchain, others);

  if (const std::optional<WrongPass> &wrong = blame.wrongPass) {
    finding.files["before.ll"] = wrong->before;
    finding.files["after.ll"] = wrong->after;
    text += formatv("## What {0} changes\n\n", codeSpan(blame.blame.name));
    text += codeBlock(
        doSystemDiff(wrong->before, wrong->after, "-%l\n", "+%l\n", " %l\n"),
        "diff");
  }
  Recipe recipe = toolchain.recipeFor(request.pipeline);
  const CompileStep *code = nullptr;
  if (!compiled->failure) {
    code = recipe.route(request.from, request.to)->back();
    finding.files[code->file.str()] = compiled->output;
    text += formatv("The assembly is in `{0}`.\n", code->file);
  }
  std::vector<ShellCommand> commands =
      commandsOf(request, inputFile, toolchain, fault);
  finding.evidence["commands"] = linesOf(commands);
  finding.files["repro.sh"] =
      writeScript(formatv("A {0} in {1} on {2}.", verdictName(finding.verdict),
                          blame.blame.name, program.target().name)
                      .str(),
                  commands, code, failure.outcome, toolchain);
  finding.files["report.md"] = json::fixUTF8(text);
  finding.evidence["explanation"] = explanation;
  finding.exported = true;
  return Error::success();
}

} // namespace lanefuzz
