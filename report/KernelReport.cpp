// Writes what is wrong, the case, the commands and the change of the wrong
// pass.

#include "report/KernelReport.h"

#include "launch/LaunchCheck.h"
#include "report/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/PrintPasses.h"

using namespace llvm;

namespace lanefuzz {

/// The fence is longer than any run of backticks in the text.
static std::string codeBlock(StringRef language, StringRef text) {
  std::string fence = "```";
  while (text.contains(fence))
    fence += '`';
  return formatv("{0}{1}\n{2}\n{0}\n\n", fence, language, text.rtrim());
}

/// From the case's file to the assembly, as one pipeline for a shell.
static std::string commandsOf(const CompileRequest &request,
                              Toolchain &toolchain, StringRef file) {
  Recipe recipe = toolchain.recipeFor(request.pipeline, request.input);
  Strings commands;
  for (const CompileStep *step :
       recipe.route(request.from, request.to).value_or(Route())) {
    Command command = toolchain.commandFor({step->tool.str(), step->arguments});
    command.arguments.insert(command.arguments.begin(), command.program);
    commands.push_back(join(map_range(command.arguments, shellWord), " ") +
                       (commands.empty() ? " < " + file.str() : ""));
  }
  return join(commands, " |\n  ");
}

static std::string explanationOf(const KernelFailure &failure,
                                 const KernelBlame &blame) {
  std::string text;
  raw_string_ostream stream(text);
  stream << failure.outcome.reason << "\n";
  printEvidence(stream, failure.outcome.evidence);
  if (blame.wrongPass) {
    stream << formatv("The IR is right before {0}, and {1}\n", blame.blame.name,
                      blame.wrongPass->outcome.reason);
    printEvidence(
        stream,
        {ArrayRef(blame.wrongPass->outcome.evidence.differences).take_front(1),
         std::min<size_t>(blame.wrongPass->outcome.evidence.differenceCount,
                          1)});
  }
  return json::fixUTF8(text);
}

Error addKernelReport(Finding &finding, const KernelFailure &failure,
                      const KernelBlame &blame, Toolchain &toolchain) {
  const KernelCase &program = failure.program;
  std::string input, caseFile = ("case" + program.fileEnding()).str();
  CompileRequest request =
      requestFor(program, toolchain, kinds::assembly, input);
  Expected<Compilation> compiled = toolchain.compile(request);
  if (!compiled)
    return compiled.takeError();
  std::string explanation = explanationOf(failure, blame);

  std::string text =
      formatv("# {0} in {1} on {2}\n\n", verdictName(finding.verdict),
              blame.blame.name, program.target().name);
  text += paragraph(formatv("The toolchain is {0}. The kernel runs with {1} "
                            "threads in a grid of {2}. "
                            "What it computed comes from lanefuzz's emulator, "
                            "and not from a GPU.",
                            toolchain.describe(), formatSize(program.threads),
                            formatSize(program.grid))
                        .str());
  text += "\n" + codeBlock("", explanation) + "## The case\n\n";
  text += codeBlock(program.mlir.empty() ? "llvm" : "mlir", input);
  text += "## To reproduce\n\nThis compiles it, and the second command judges "
          "it again:\n\n";
  // Another version may not read all that the linked one prints.
  std::string inputFile = program.mlir.empty() ? "input.ll" : caseFile;
  if (program.mlir.empty()) {
    finding.files[inputFile] = input;
    text += codeBlock(
        "sh", commandsOf(request, toolchain, inputFile) + "\nlanefuzz check " +
                  caseFile +
                  (toolchain.toolFolder() ? " --toolchain PREFIX" : ""));
  } else {
    text += codeBlock("sh", "lanefuzz lower " + caseFile + "\nlanefuzz check " +
                                caseFile);
  }

  if (const std::optional<WrongPass> &wrong = blame.wrongPass) {
    finding.files["before.ll"] = wrong->before;
    finding.files["after.ll"] = wrong->after;
    text += formatv("## What {0} changes\n\n", blame.blame.name);
    text += codeBlock("diff", doSystemDiff(wrong->before, wrong->after, "-%l\n",
                                           "+%l\n", " %l\n"));
  }
  if (!compiled->failure) {
    Recipe recipe = toolchain.recipeFor(request.pipeline);
    StringRef name = recipe.route(request.from, request.to)->back()->file;
    finding.files[name.str()] = compiled->output;
    text += formatv("The assembly is in `{0}`.\n", name);
  }
  finding.files["report.md"] = json::fixUTF8(text);
  finding.evidence["explanation"] = explanation;
  finding.exported = true;
  return Error::success();
}

} // namespace lanefuzz
