// Puts the parts of a finding together as an issue for LLVM's tracker.

#include "report/Report.h"

#include "report/HostProgram.h"
#include "report/Markdown.h"
#include "report/ShellCommands.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

static std::string titleOf(const StepOutputs &outputs, const Finding &finding) {
  const char *const faults[] = {"Wrong code",
                                "Crash",
                                "Invalid output",
                                outputs.outcome.compileFailure ? "Compiler hang"
                                                               : "Kernel hangs",
                                "Device and emulator differ",
                                "Possibly wrong code"};
  bool inMlir = outputs.blame && outputs.blamedStep().readsMlir();
  std::string title =
      formatv("# {0}[{1}] {2} on {3}", inMlir ? "[mlir]" : "",
              outputs.target().backend().name,
              faults[int(std::min(finding.verdict, Verdict::SpecGap))],
              outputs.target().name);
  if (outputs.blame)
    title += " in " + codeSpan(outputs.blame->name);
  if (!finding.rows.empty() && finding.rows.size() <= 3)
    title += " with " + join(map_range(finding.rows, codeSpan), ", ");
  return title + "\n\n";
}

/// The code ends before an AMDGPU kernel's descriptor and metadata.
static std::string foldedFile(const Finding &finding, const std::string &name,
                              StringRef what, StringRef language) {
  auto file = finding.files.find(name);
  if (file == finding.files.end())
    return "";
  return formatv(
      "<details><summary>{0}: {1}</summary>\n\n{2}</details>\n\n", name, what,
      codeBlock(StringRef(file->second).split("\t.section\t.rodata").first,
                language));
}

/// One line for each command, with comments that say which of them fails.
static std::string listCommands(StepOutputs &outputs,
                                ArrayRef<ShellCommand> commands) {
  Strings lines;
  for (const ShellCommand &command : commands)
    lines.push_back(command.onFiles());
  auto noteFromEnd = [&](size_t place, StringRef note) {
    lines[lines.size() - place].insert(0, ("# " + note + "\n").str());
  };
  if (!outputs.outcome.compileFailure) {
    lines.push_back("# No command fails. The failure shows when the code in " +
                    outputs.fileOf(kinds::assembly) + " runs.");
  } else if (commands.size() < 2 || !commands.back().output.empty()) {
    noteFromEnd(1, "This command fails:");
  } else if (std::optional<bool> reaches = outputs.reachesAssembly();
             !reaches) {
    noteFromEnd(2, "At least one of these two commands fails:");
  } else if (*reaches) {
    noteFromEnd(2, "This command succeeds, and writes the code:");
    noteFromEnd(1, "This command also checks the code, and fails:");
  } else {
    lines.pop_back();
    noteFromEnd(1, "This command fails:");
  }
  return join(lines, "\n");
}

/// The commands from the blamed tool on, and the file that they start from.
static std::string howToReproduce(StepOutputs &outputs,
                                  const Finding &finding) {
  IrKind start =
      outputs.blame ? outputs.startOf(outputs.blamedStep()) : kinds::kernels;
  if (!finding.files.contains(outputs.fileOf(start)))
    start = kinds::kernels;
  std::vector<ShellCommand> commands = commandsOf(outputs, outputs.pipeline());
  std::erase_if(commands, [&](const ShellCommand &command) {
    return command.stepsDone <= outputs.stepsTo(start);
  });
  return formatv(
      "## To reproduce\n\nSave this as `{0}`:\n\n{1}Then run:\n\n{2}",
      outputs.fileOf(start),
      codeBlock(finding.files.at(outputs.fileOf(start)),
                start == kinds::kernels ? "mlir" : "llvm"),
      codeBlock(listCommands(outputs, commands), "sh"));
}

static std::string describeConfiguration(const Config &config) {
  const Pipeline &pipeline = config.pipeline;
  const Backend &backend = pipeline.target->backend();
  std::string text =
      formatv("The case is compiled for {0} (waves of {1} lanes)",
              pipeline.target->name, pipeline.target->waveSize);
  if (backend.usesLlvm)
    text += formatv(" at `-O{0}`", pipeline.opt);
  if (backend.hasGlobalISel)
    text += pipeline.selector == Selector::Dag ? " with SelectionDAG"
                                               : " with GlobalISel";
  text += formatv(", for one workgroup of {0} thread{1}.", config.threads,
                  config.threads == 1 ? "" : "s");
  if (!config.knownSize)
    text += " The compiler is not told the size of the workgroup.";
  if (!pipeline.passes.empty())
    text += " Before the conversion to the target's dialect, `mlir-opt` runs " +
            join(map_range(pipeline.passes, codeSpan), ", ") + ".";
  if (pipeline.nativeReductions)
    text += " `gpu.subgroup_reduce` is lowered to DPP or `redux` rather than "
            "to shuffles.";
  for (auto [tool, arguments] : {std::pair("mlir-opt", &pipeline.mlirArgs),
                                 std::pair("opt", &pipeline.optArgs),
                                 std::pair("llc", &pipeline.llcArgs)})
    if (!arguments->empty())
      text += formatv(" `{0}` also gets {1}.", tool,
                      join(map_range(*arguments, codeSpan), " "));
  return text;
}

static std::string describeKnownBug(const Finding &finding) {
  if (!finding.bug)
    return "";
  const auto &[name, title, link] = *finding.bug;
  std::string text = (finding.known ? "This is the known bug "
                                    : "This resembles the known bug ") +
                     codeSpan(name) + (title ? ", " + codeSpan(*title) : "");
  static const Regex plainLink("^https?://[-A-Za-z0-9._~/#?&=%:+]+$");
  if (link)
    text += plainLink.match(*link) ? " (<" + *link + ">)"
                                   : " (" + codeSpan(*link) + ")";
  if (!finding.known)
    text += ". It is taken to be new: " + codeSpan(finding.difference);
  return text + ".\n\n";
}

std::string describeVersions(const Finding &finding) {
  std::string text = describeKnownBug(finding);
  if (!finding.toolchains.empty())
    text += "The verdict on each toolchain that was tried:\n\n";
  for (const auto &[toolchain, verdict] : finding.toolchains)
    text += formatv("- {0}: {1}\n", codeSpan(toolchain), codeSpan(verdict));
  if (!finding.toolchains.empty())
    text += "\n";
  return text;
}

std::string writeReport(StepOutputs &outputs, const Finding &finding) {
  std::string text = titleOf(outputs, finding);
  text +=
      codeBlock(finding.evidence.getString("explanation").value_or(""), "text");

  std::string version = outputs.toolchain.version();
  if (std::optional<std::string> revision = outputs.toolchain.revision())
    version += " " + *revision;
  text += formatv("The fuzzer lanefuzz found this in LLVM {0}. {1}\n\n",
                  codeSpan(version), describeConfiguration(finding.config));
  text += describeVersions(finding);

  if (std::optional<StringRef> command =
          finding.evidence.getString("minimal_command"))
    text += "## The smallest LLVM IR\n\nSave this as `minimal.ll`:\n\n" +
            codeBlock(finding.files.at("minimal.ll"), "llvm") +
            codeBlock(*command, "sh");
  if (auto diff = finding.files.find("pass.diff"); diff != finding.files.end())
    text +=
        formatv("## What {0} changes\n\nThe output of {2} for the whole kernel "
                "below, without and with that pass. `-opt-bisect-limit` leaves "
                "out the later passes.\n\n{1}",
                codeSpan(outputs.blame->name), codeBlock(diff->second, "diff"),
                codeSpan(outputs.blame->tool));
  text += "## The reduced case, which each thread runs\n\n" +
          codeBlock(finding.caseText(), "mlir");
  text += howToReproduce(outputs, finding);
  text += foldedFile(finding, "compiler.log", "what the tool wrote", "text");
  text += foldedFile(finding, outputs.fileOf(kinds::assembly),
                     "the emitted code", "text");

  text += "## Files to attach\n\n- `repro.sh`, with `kernel.mlir`, runs the "
          "whole pipeline with stock tools.\n";
  if (const json::Object *test = finding.evidence.getObject("lit_test"))
    text += formatv("- `{0}` is a lit test {1}.\n", *test->getString("file"),
                    *test->getBoolean("states_fault")
                        ? "that fails until this is fixed"
                        : "without checks, since lanefuzz could not derive "
                          "CHECK lines for the fault");
  if (std::optional<std::string> host = hostProgramName(outputs);
      host && finding.files.contains(*host))
    text += formatv("- `{0}` runs the code on a GPU: `{1} && ./repro`.{2}\n",
                    *host, hostBuildCommand(outputs),
                    finding.verdict == Verdict::Hang ? " It can hang the GPU."
                                                     : "");
  return json::fixUTF8(text);
}

} // namespace lanefuzz
