// Both ends of the conversation with a compile server. The server says what it
// is about to do, so that its parent knows where it died.

#include "lowering/CompileServer.h"

#include "ir/Case.h"
#include "lowering/CrashReport.h"
#include "lowering/Failure.h"
#include "lowering/LlvmTools.h"
#include "lowering/MlirTools.h"
#include "lowering/SpirvTools.h"
#include "support/Error.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// The first byte of a message from the server.
enum Tag : char {
  /// It starts to read the user's options.
  Options,
  /// It starts on a stage, whose number follows.
  NextStage,
  /// It starts an MLIR pass, whose name follows.
  NextPass,
  /// The stage is done, in the CPU seconds that follow.
  Seconds,
  /// The names of a tool's optional passes follow, a line each.
  OptionalPasses,
  Output,
  /// It has crashed, and its stack follows.
  Stack,
};

class Service {
public:
  explicit Service(const Channel &parent)
      : parent(parent), mlir([this](StringRef pass) { say(NextPass, pass); }),
        llvm([this](const Strings &names) {
          say(OptionalPasses, join(names, "\n"));
        }) {}

  void run(const Strings &options, unsigned cpuLimit, void (*afterRequest)());

private:
  void say(Tag tag, const Twine &text = "") const {
    parent.send((Twine(char(tag)) + text).str());
  }
  void step(Stage stage, function_ref<void()> work);
  mlir::OwningOpRef<mlir::ModuleOp> convert(const CompileRequest &request,
                                            const Recipe &recipe);
  std::string serveSpirv(const CompileRequest &request, const Recipe &recipe);
  std::string serveLlvm(const CompileRequest &request, const Recipe &recipe);
  std::string serve(const CompileRequest &request);

  const Channel &parent;
  MlirTools mlir;
  LlvmTools llvm;
  /// The time between two stages counts for the second.
  double secondsReported = 0;
};

} // namespace

/// The diagnostic is on standard error already.
static void exitUnless(bool succeeded) {
  if (!succeeded)
    std::_Exit(EXIT_FAILURE);
}

void Service::step(Stage stage, function_ref<void()> work) {
  say(NextStage, Twine(int(stage)));
  work();
  double now = cpuSeconds();
  say(Seconds, std::to_string(now - std::exchange(secondsReported, now)));
}

mlir::OwningOpRef<mlir::ModuleOp>
Service::convert(const CompileRequest &request, const Recipe &recipe) {
  say(Options);
  mlir::PassManager *passes = mlir.passManager(recipe.passPipeline);
  exitUnless(passes);
  mlir::OwningOpRef<mlir::ModuleOp> kernels;
  step(Stage::Kernels, [&] { kernels = mlir.parse(request.input); });
  exitUnless(bool(kernels));
  step(Stage::Converted, [&] {
    passes->enableVerifier(request.verify);
    exitUnless(succeeded(passes->run(*kernels)));
    exitUnless(request.verify || succeeded(mlir::verify(*kernels)));
    if (recipe.backend == spirvBackend && recipe.statesRequirements)
      stateSpirvRequirements(*kernels);
  });
  return kernels;
}

std::string Service::serveSpirv(const CompileRequest &request,
                                const Recipe &recipe) {
  std::string binary;
  if (request.from == Stage::Assembly) {
    step(Stage::Binary, [&] { binary = assembleSpirv(request.input); });
  } else if (request.from == Stage::Translated) {
    binary = request.input;
  } else {
    mlir::OwningOpRef<mlir::ModuleOp> kernels = convert(request, recipe);
    step(Stage::Translated, [&] { binary = serializeSpirv(*kernels); });
  }
  step(Stage::Binary, [&] {
    if (request.to == Stage::Assembly)
      binary = disassembleSpirv(binary);
    else
      validateSpirv(binary);
  });
  return binary;
}

std::string Service::serveLlvm(const CompileRequest &request,
                               const Recipe &recipe) {
  Stage from = request.from, to = request.to;
  std::string output;
  if (from == Stage::Assembly) {
    step(to, [&] { output = llvm.assemble(request.input, recipe); });
    return output;
  }

  LLVMContext context;
  std::unique_ptr<Module> module;
  if (from == Stage::Kernels) {
    mlir::OwningOpRef<mlir::ModuleOp> kernels = convert(request, recipe);
    step(Stage::Translated, [&] {
      module = mlir.translate(*kernels, context);
      exitUnless(bool(module));
      LlvmTools::verify(*module);
    });
  } else {
    SMDiagnostic diagnostic;
    module = parseAssemblyString(request.input, diagnostic, context);
    if (!module)
      internalError("LLVM cannot read its own IR: " + diagnostic.getMessage());
  }

  if (from < Stage::Optimized && to >= Stage::Optimized)
    step(Stage::Optimized, [&] { llvm.optimize(*module, recipe); });
  if (to > Stage::Optimized)
    step(to, [&] { output = llvm.emit(*module, recipe, to, request.verify); });
  else
    raw_string_ostream(output) << *module;
  return output;
}

std::string Service::serve(const CompileRequest &request) {
  Recipe recipe = recipeFor(request.pipeline, request.input);
  if (request.to == Stage::Converted)
    return printUnverified(*convert(request, recipe)) + "\n";
  return recipe.backend == spirvBackend ? serveSpirv(request, recipe)
                                        : serveLlvm(request, recipe);
}

void Service::run(const Strings &options, unsigned cpuLimit,
                  void (*afterRequest)()) {
  sendStackOnCrash(parent, Stack);

  say(Options);
  std::vector<const char *> argv = {"LLVM"};
  for (const std::string &option : options)
    argv.push_back(option.c_str());
  exitUnless(
      cl::ParseCommandLineOptions(int(argv.size()), argv.data(), "", &errs()));

  while (std::optional<std::string> header = parent.receive()) {
    StringRef text = *header;
    auto config = cantFail(json::parse<Config>(text.drop_front(3)));
    std::string input = parent.receive().value_or("");
    limitCpuTime(cpuLimit);
    std::string output = serve({input, config.pipeline, Stage(text[0]),
                                Stage(text[1]), bool(text[2])});
    if (afterRequest)
      afterRequest();
    say(Output, output);
  }
}

CompileServer::CompileServer(const Strings &options, unsigned cpuLimit,
                             void (*afterRequest)())
    : child([&](const Channel &parent) {
        Service(parent).run(options, cpuLimit, afterRequest);
      }) {}

Expected<Compilation> CompileServer::compile(const CompileRequest &request) {
  child.channel().send(formatv("{0}{1}{2}{3}", char(request.from),
                               char(request.to), char(request.verify),
                               toJSON(Config{request.pipeline, /*threads=*/1}))
                           .str());
  child.channel().send(request.input);

  Compilation result;
  std::optional<Stage> stage;
  std::string pass, stack;
  // Reading the kernels is the first thing that mlir-opt does.
  auto tool = [&] {
    return toolOf(std::max(*stage, Stage::Converted),
                  request.pipeline.target->backend());
  };
  auto account = [&]() -> double & {
    return result
        .cpuSeconds[stage == Stage::Kernels ? "mlir-parse" : tool().str()];
  };
  while (std::optional<std::string> message = child.channel().receive()) {
    std::string text = message->substr(1);
    switch (Tag(message->front())) {
    case Options:
      stage.reset();
      break;
    case NextStage:
      stage = Stage(std::stoi(text));
      pass = stage == Stage::Kernels ? "verifier" : "";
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

  Death death = child.wait();
  death.output += stack;
  StringRef log = StringRef(death.output).trim();
  if (death.wasKilled())
    return makeError("the compiler's process was killed ({0}); is the machine "
                     "out of memory?",
                     death.describe());
  if (death.exitStatus == ExitInternalError)
    internalError(log);
  if (!stage)
    return makeError("the compiler rejects its options: {0}", log);
  if (stage == Stage::Kernels && !death.signal)
    internalError("the kernel around a case is not valid: " + log);
  account() += death.cpuSeconds - secondsReported;
  result.failure = classifyFailure(tool(), pass, death);
  return result;
}

} // namespace lanefuzz
