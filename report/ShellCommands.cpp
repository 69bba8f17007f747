// The arguments are those that a toolchain's tools get. With stock tools alone,
// `sed` has to do what lowering/ForeignModule does between them.

#include "report/ShellCommands.h"

#include "lowering/GenericFormModule.h"
#include "lowering/backends/Descriptor.h"
#include "report/Text.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static std::string quoted(const Command &command) {
  std::string text = command.program;
  for (const std::string &argument : command.arguments)
    text += " " + shellWord(argument);
  return text;
}

std::string ShellCommand::asFilter() const {
  // These two read standard input only if it is named.
  return quoted(command) + (command.program == "ptxas"       ? " /dev/stdin"
                            : command.program == "spirv-val" ? " -"
                                                             : "");
}

std::string ShellCommand::onFiles() const {
  std::string text = quoted(command) + " " + input;
  if (output.empty())
    return text;
  return text + (command.program == "sed" ? " > " : " -o ") + output;
}

/// The `#spirv.vce` that lanefuzz substitutes for a SPIR-V module's own.
static std::optional<std::string> statedRequirements(StepOutputs &outputs,
                                                     const Pipeline &pipeline) {
  CompileRequest request = {cantFail(outputs.output(kinds::kernels)), pipeline,
                            kinds::kernels, kinds::converted};
  request.forOtherVersion = true;
  auto converted = expectedToOptional(outputs.toolchain.compile(request));
  auto module = expectedToOptional(
      GenericFormModule::parse(converted ? converted->output : "",
                               descriptorOf(outputs.target()).kernelModuleOp));
  return module ? module->completeSpirvRequirements() : std::nullopt;
}

/// Cuts the kernels' module out of the output of `mlir-opt`.
static Command selectKernels(const Target &target,
                             const std::optional<std::string> &requirements) {
  std::string start = formatv("/^  {0} /", descriptorOf(target).kernelModuleOp);
  Strings arguments = {"-n"};
  if (requirements)
    append_values(arguments, "-e",
                  start + "s/#spirv.vce<[^>]*>/" + *requirements + "/", "-e");
  arguments.push_back(start + ",/^  }$/p");
  return {"sed", arguments};
}

/// The step on the way to a binary that has found the fault in the code.
static const CompileStep &failingCheck(const CompileFailure &failure,
                                       const Recipe &recipe) {
  const CompileStep &last =
      *recipe.route(kinds::kernels, kinds::binary)->back();
  const CompileStep &reader =
      *recipe.route(kinds::assembly, kinds::binary)->back();
  StringRef reason = failure.reason;
  if (failure.tool == reader.tool || reason.starts_with(reader.tool) ||
      reason.contains("does not assemble"))
    return reader;
  // What is left is the machine verifier.
  return last.generatesCode()
             ? last
             : *recipe.route(kinds::kernels, kinds::assembly)->back();
}

std::vector<ShellCommand>
commandsOf(const CompileRequest &request, std::string file,
           Toolchain &toolchain, const std::optional<CompileFailure> &failure,
           const std::optional<std::string> &requirements) {
  Recipe recipe = toolchain.recipeFor(request.pipeline, request.input);
  Route route = *recipe.route(request.from, request.to);
  std::map<std::string_view, std::string> files = {{request.from.name, file}};

  std::vector<ShellCommand> commands;
  for (auto [index, step] : enumerate(route)) {
    auto add = [&](Command command, StringRef output) {
      commands.push_back({toolchain.commandFor(std::move(command)), file,
                          output.str(), index + 1});
      file = output;
    };
    if (step->reads == kinds::converted)
      add(selectKernels(*request.pipeline.target, requirements), "module.mlir");
    Command command = {step->tool.str(), step->arguments};
    if (step->action == Action::Optimize)
      command.arguments.push_back("-S");
    add(std::move(command), step->file);
    files[step->writes.name] = file;
  }

  if (!failure || route.back()->writes != kinds::assembly)
    return commands;
  const CompileStep &check = failingCheck(*failure, recipe);
  Command command = {check.tool.str(), check.arguments};
  if (check.generatesCode())
    command.arguments.push_back(machineVerifierOption);
  command = toolchain.commandFor(std::move(command));
  if (check.action != Action::ValidateSpirv)
    append_values(command.arguments, "-o", "/dev/null");
  commands.push_back(
      {std::move(command), files.at(check.reads.name), "", route.size() + 1});
  return commands;
}

std::vector<ShellCommand> commandsOf(StepOutputs &outputs,
                                     const Pipeline &pipeline) {
  CompileRequest request = {cantFail(outputs.output(kinds::kernels)), pipeline,
                            kinds::kernels, outputs.lastStep().writes};
  Recipe recipe = outputs.toolchain.recipeFor(pipeline, request.input);
  bool serializes = any_of(*recipe.route(request.from, request.to),
                           [](const CompileStep *step) {
                             return step->action == Action::SerializeSpirv;
                           });
  return commandsOf(request, outputs.fileOf(kinds::kernels), outputs.toolchain,
                    outputs.outcome.compileFailure,
                    serializes && recipe.statesRequirements
                        ? statedRequirements(outputs, pipeline)
                        : std::nullopt);
}

} // namespace lanefuzz
