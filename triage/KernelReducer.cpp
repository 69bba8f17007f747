// Tries large steps first: a smaller launch, the output of `opt`, and an early
// value as the only output. Then it makes each edit in ever fewer places at
// once.

#include "triage/KernelReducer.h"

#include "ir/LlvmText.h"
#include "lowering/CaseFile.h"
#include "lowering/LlvmKernel.h"
#include "support/Child.h"
#include "triage/GpuKernelEdits.h"
#include "triage/KernelEdits.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace lanefuzz {

namespace {

/// Changes a copy of the case, and gives its kernel. Null declines.
using Change = function_ref<Function *(Function &kernel, KernelCase &)>;

enum class Attempt {
  /// The same inputs must fail, on a smaller case.
  Smaller,
  /// The case may be as large, or larger.
  AnySize,
  /// Any set of inputs may fail, too.
  AnyInputs,
};

class KernelReducer {
public:
  KernelReducer(KernelFailure failure, Toolchain &toolchain,
                const KernelProgress &onProgress, Toolchain *baseline)
      : best(std::move(failure)), toolchain(toolchain), onProgress(onProgress),
        baseline(baseline) {}

  Expected<KernelFailure> run();

private:
  bool failsAlike(const KernelCase &candidate, KernelJudgeOptions options,
                  KernelOutcome &outcome);
  bool tryCase(KernelCase candidate, Attempt attempt);
  bool tryChange(Change change, Attempt attempt = Attempt::Smaller);
  void tryOutputOf(IrKind kind);
  void tryPasses(StringRef pipeline);
  void shrinkLaunch();
  bool tryEarlierOutput();
  bool tryEdit(const KernelEdit &edit);

  KernelFailure best;
  Toolchain &toolchain;
  const KernelProgress &onProgress;
  Toolchain *baseline;
  std::set<std::string> tried;
  /// What the reference took for the last case that failed, or 0 if unknown.
  uint64_t steps = 0;
  bool stopped = false;
  std::string problem;
};

} // namespace

static SmallVector<Instruction *>
instructionsWhere(Module &module, bool (*holds)(const Instruction &)) {
  SmallVector<Instruction *> found;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (holds(instruction))
        found.push_back(&instruction);
  return found;
}

static size_t countWhere(const KernelCase &program,
                         bool (*holds)(const Instruction &)) {
  LLVMContext context;
  return instructionsWhere(*parseOwnLlvm(program.llvmIr, context), holds)
      .size();
}

unsigned countInstructions(const KernelCase &program) {
  return countWhere(program, [](const Instruction &) { return true; });
}

/// Most candidates are rejected, so it does no more than it takes to tell.
bool KernelReducer::failsAlike(const KernelCase &candidate,
                               KernelJudgeOptions options,
                               KernelOutcome &outcome) {
  KernelOracle oracle(candidate, toolchain);
  uint64_t ownSteps = 0;
  if (best.outcome.compileFailure) {
    options.skippedSets = allSets;
  } else if (options.inputSet &&
             !best.outcome.evidence.comparedConfigurations) {
    // Many edits make a loop endless.
    if (steps != 0)
      oracle.instructionBudget = 1000 + 4 * steps;
    const KernelEvaluation &expected =
        oracle.referenceRun(*options.inputSet).evaluation;
    if (expected.status != KernelEvaluation::Status::Defined ||
        !expected.hasOutput)
      return false;
    ownSteps = expected.steps;
  }
  problem = toString(oracle.judgeOne(candidate.how, options).moveInto(outcome));
  if (!problem.empty() || !best.isSameAs(outcome))
    return false;
  steps = ownSteps;
  return true;
}

bool KernelReducer::tryCase(KernelCase candidate, Attempt attempt) {
  auto sizeOf = [](const KernelCase &program) {
    return std::pair(countInstructions(program), program.llvmIr.size());
  };
  if (stopped || (attempt == Attempt::Smaller &&
                  sizeOf(candidate) >= sizeOf(best.program)))
    return false;
  // Given arguments are large, and the same in all candidates that have any.
  KernelCase key = candidate;
  if (key.arguments)
    key.arguments->clear();
  if (!tried.insert(key.print()).second)
    return false;

  KernelJudgeOptions options = best.judgeOptions();
  if (attempt == Attempt::AnyInputs)
    options.inputSet.reset();
  KernelOutcome outcome;
  bool fails = failsAlike(candidate, options, outcome);
  if (fails && baseline) {
    KernelOutcome there;
    problem = toString(KernelOracle(candidate, *baseline)
                           .judgeOne(candidate.how, options)
                           .moveInto(there));
    fails = problem.empty() && !baselineFailsToo(outcome, there);
  }
  if (fails)
    best = {std::move(candidate), std::move(outcome)};
  stopped = !problem.empty() || (onProgress && !onProgress(best, fails));
  return fails;
}

bool KernelReducer::tryChange(Change change, Attempt attempt) {
  if (stopped)
    return false;
  KernelCase candidate = best.program;
  LLVMContext context;
  std::unique_ptr<Module> module = parseOwnLlvm(candidate.llvmIr, context);
  Function *kernel = change(*module->getFunction(candidate.kernel), candidate);
  if (!kernel || errorToBool(verifyLlvm(*module)))
    return false;
  cleanUp(*kernel);
  if (errorToBool(verifyLlvm(*module)))
    return false;
  candidate.llvmIr = printLlvm(*module);
  return tryCase(std::move(candidate), attempt);
}

/// If the fault is in a later tool, what the earlier ones write fails too.
void KernelReducer::tryOutputOf(IrKind kind) {
  KernelCase candidate = best.program;
  std::string input;
  std::optional<Compilation> compiled = expectedToOptional(
      toolchain.compile(requestFor(candidate, toolchain, kind, input)));
  if (!compiled || compiled->failure)
    return;
  LLVMContext context;
  auto module = expectedToOptional(
      parseLlvm({compiled->output, ""}, context,
                tripleOf(candidate.target()).computeDataLayout()));
  const Function *kernel =
      module ? (*module)->getFunction(candidate.kernel) : nullptr;
  auto extracted = kernel ? expectedToOptional(extractKernel(
                                *kernel, candidate.target(), candidate.threads))
                          : std::nullopt;
  if (!extracted)
    return;
  candidate.llvmIr = printLlvm(*extracted->module);
  candidate.mlir.clear();
  candidate.how.runsOpt &= kind != kinds::optimized;
  tryCase(std::move(candidate), Attempt::AnySize);
}

/// The linked LLVM may crash on the case, so a child runs its passes.
void KernelReducer::tryPasses(StringRef pipeline) {
  if (stopped || !tried.insert(pipeline.str() + best.program.llvmIr).second)
    return;
  Child child([&](const Channel &parent) {
    limitCpuTime(30);
    LLVMContext context;
    std::unique_ptr<Module> module = parseOwnLlvm(best.program.llvmIr, context);
    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager components;
    ModuleAnalysisManager modules;
    PassBuilder builder;
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(components);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, components, modules);
    ModulePassManager passes;
    cantFail(builder.parsePassPipeline(passes, pipeline));
    passes.run(*module, modules);
    removeUnreachedGlobals(*module->getFunction(best.program.kernel));
    if (!errorToBool(verifyLlvm(*module)))
      parent.send(printLlvm(*module));
  });
  if (std::optional<std::string> text = child.channel().receive()) {
    KernelCase candidate = best.program;
    candidate.llvmIr = *text;
    tryCase(std::move(candidate), Attempt::Smaller);
  }
}

void KernelReducer::shrinkLaunch() {
  auto tryLaunch = [&](bool applies, Attempt attempt,
                       function_ref<void(KernelCase &)> change) {
    KernelCase candidate = best.program;
    change(candidate);
    if (applies)
      tryCase(std::move(candidate), attempt);
  };
  const KernelCase &now = best.program;
  tryLaunch(now.grid.count() != 1, Attempt::AnySize,
            [](KernelCase &each) { each.grid = 1; });
  tryLaunch(now.arguments.has_value(), Attempt::AnyInputs,
            [](KernelCase &each) { each.arguments.reset(); });
  tryLaunch(now.sharedBytes != 0, Attempt::AnySize,
            [](KernelCase &each) { each.sharedBytes = 0; });
  for (unsigned waves : {1, 2}) {
    unsigned threads = waves * now.target().waveSize;
    if (now.mlir.empty() && threads < now.threads.count())
      tryChange(
          [&](Function &kernel, KernelCase &each) {
            removeRequiredSize(kernel, each.target());
            each.threads = threads;
            return &kernel;
          },
          Attempt::AnySize);
  }
}

/// The earliest value that is wrong makes the smallest case. Cross-lane
/// operations go first, since they are few.
bool KernelReducer::tryEarlierOutput() {
  bool (*isCrossLane)(const Instruction &) =
      [](const Instruction &instruction) {
        const auto *call = dyn_cast<CallBase>(&instruction);
        return call && call->isConvergent() && canBeOutput(instruction);
      };
  if (best.outcome.evidence.differences.empty())
    return false;
  for (auto *holds : {isCrossLane, canBeOutput}) {
    size_t count = countWhere(best.program, holds);
    for (size_t index = 0; index < count; index += 1 + count / 64)
      if (tryChange([&](Function &kernel, KernelCase &each) {
            if (each.arguments)
              each.arguments->push_back(
                  {Argument::Kind::Buffer,
                   std::vector<uint8_t>(seededBufferBytes)});
            return makeOutput(
                *instructionsWhere(*kernel.getParent(), holds)[index],
                each.target());
          }))
        return true;
  }
  return false;
}

bool KernelReducer::tryEdit(const KernelEdit &edit) {
  bool improved = false;
  size_t count = countWhere(best.program, edit.applies);
  for (size_t chunk = count; chunk != 0 && !stopped;
       chunk = chunk > 4 ? chunk / 3 : chunk > 1) {
    // From the end, so that the places ahead keep their numbers.
    for (size_t end = count; end != 0 && !stopped;) {
      size_t start = end - std::min(chunk, end);
      if (tryChange([&](Function &kernel, KernelCase &) {
            auto places = instructionsWhere(*kernel.getParent(), edit.applies);
            for (Instruction *place :
                 reverse(ArrayRef(places).slice(start, end - start)))
              edit.apply(*place);
            return &kernel;
          })) {
        improved = true;
        count = countWhere(best.program, edit.applies);
      }
      end = std::min(start, count);
    }
  }
  return improved;
}

Expected<KernelFailure> KernelReducer::run() {
  shrinkLaunch();
  if (!best.program.mlir.empty())
    tryOutputOf(kinds::translated);
  // A `gpu.func` that its conversion gets wrong stays in MLIR.
  for (bool improved = !best.program.mlir.empty(); improved && !stopped;)
    improved =
        tryGpuKernelEdits(KernelCase(best.program), [&](KernelCase each) {
          return stopped || tryCase(std::move(each), Attempt::AnySize);
        });
  for (bool improved = best.program.mlir.empty(); improved && !stopped;) {
    if (best.program.how.runsOpt) {
      KernelCase candidate = best.program;
      candidate.how.runsOpt = false;
      if (countInstructions(candidate) > 200 ||
          !tryCase(std::move(candidate), Attempt::AnySize))
        tryOutputOf(kinds::optimized);
    }
    tryChange([](Function &kernel, KernelCase &) {
      removeAttributes(*kernel.getParent());
      return &kernel;
    });
    for (StringRef pipeline :
         {"cgscc(inline),function(sroa,early-cse,adce)", "instsimplify",
          "deadargelim", "simplifycfg", "instcombine<no-verify-fixpoint>"})
      tryPasses(pipeline);
    // A generated kernel has many outputs that have nothing to do with each
    // other.
    tryEdit({"remove a store",
             [](const Instruction &instruction) {
               return isa<StoreInst>(instruction);
             },
             [](Instruction &store) { store.eraseFromParent(); }});
    improved = tryEarlierOutput();
    shrinkLaunch();
    for (const KernelEdit &edit : kernelEdits())
      improved |= tryEdit(edit);
  }

  if (best.program.mlir.empty()) {
    tryChange(
        [](Function &kernel, KernelCase &each) {
          if (each.arguments)
            for (const llvm::Argument &parameter : reverse(kernel.args()))
              if (parameter.use_empty())
                each.arguments->erase(each.arguments->begin() +
                                      parameter.getArgNo());
          return removeUnusedParameters(kernel);
        },
        Attempt::AnyInputs);
    tryChange(
        [](Function &kernel, KernelCase &) {
          nameValues(*kernel.getParent());
          return &kernel;
        },
        Attempt::AnySize);
  }
  if (!problem.empty())
    return createStringError(problem);
  return std::move(best);
}

Expected<KernelFailure> reduceKernel(KernelFailure failure,
                                     Toolchain &toolchain,
                                     const KernelProgress &onProgress,
                                     Toolchain *baseline) {
  return KernelReducer(std::move(failure), toolchain, onProgress, baseline)
      .run();
}

} // namespace lanefuzz
