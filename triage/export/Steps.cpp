// The arguments are those that a toolchain's tools get. `sed` does what
// lowering/ModuleText does between them.

#include "triage/export/Steps.h"

#include "lowering/CommandLines.h"
#include "lowering/ModuleText.h"
#include "triage/export/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

static std::string withArguments(const ToolStep &step) {
  std::string text = step.tool;
  for (const std::string &argument : step.arguments)
    text += " " + shellWord(argument);
  return text;
}

std::string ToolStep::asFilter() const {
  // These two do not read standard input unasked.
  return withArguments(*this) + (tool == "ptxas"       ? " /dev/stdin"
                                 : tool == "spirv-val" ? " -"
                                                       : "");
}

std::string ToolStep::asCommand() const {
  std::string text = withArguments(*this) + " " + input;
  if (output.empty())
    return text;
  return text + (tool == "sed" ? " > " : " -o ") + output;
}

/// Cuts the kernels' module out of the output of `mlir-opt`.
static Strings sedArguments(Exhibit &exhibit, const Pipeline &pipeline,
                            const Recipe &recipe) {
  if (recipe.backend != spirvBackend)
    return {"-n", "/^  gpu.module /,/^  }$/p"};
  Strings arguments = {"-n"};
  StringRef converted =
      expectedToOptional(exhibit.output(Stage::Converted, pipeline))
          .value_or("");
  std::string complete =
      completeRequirements(innerModule(converted, "spirv.module"));
  constexpr StringLiteral triple = "#spirv.vce<[^>]*>";
  SmallVector<StringRef> groups;
  if (recipe.statesRequirements && Regex(triple).match(complete, &groups))
    append_values(
        arguments, "-e",
        ("/^  spirv.module /s/" + triple + "/" + groups[0] + "/").str());
  append_values(arguments, "-e", "/^  spirv.module /,/^  }$/p");
  return arguments;
}

/// The linked toolchain does these checks within what it calls `llc`.
static ToolStep checkOf(const Exhibit &exhibit, const Recipe &recipe) {
  StringRef reason = exhibit.outcome.compileFailure->reason;
  ToolStep check = {"llc", llcArguments(recipe),
                    exhibit.fileOf(Stage::Assembly), "", Stage::Binary};
  if (recipe.backend == spirvBackend)
    return {"spirv-val",
            {"--target-env", "vulkan1.2"},
            exhibit.fileOf(Stage::Translated),
            "",
            Stage::Binary};
  if (reason.starts_with("ptxas")) {
    check.tool = "ptxas";
    check.arguments = {"-O0", "--gpu-name", recipe.cpu};
  } else if (reason.contains("does not assemble") ||
             exhibit.outcome.compileFailure->tool == "llvm-mc") {
    check.tool = "llvm-mc";
    check.arguments = assemblerArguments(recipe);
  } else {
    check.input = exhibit.fileOf(Stage::Optimized);
    check.arguments.push_back("-verify-machineinstrs");
    if (recipe.backend == amdgpuBackend)
      check.arguments.push_back("-filetype=obj");
  }
  append_values(check.arguments, "-o", "/dev/null");
  return check;
}

std::vector<ToolStep> stepsOf(Exhibit &exhibit, const Pipeline &pipeline) {
  Recipe recipe = recipeFor(pipeline, cantFail(exhibit.output(Stage::Kernels)));
  std::vector<ToolStep> steps;
  auto add = [&](StringRef tool, Strings arguments, Stage stage) {
    if (stage > exhibit.lastStage())
      return;
    steps.push_back(
        {tool.str(), std::move(arguments),
         steps.empty() ? exhibit.fileOf(Stage::Kernels) : steps.back().output,
         tool == "sed" ? "module.mlir" : exhibit.fileOf(stage), stage});
  };
  add("mlir-opt", mlirOptArguments(recipe), Stage::Converted);
  add("sed", sedArguments(exhibit, pipeline, recipe), Stage::Translated);
  add("mlir-translate", translateArguments(recipe), Stage::Translated);
  if (recipe.backend == spirvBackend) {
    add("spirv-dis", {"--no-header", "--no-indent"}, Stage::Assembly);
  } else {
    Strings printing = optArguments(recipe);
    printing.push_back("-S");
    add("opt", printing, Stage::Optimized);
    add("llc", llcArguments(recipe), Stage::Assembly);
  }
  if (exhibit.outcome.compileFailure && exhibit.lastStage() == Stage::Assembly)
    steps.push_back(checkOf(exhibit, recipe));
  return steps;
}

} // namespace lanefuzz
