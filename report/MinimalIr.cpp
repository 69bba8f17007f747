// Drops attributes, and turns a kernel's loads and its store into the arguments
// and the result of a plain function.

#include "report/MinimalIr.h"

#include "ir/LlvmText.h"
#include "lowering/GpuKernel.h"
#include "lowering/LlvmKernel.h"
#include "oracle/Compare.h"
#include "triage/KernelEdits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

static std::string printForReader(Module &module, unsigned majorVersion) {
  respellFor(module, majorVersion);
  module.setTargetTriple(Triple());
  module.setSourceFileName("");
  std::string all = printLlvm(module), text;
  for (StringRef line : split(all, '\n'))
    if (!line.starts_with(";") && !line.starts_with("source_filename"))
      text += line.split(" ; preds = ").first.rtrim().str() + "\n";
  return StringRef(text).trim().str() + "\n";
}

/// MLIR passes each buffer through a struct.
static void removeDescriptors(Function &kernel) {
  for (Instruction &instruction : instructions(kernel))
    if (auto *member = dyn_cast<ExtractValueInst>(&instruction))
      if (Value *inserted = FindInsertedValue(member->getAggregateOperand(),
                                              member->getIndices()))
        member->replaceAllUsesWith(inserted);
  cleanUp(kernel);
}

/// Null unless the kernel only loads from its buffers, and ends in one store.
/// The result need not be valid.
static Function *moveToPlainFunction(Function &kernel) {
  SmallVector<Value *> inputs;
  SmallVector<StoreInst *> stores;
  for (llvm::Argument &parameter : kernel.args())
    if (!parameter.getType()->isPointerTy() && !parameter.use_empty())
      inputs.push_back(&parameter);
  size_t uniforms = inputs.size();
  for (Instruction &instruction : instructions(kernel))
    if (const Value *address = getLoadStorePointerOperand(&instruction);
        address && isa<llvm::Argument>(getUnderlyingObject(address))) {
      if (auto *store = dyn_cast<StoreInst>(&instruction))
        stores.push_back(store);
      else
        inputs.push_back(&instruction);
    }
  if (stores.size() != 1 || !isa<ReturnInst>(stores[0]->getNextNode()))
    return nullptr;

  Function *plain = Function::Create(
      FunctionType::get(stores[0]->getValueOperand()->getType(),
                        map_to_vector(inputs, std::mem_fn(&Value::getType)),
                        false),
      Function::ExternalLinkage, "test", kernel.getParent());
  plain->setConvergent();
  plain->splice(plain->begin(), &kernel);
  for (auto [index, input, parameter] : enumerate(inputs, plain->args())) {
    input->replaceAllUsesWith(&parameter);
    parameter.setName(index < 3 ? Twine("xyz"[index]) : "arg");
    if (index < uniforms)
      parameter.addAttr(Attribute::InReg);
    else
      cast<Instruction>(input)->eraseFromParent();
  }
  Instruction *end = stores[0]->getNextNode();
  IRBuilder<>(end).CreateRet(stores[0]->getValueOperand());
  end->eraseFromParent();
  stores[0]->eraseFromParent();
  for (llvm::Argument &parameter : kernel.args())
    parameter.replaceAllUsesWith(PoisonValue::get(parameter.getType()));
  kernel.eraseFromParent();
  return plain;
}

/// Takes the module in the place of the case's own, if the case then fails
/// alike.
static Expected<bool> tryModule(KernelFailure &failure, const Function &kernel,
                                bool keepsInputs, Toolchain &toolchain) {
  KernelCase candidate = failure.program;
  candidate.kernel = kernel.getName();
  candidate.llvmIr = printLlvm(*kernel.getParent());
  KernelJudgeOptions options = failure.judgeOptions();
  if (!keepsInputs) {
    candidate.arguments.reset();
    options.inputSet.reset();
  }
  Expected<KernelOutcome> outcome =
      KernelOracle(candidate, toolchain).judgeOne(candidate.how, options);
  if (!outcome)
    return outcome.takeError();
  if (!failure.isSameAs(*outcome))
    return false;
  failure = {std::move(candidate), std::move(*outcome)};
  return true;
}

Expected<MinimalIr> minimalIrOf(KernelFailure failure, Toolchain &toolchain) {
  const KernelCase &program = failure.program;
  unsigned major = LLVM_VERSION_MAJOR;
  std::ignore = StringRef(toolchain.version()).consumeInteger(10, major);
  LLVMContext context;
  std::unique_ptr<Module> module = parseOwnLlvm(program.llvmIr, context);
  removeAttributes(*module);
  removeDescriptors(*module->getFunction(program.kernel));
  if (Error error = tryModule(failure, *module->getFunction(program.kernel),
                              /*keepsInputs=*/true, toolchain)
                        .takeError())
    return error;

  module = parseOwnLlvm(program.llvmIr, context);
  if (Function *plain =
          moveToPlainFunction(*module->getFunction(program.kernel));
      plain && !errorToBool(verifyLlvm(*module))) {
    cleanUp(*plain);
    nameValues(*module);
    std::string name = plain->getName().str();
    // It is compiled on its own, as it is in a test.
    plain->addFnAttr(Attribute::NoInline);
    auto wrapped = expectedToOptional(
        extractKernel(*plain, program.target(), program.threads));
    plain->removeFnAttr(Attribute::NoInline);
    Expected<bool> fails =
        wrapped ? tryModule(failure, *wrapped->kernel, false, toolchain)
                : false;
    if (!fails)
      return fails.takeError();
    if (*fails)
      return MinimalIr{std::move(failure), printForReader(*module, major),
                       name};
  }
  module = parseOwnLlvm(program.llvmIr, context);
  nameValues(*module);
  std::string name = program.kernel;
  return MinimalIr{std::move(failure), printForReader(*module, major), name};
}

Expected<std::optional<MinimalIr>> minimalIrOf(StepOutputs &outputs) {
  const Outcome &outcome = outputs.outcome;
  if (!outputs.blame || outputs.blamedStep().readsMlir() ||
      !outputs.target().backend().usesLlvm || outcome.isCompilerHang())
    return std::nullopt;
  IrKind start = outputs.startOf(outputs.blamedStep());
  LLVMContext context;
  auto module = expectedToOptional(
      parseLlvm({expectedToOptional(outputs.output(start)).value_or(""), ""},
                context, tripleOf(outputs.target()).computeDataLayout()));
  const Function *kernel =
      module ? (*module)->getFunction(outputs.kernel()) : nullptr;
  const Case &source = outputs.program;
  auto extracted =
      kernel ? expectedToOptional(extractKernel(*kernel, outputs.target(),
                                                source.config.threads))
             : std::nullopt;
  if (!extracted)
    return std::nullopt;
  dropStatedRanges(*extracted->module);

  KernelCase program = {outputs.kernel(), outputs.kernel(),
                        printLlvm(*extracted->module)};
  program.how = {outputs.pipeline(), start == kinds::translated};
  program.threads = extracted->threads;
  unsigned set = outcome.inputSet.value_or(0);
  Inputs inputs = makeInputs(source, set);
  program.arguments =
      makeLaunch(source, program.kernel, set, inputs, evaluate(source, inputs))
          .arguments;
  Expected<KernelOutcome> asKernel =
      KernelOracle(program, outputs.toolchain).judgeOne(program.how);
  if (!asKernel)
    return asKernel.takeError();
  if (asKernel->verdict != outcome.verdict)
    return std::nullopt;
  return minimalIrOf({std::move(program), std::move(*asKernel)},
                     outputs.toolchain);
}

} // namespace lanefuzz
