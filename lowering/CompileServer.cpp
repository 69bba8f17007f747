// Both ends of the conversation with a compile server. The server says what it
// is about to do, so that its parent knows where it crashed.

#include "lowering/CompileServer.h"

#include "ir/Case.h"
#include "lowering/CrashReport.h"
#include "lowering/FailureLog.h"
#include "lowering/LlvmTools.h"
#include "lowering/MlirTools.h"
#include "lowering/Ptxas.h"
#include "lowering/SpirvTools.h"
#include "lowering/Tool.h"
#include "support/Error.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// The first byte of a message from the server.
enum Tag : char {
  /// It starts to read the user's options.
  Options,
  /// It starts to read and verify MLIR.
  Parsing,
  /// It starts a step. The name of the tool that answers for it follows.
  NextStep,
  /// It starts an MLIR pass, whose name follows.
  NextPass,
  /// The step is done, in the CPU seconds that follow.
  Seconds,
  /// The names of a tool's optional passes follow, a line each.
  OptionalPasses,
  Output,
  /// It has crashed, and its stack follows.
  Stack,
};

/// What the steps have made so far. IR stays in memory from one to the next.
struct CurrentIr {
  std::string bytes;
  mlir::OwningOpRef<mlir::ModuleOp> kernels;
  std::unique_ptr<Module> module;
};

class RequestHandler {
public:
  explicit RequestHandler(const Channel &parent)
      : parent(parent), llvm([this](const Strings &names) {
          say(OptionalPasses, join(names, "\n"));
        }) {}

  void run(const Strings &options, unsigned cpuLimit, void (*afterRequest)());

private:
  void say(Tag tag, const Twine &text = "") const {
    parent.send((Twine(char(tag)) + text).str());
  }
  /// It takes longer to start than a small kernel in LLVM IR to compile.
  MlirTools &mlir() {
    if (!mlirTools)
      mlirTools.emplace([this](StringRef pass) { say(NextPass, pass); });
    return *mlirTools;
  }
  void timed(function_ref<void()> work);
  void parse(CurrentIr &current, const CompileStep &step, LLVMContext &context);
  void perform(const CompileStep &step, CurrentIr &current,
               const Recipe &recipe, bool verify, LLVMContext &context);
  std::string serve(const CompileRequest &request);

  const Channel &parent;
  std::optional<MlirTools> mlirTools;
  LlvmTools llvm;
  /// The time between two steps counts for the second.
  double secondsReported = 0;
};

} // namespace

/// The diagnostic is on standard error already.
static void exitUnless(bool succeeded) {
  if (!succeeded)
    std::_Exit(EXIT_FAILURE);
}

void RequestHandler::timed(function_ref<void()> work) {
  work();
  double now = cpuSeconds();
  say(Seconds, std::to_string(now - std::exchange(secondsReported, now)));
}

/// Reads the input of a request, if its first step works on IR.
void RequestHandler::parse(CurrentIr &current, const CompileStep &step,
                           LLVMContext &context) {
  if (step.readsMlir()) {
    say(Parsing);
    timed([&] { current.kernels = mlir().parse(current.bytes); });
    exitUnless(bool(current.kernels));
  } else if (step.hasOptionalPasses) {
    SMDiagnostic diagnostic;
    current.module = parseAssemblyString(current.bytes, diagnostic, context);
    if (!current.module)
      internalError("LLVM cannot read its own IR: " + diagnostic.getMessage());
  }
}

void RequestHandler::perform(const CompileStep &step, CurrentIr &current,
                             const Recipe &recipe, bool verify,
                             LLVMContext &context) {
  auto &[bytes, kernels, module] = current;
  switch (step.action) {
  case Action::RunMlirPasses: {
    mlir::PassManager *passes = mlir().passManager(recipe.passPipeline);
    passes->enableVerifier(verify);
    exitUnless(succeeded(passes->run(*kernels)));
    exitUnless(verify || succeeded(mlir::verify(*kernels)));
    break;
  }
  case Action::TranslateToLlvm:
    module = mlir().translate(*kernels, context);
    exitUnless(bool(module));
    LlvmTools::verify(*module);
    kernels = nullptr;
    break;
  case Action::Optimize:
    llvm.optimize(*module, recipe, step);
    break;
  case Action::EmitAssembly:
  case Action::EmitObject:
    bytes = llvm.generate(*module, recipe, step, verify);
    break;
  case Action::Assemble:
    bytes = llvm.assemble(bytes, recipe);
    break;
  case Action::CheckPtx:
    if (std::optional<std::string> complaint =
            verify ? ptxasComplaint(bytes, recipe.cpu) : std::nullopt) {
      errs() << "invalid output: ptxas: " << *complaint << "\n";
      std::_Exit(EXIT_FAILURE);
    }
    break;
  case Action::SerializeSpirv:
    bytes = serializeSpirv(*kernels, recipe.statesRequirements);
    break;
  case Action::ValidateSpirv:
    validateSpirv(bytes);
    break;
  case Action::DisassembleSpirv:
    bytes = disassembleSpirv(bytes);
    break;
  case Action::AssembleSpirv:
    bytes = assembleSpirv(bytes);
    break;
  }
}

std::string RequestHandler::serve(const CompileRequest &request) {
  Recipe recipe = makeRecipe(request.pipeline, request.input);
  Route route = *recipe.route(request.from, request.to);
  if (route.front()->action == Action::RunMlirPasses) {
    say(Options);
    exitUnless(mlir().passManager(recipe.passPipeline));
  }

  LLVMContext context;
  CurrentIr current = {request.input.str()};
  parse(current, *route.front(), context);
  for (const CompileStep *step : route) {
    say(NextStep, step->responsibleTool());
    timed([&] {
      Route detour = request.verify ? recipe.verifyingRoute(*step) : Route();
      if (!detour.empty()) {
        CurrentIr copy = {.module = CloneModule(*current.module)};
        for (const CompileStep *each : detour)
          perform(*each, copy, recipe, /*verify=*/true, context);
      }
      perform(*step, current, recipe, request.verify && detour.empty(),
              context);
    });
  }

  Language language = route.back()->language;
  if (language == Language::Mlir)
    return printUnverified(*current.kernels, request.forOtherVersion) + "\n";
  if (language != Language::LlvmIr)
    return std::move(current.bytes);
  if (request.forOtherVersion)
    LlvmTools::dropDerivedParts(*current.module);
  return to_string(*current.module);
}

void RequestHandler::run(const Strings &options, unsigned cpuLimit,
                         void (*afterRequest)()) {
  sendStackOnCrash(parent, Stack);
  ToolLimits limits;
  limitGrowth(uint64_t(limits.memoryMebibytes) << 20,
              uint64_t(limits.outputMebibytes) << 20);

  say(Options);
  std::vector<const char *> argv = {"LLVM"};
  for (const std::string &option : options)
    argv.push_back(option.c_str());
  exitUnless(
      cl::ParseCommandLineOptions(int(argv.size()), argv.data(), "", &errs()));

  while (std::optional<std::string> header = parent.receive()) {
    SmallVector<StringRef> fields;
    StringRef(*header).split(fields, '\n', /*MaxSplit=*/4);
    auto config = cantFail(json::parse<Config>(fields[4]));
    std::string input = parent.receive().value_or("");
    limitCpuTime(cpuLimit);
    std::string output = serve({input,
                                config.pipeline,
                                {fields[0]},
                                {fields[1]},
                                fields[2] == "true",
                                fields[3] == "true"});
    if (afterRequest)
      afterRequest();
    say(Output, output);
  }
}

CompileServer::CompileServer(const Strings &options, unsigned cpuLimit,
                             void (*afterRequest)())
    : child([&](const Channel &parent) {
        RequestHandler(parent).run(options, cpuLimit, afterRequest);
      }) {}

Expected<Compilation> CompileServer::compile(const CompileRequest &request) {
  child.channel().send(formatv("{0}\n{1}\n{2}\n{3}\n{4}", request.from.name,
                               request.to.name, request.verify,
                               request.forOtherVersion,
                               toJSON(Config{request.pipeline, /*threads=*/1}))
                           .str());
  child.channel().send(request.input);

  Compilation result;
  // No tool has started while the server reads its options.
  std::string tool, pass, stack;
  bool isParsing = false;
  auto account = [&]() -> double & {
    return result.cpuSeconds[isParsing ? "mlir-parse" : tool];
  };
  while (std::optional<std::string> message = child.channel().receive()) {
    std::string text = message->substr(1);
    switch (Tag(message->front())) {
    case Options:
      tool.clear();
      break;
    case Parsing:
      isParsing = true;
      tool = "mlir-opt";
      pass = "verifier";
      break;
    case NextStep:
      isParsing = false;
      tool = text;
      pass.clear();
      break;
    case NextPass:
      pass = text;
      break;
    case Seconds:
      account() += std::stod(text);
      secondsReported += std::stod(text);
      break;
    case OptionalPasses:
      result.passes.clear();
      for (StringRef name : split(text, '\n'))
        if (!name.empty())
          result.passes.push_back(name.str());
      break;
    case Output:
      result.output = std::move(text);
      return result;
    case Stack:
      stack = describeStack(text);
      break;
    }
  }

  ExitInfo exitInfo = child.wait();
  exitInfo.output += stack;
  StringRef log = StringRef(exitInfo.output).trim();
  if (exitInfo.wasKilled())
    tool = tool.empty() ? "mlir-opt" : tool;
  if (exitInfo.exitStatus == ExitInternalError)
    internalError(log);
  if (tool.empty())
    return makeError("the compiler rejects its options: {0}", log);
  if (isParsing && !exitInfo.signal)
    internalError("the kernel around a case is not valid: " + log);
  account() += exitInfo.cpuSeconds - secondsReported;
  result.failure = classifyFailure(tool, pass, exitInfo);
  return result;
}

} // namespace lanefuzz
