// Reads what the tools print under `-print-after-all`.

#include "lowering/PassOutputs.h"

#include "ir/LlvmText.h"
#include "lowering/LlvmTools.h"
#include "lowering/Tool.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace lanefuzz {

static constexpr unsigned maxLogMebibytes = 256;

/// What the tool of a step writes to standard error.
static std::string logOf(Toolchain &toolchain, const Recipe &recipe,
                         CompileStep step, StringRef input) {
  // The old pass manager, which llc uses, prints even what has not changed.
  Strings options = {step.generatesCode() ? "-print-after-all"
                                          : "-print-changed=quiet",
                     "-print-module-scope"};
  append_range(step.arguments, options);
  append_range(step.processOptions, options);
  if (std::optional<std::string> folder = toolchain.toolFolder()) {
    Command command = toolchain.commandFor({step.tool.str(), step.arguments});
    Strings words = {*folder + "/" + command.program};
    append_range(words, command.arguments);
    return runTool(words, input, {.logMebibytes = maxLogMebibytes})
        .exitInfo.output;
  }

  Child child([&](const Channel &) {
    limitCpuTime(ToolLimits().seconds);
    limitGrowth(uint64_t(ToolLimits().memoryMebibytes) << 20,
                uint64_t(maxLogMebibytes) << 20);
    LlvmTools tools([](const Strings &) {});
    std::vector<const char *> argv = {"LLVM"};
    for (const std::string &option : step.processOptions)
      argv.push_back(option.c_str());
    cl::ParseCommandLineOptions(int(argv.size()), argv.data());
    LLVMContext context;
    std::unique_ptr<Module> module = parseOwnLlvm(input, context);
    if (step.generatesCode())
      tools.generate(*module, recipe, step, /*verify=*/false);
    else
      tools.optimize(*module, recipe, step);
  });
  return child.wait().output;
}

/// The banner has "SimplifyCFGPass on f" in `opt`, and "Structurize control
/// flow (structurizecfg)" in `llc`.
static std::string passIn(StringRef banner, const CompileStep &step) {
  if (step.generatesCode())
    return (banner.ends_with(")") ? banner.rsplit('(').second.drop_back()
                                  : banner)
        .str();
  PassInstrumentationCallbacks names;
  PassBuilder builder(nullptr, {}, std::nullopt, &names);
  StringRef type = banner.split(" on ").first;
  StringRef name = names.getPassNameForClassName(type);
  return (name.empty() ? type : name).str();
}

static void addOutputs(StringRef log, const CompileStep &step,
                       std::vector<PassOutput> &outputs) {
  SmallVector<StringRef> dumps;
  log.split(dumps, "*** IR Dump ");
  // A pass on regions prints no module, so its work shows in the next one.
  std::string unprinted;
  for (StringRef dump : dumps) {
    auto [banner, text] = dump.split('\n');
    // The next banner may start with a comment sign.
    text = text.rtrim("#; \n");
    if (!banner.consume_front("After ") || text.starts_with("# Machine code"))
      continue;
    std::string pass = passIn(banner.split(" ***").first, step);
    if (!text.contains("\ndefine ")) {
      unprinted = step.generatesCode() ? pass : "";
      continue;
    }
    if (outputs.empty() || outputs.back().text != text)
      outputs.push_back(
          {step.tool.str(), unprinted.empty() ? pass : unprinted, text.str()});
    unprinted.clear();
  }
}

Expected<std::vector<PassOutput>> outputsOfPasses(Toolchain &toolchain,
                                                  CompileRequest request) {
  request.to = kinds::assembly;
  Recipe recipe = toolchain.recipeFor(request.pipeline, request.input);
  Expected<Route> route = routeOf(request, recipe);
  if (!route)
    return route.takeError();
  std::vector<PassOutput> outputs;
  for (const CompileStep *step : *route) {
    if (!step->hasOptionalPasses)
      continue;
    request.to = step->reads;
    Expected<Compilation> before = toolchain.compile(request);
    if (!before)
      return before.takeError();
    if (before->failure)
      break;
    // What a tool hands on can differ from what its last pass printed.
    if (step->reads != request.from)
      outputs.push_back(
          {step->generatesCode() ? "opt" : "mlir-opt", "", before->output});
    addOutputs(logOf(toolchain, recipe, *step, before->output), *step, outputs);
  }
  return outputs;
}

} // namespace lanefuzz
