// Draws a pipeline and a launch, and has a kernel written for them.

#include "gen/kernel/KernelGenerator.h"

#include "gen/kernel/BufferResources.h"
#include "gen/kernel/FunctionWriter.h"
#include "gen/kernel/PoisonFlags.h"
#include "ir/LlvmText.h"
#include "support/Error.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

using namespace kernelgen;

KernelCase drawConfiguration(Random &random, const PartialKernelConfig &flags,
                             const Target &target, uint64_t number) {
  KernelCase program;
  program.name = program.kernel =
      formatv("seed{0}_kernel{1}", flags.config.seed.value_or(0), number);
  Pipeline pipeline = {&target};
  pipeline.opt = random.pick<unsigned>({0, 1, 2, 2, 2, 2, 3, 3});
  pipeline.selector = random.percent(25) ? Selector::Global : Selector::Dag;
  // `opt` rewrites many forms that other front ends give to `llc` as they are.
  bool runsOpt = random.percent(50);
  program.how = {flags.config.complete({pipeline}).pipeline,
                 flags.runsOpt.value_or(runsOpt)};
  program.seed = random.below(1'000'000);
  return program;
}

static void stateSize(Function &kernel, const LlvmConventions &conventions,
                      unsigned threads) {
  if (!conventions.requiredSizeAttribute.empty())
    return kernel.addFnAttr(conventions.requiredSizeAttribute, utostr(threads));
  kernel.addFnAttr(conventions.sizeRangeAttribute,
                   formatv("{0},{0}", threads).str());
  IRBuilder<> builder(kernel.getContext());
  auto size = [&](unsigned count) -> Metadata * {
    return ConstantAsMetadata::get(builder.getInt32(count));
  };
  kernel.setMetadata(
      "reqd_work_group_size",
      MDNode::get(kernel.getContext(), {size(threads), size(1), size(1)}));
}

/// Its parameters are `out`, `in`, `common` and a few scalars.
static Function &declareKernel(ModuleState &state, StringRef name) {
  Random &random = state.random;
  LLVMContext &context = state.module.getContext();
  SmallVector<Type *> types(
      3, PointerType::get(context, random.percent(12) ? GenericAddressSpace
                                                      : GlobalAddressSpace));
  types.push_back(Type::getInt32Ty(context));
  for (int64_t count = random.between(0, 4); count != 0; --count)
    if (Type *type = random.pick(state.swarm.types);
        type == storedTypeOf(type) && isPowerOf2_64(bitsOf(type)))
      types.push_back(type);

  Function &kernel = *Function::Create(
      FunctionType::get(Type::getVoidTy(context), types, false),
      Function::ExternalLinkage, name, state.module);
  kernel.setCallingConv(state.conventions.kernelConvention);
  kernel.setConvergent();
  for (auto [parameter, role] :
       zip(kernel.args(), std::array{"out", "in", "common"}))
    parameter.setName(role);
  // Other threads write to `common`, so it must not be `noalias`.
  if (random.percent(50))
    for (unsigned position : {0, 1})
      kernel.addParamAttr(position, Attribute::NoAlias);
  if (random.percent(60))
    stateSize(kernel, state.conventions, state.threads);
  // This halves the registers that a wave may use.
  if (state.swarm.has(KernelStatement::LiveValues) &&
      state.swarm.target().backend().hasScalarRegisters && random.percent(50))
    kernel.addFnAttr("amdgpu-waves-per-eu", "8");
  return kernel;
}

KernelCase generateKernel(mlir::MLIRContext &context,
                          const PartialKernelConfig &flags,
                          const Target &target, uint64_t number,
                          const KernelSupport &support, unsigned attempt) {
  uint64_t seed = flags.config.seed.value_or(0);
  Random random = {seed, xxh3_64bits("kernel " + std::string(target.name)),
                   number, attempt};
  KernelCase program = drawConfiguration(random, flags, target, number);

  LLVMContext llvmContext;
  Module module("", llvmContext);
  module.setTargetTriple(tripleOf(target));
  module.setDataLayout(tripleOf(target).computeDataLayout());
  KernelSwarm swarm = drawKernelSwarm(
      random, program.how.pipeline,
      supportedOpsFor(support.supportedOps, program.how.pipeline),
      support.llvmVersion, llvmContext, context);

  unsigned waves = swarm.sharesMemory()
                       ? random.pick<unsigned>({1, 2, 2, 2, 2, 3, 4})
                       : random.pick<unsigned>({1, 1, 1, 1, 1, 1, 1, 2});
  unsigned threads = flags.config.threads.value_or(waves * target.waveSize);
  unsigned groups =
      random.percent(8) && 2 * threads <= maxGeneratedThreads ? 2 : 1;
  program.threads = threads;
  program.grid = groups;

  ModuleState state = {module,  random, swarm,     *llvmConventionsOf(target),
                       threads, groups, swarm.size};
  Function &kernel = declareKernel(state, program.kernel);
  FunctionWriter(state, kernel).writeKernel();
  if (swarm.usesBufferResources && !swarm.usesTokens)
    for (unsigned position : {0, 1})
      accessThroughResource(*kernel.getArg(position), target, random);
  if (random.percent(40))
    addProvablePoisonFlags(module);
  program.llvmIr = printLlvm(module);
  if (Error error = verifyLlvm(module))
    internalError("a generated kernel is invalid: " +
                  toString(std::move(error)) + "\n" + program.llvmIr);
  return program;
}

} // namespace lanefuzz
