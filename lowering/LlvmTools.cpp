// Runs LLVM's optimizer and code generator.

#include "lowering/LlvmTools.h"

#include "support/Error.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefuzz {

LlvmTools::LlvmTools() {
  static const codegen::RegisterCodeGenFlags flags;
  InitializeAllTargetInfos();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
}

LlvmTools::~LlvmTools() = default;

void LlvmTools::verify(const Module &module) {
  std::string complaint;
  raw_string_ostream stream(complaint);
  if (!verifyModule(module, &stream))
    return;
  errs() << "invalid output: " << complaint;
  std::_Exit(EXIT_FAILURE);
}

/// Also marks `module` as one for that machine.
TargetMachine &LlvmTools::machineFor(Module &module, const Recipe &recipe) {
  Triple triple(recipe.triple);
  std::string features = codegen::getFeaturesStr();
  std::unique_ptr<TargetMachine> &machine = machines[formatv(
      "{0} {1} {2}", recipe.cpu, recipe.opt, recipe.globalISel)];
  if (!machine) {
    std::string error;
    const llvm::Target *target = TargetRegistry::lookupTarget(triple, error);
    if (!target)
      internalError(error);
    TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
    options.MCOptions.AsmVerbose = true;
    machine.reset(target->createTargetMachine(
        triple, recipe.cpu, features, options, codegen::getExplicitRelocModel(),
        codegen::getExplicitCodeModel(),
        *CodeGenOpt::getLevel(int(recipe.opt))));
    machine->setGlobalISel(recipe.globalISel);
  }
  module.setTargetTriple(triple);
  module.setDataLayout(machine->createDataLayout());
  codegen::setFunctionAttributes(recipe.cpu, features, module);
  return *machine;
}

void LlvmTools::optimize(Module &module, const Recipe &recipe) {
  TargetMachine &machine = machineFor(module, recipe);
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassInstrumentationCallbacks callbacks;
  StandardInstrumentations instrumentations(module.getContext(),
                                            /*DebugLogging=*/false);
  // They serve options such as -opt-bisect-limit, and cost time.
  if (!recipe.optOptions.empty())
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
  verify(module);
}

std::string LlvmTools::emit(Module &module, const Recipe &recipe, Stage stage) {
  TargetMachine &machine = machineFor(module, recipe);
  SmallString<0> output;
  raw_svector_ostream stream(output);
  {
    legacy::PassManager passes;
    passes.add(new TargetLibraryInfoWrapperPass(module.getTargetTriple()));
    if (machine.addPassesToEmitFile(passes, stream, nullptr,
                                    stage == Stage::Binary
                                        ? CodeGenFileType::ObjectFile
                                        : CodeGenFileType::AssemblyFile,
                                    /*DisableVerify=*/false))
      internalError("LLVM cannot emit code for " + recipe.cpu);
    passes.run(module);
  }
  return std::string(output);
}

} // namespace lanefuzz
