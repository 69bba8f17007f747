// Runs LLVM's optimizer and code generator.

#include "lowering/LlvmTools.h"

#include "exec/amdgpu/Assembler.h"
#include "support/Error.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/SubtargetFeature.h"

using namespace llvm;

namespace lanefuzz {

namespace {

/// What `-opt-bisect-limit` does, for one run of passes.
class PassLimit : public OptPassGate {
public:
  PassLimit(LLVMContext &context, std::optional<int> limit,
            function_ref<void(const Strings &)> onPasses)
      : context(context), previous(context.getOptPassGate()), limit(limit),
        onPasses(onPasses) {
    if (limit)
      context.setOptPassGate(*this);
  }
  ~PassLimit() override {
    context.setOptPassGate(previous);
    if (limit)
      onPasses(names);
  }

  bool isEnabled() const override { return true; }
  bool shouldRunPass(StringRef name, StringRef) const override {
    names.push_back(name.str());
    return *limit < 0 || std::ssize(names) <= *limit;
  }

private:
  LLVMContext &context;
  OptPassGate &previous;
  std::optional<int> limit;
  function_ref<void(const Strings &)> onPasses;
  mutable Strings names;
};

} // namespace

LlvmTools::LlvmTools(std::function<void(const Strings &)> onPasses)
    : onPasses(std::move(onPasses)) {
  static const codegen::RegisterCodeGenFlags flags;
  InitializeAllTargetInfos();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
}

LlvmTools::~LlvmTools() = default;

void LlvmTools::verify(const Module &module) {
  std::string complaint;
  raw_string_ostream stream(complaint);
  if (!verifyModule(module, &stream))
    return;
  errs() << "invalid output: " << complaint;
  for (const Function &function : module)
    if (!function.isDeclaration() && verifyFunction(function))
      errs() << "in function " << function.getName() << "\n";
  std::_Exit(EXIT_FAILURE);
}

void LlvmTools::dropDerivedParts(Module &module) {
  module.setDataLayout("");
  for (Function &function : module)
    if (function.isIntrinsic())
      function.setAttributes({});
}

TargetMachine &LlvmTools::machineFor(const Recipe &recipe) {
  Triple triple(recipe.triple);
  std::unique_ptr<TargetMachine> &machine =
      machines[formatv("{0} {1} {2} {3}", recipe.cpu, recipe.features,
                       recipe.opt, recipe.globalISel)];
  if (!machine) {
    SubtargetFeatures features(recipe.features);
    features.addFeaturesVector(codegen::getFeatureList());
    std::string error;
    const llvm::Target *target = TargetRegistry::lookupTarget(triple, error);
    if (!target)
      internalError(error);
    TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
    options.MCOptions.AsmVerbose = true;
    machine.reset(target->createTargetMachine(
        triple, recipe.cpu, features.getString(), options,
        codegen::getExplicitRelocModel(), codegen::getExplicitCodeModel(),
        *CodeGenOpt::getLevel(int(recipe.opt))));
    machine->setGlobalISel(recipe.globalISel);
  }
  return *machine;
}

TargetMachine &LlvmTools::prepare(Module &module, const Recipe &recipe) {
  TargetMachine &machine = machineFor(recipe);
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  codegen::setFunctionAttributes(recipe.cpu, machine.getTargetFeatureString(),
                                 module);
  return machine;
}

void LlvmTools::optimize(Module &module, const Recipe &recipe,
                         const CompileStep &step) {
  TargetMachine &machine = prepare(module, recipe);
  std::optional<PassLimit> limit(std::in_place, module.getContext(),
                                 step.passLimit, onPasses);
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassInstrumentationCallbacks callbacks;
  StandardInstrumentations instrumentations(module.getContext(),
                                            /*DebugLogging=*/false);
  // They serve options such as -opt-bisect-limit, and cost time.
  if (!step.processOptions.empty() || step.passLimit)
    instrumentations.registerCallbacks(callbacks, &modules);

  PassBuilder builder(&machine, PipelineTuningOptions(), std::nullopt,
                      &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  ModulePassManager passes;
  cantFail(builder.parsePassPipeline(
      passes, formatv("default<O{0}>", recipe.opt).str()));
  passes.run(module, modules);
  // This names the passes, even if their output is invalid.
  limit.reset();
  verify(module);
}

std::string LlvmTools::generate(Module &module, const Recipe &recipe,
                                const CompileStep &step, bool verify) {
  // The code generator takes this from its command line alone.
  static auto *option = static_cast<cl::opt<cl::boolOrDefault> *>(
      cl::getRegisteredOptions().lookup("verify-machineinstrs"));
  if (!option->getNumOccurrences())
    *option = verify ? cl::BOU_TRUE : cl::BOU_UNSET;

  TargetMachine &machine = prepare(module, recipe);
  SmallString<0> output;
  raw_svector_ostream stream(output);
  {
    PassLimit limit(module.getContext(), step.passLimit, onPasses);
    legacy::PassManager passes;
    passes.add(new TargetLibraryInfoWrapperPass(module.getTargetTriple()));
    if (machine.addPassesToEmitFile(passes, stream, nullptr,
                                    step.action == Action::EmitObject
                                        ? CodeGenFileType::ObjectFile
                                        : CodeGenFileType::AssemblyFile,
                                    /*DisableVerify=*/!verify))
      internalError("LLVM cannot emit code for " + recipe.cpu);
    passes.run(module);
  }
  return std::string(output);
}

std::string LlvmTools::assemble(StringRef text, const Recipe &recipe) {
  auto onError = [](const SMDiagnostic &diagnostic) {
    StringRef line = diagnostic.getLineContents().trim();
    errs() << "invalid output: " << line.split(' ').first
           << " does not assemble: " << diagnostic.getMessage() << "\n"
           << line << "\n";
  };
  std::optional<std::string> object = gcn::runAssembler(
      text, recipe.cpu, machineFor(recipe).getTargetFeatureString(), onError);
  if (!object)
    std::_Exit(EXIT_FAILURE);
  return *object;
}

} // namespace lanefuzz
