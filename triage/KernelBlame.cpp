// Checks that the output of each pass refines the case.

#include "triage/KernelBlame.h"

#include "ir/LlvmText.h"
#include "lowering/CaseFile.h"
#include "lowering/PassOutputs.h"
#include "lowering/backends/Descriptor.h"
#include "triage/BlameSubject.h"

using namespace llvm;

namespace lanefuzz {

using ReferenceStatus = KernelEvaluation::Status;

/// Whether the IR is undefined only for the reference. That does not know the
/// addresses that llc gives to shared variables, and has no `undef` for the
/// racing load that starts a loop around `cmpxchg`.
static bool isOnlyUndefinedHere(const Function &kernel, StringRef reason) {
  if (reason.contains(" races with "))
    return reason.contains("= cmpxchg ") && reason.contains("= load ");
  return reason.contains(" is not aligned") &&
         any_of(kernel.getParent()->globals(),
                std::mem_fn(&GlobalVariable::isAbsoluteSymbolRef));
}

/// Nothing if the module is right on these inputs, or the reference cannot
/// tell.
static std::optional<KernelOutcome> findWrongResult(const Function &kernel,
                                                    const KernelCase &program,
                                                    KernelOracle &oracle,
                                                    unsigned set) {
  const auto &[launch, before] = oracle.referenceRun(set);
  if (before.status != ReferenceStatus::Defined ||
      !before.disputedControl.empty())
    return std::nullopt;
  KernelOptions options = oracle.referenceOptions();
  options.instructionBudget *= 10;
  KernelEvaluation after =
      evaluateKernel(kernel, program.target(), launch, options);
  if (after.status == ReferenceStatus::Unsupported || after.endless ||
      isOnlyUndefinedHere(kernel, after.reason))
    return std::nullopt;
  KernelOutcome outcome = {
      {Verdict::Miscompile, "the IR is undefined: " + after.reason}};
  outcome.inputSet = set;
  if (after.status == ReferenceStatus::Undefined)
    return outcome;

  std::vector<Difference> differences = compareRefinement(before, after);
  erase_if(differences, std::mem_fn(&Difference::isDisputed));
  if (differences.empty())
    return std::nullopt;
  outcome.reason = "the IR computes another result";
  outcome.evidence = {ArrayRef(differences).take_front(8), differences.size()};
  return outcome;
}

static Blame blameOf(const PassOutput &output, const Target &target) {
  if (output.tool == "mlir-opt")
    return {Blame::Kind::Conversion, descriptorOf(target).conversionPass.str(),
            output.tool};
  if (output.pass.empty())
    return {Blame::Kind::Tool, output.tool, output.tool};
  return {Blame::Kind::LlvmPass, output.pass, output.tool};
}

Expected<std::optional<WrongPass>>
findWrongPass(const KernelCase &program, Toolchain &toolchain,
              std::optional<unsigned> inputSet) {
  std::string input;
  auto outputs = outputsOfPasses(
      toolchain, requestFor(program, toolchain, kinds::assembly, input));
  if (!outputs)
    return outputs.takeError();
  KernelOracle oracle(program, toolchain);
  std::string before = program.llvmIr;
  for (const PassOutput &output : *outputs) {
    LLVMContext context;
    // Between the passes of llc a module need not be valid.
    auto module = expectedToOptional(
        parseLlvm({output.text, output.pass}, context,
                  oracle.kernel().getDataLayout().getStringRepresentation()));
    const Function *kernel =
        module ? (*module)->getFunction(program.kernel) : nullptr;
    if (!kernel || kernel->isDeclaration() || errorToBool(verifyLlvm(**module)))
      continue;
    std::string after = printLlvm(**module);
    for (unsigned set : seq(program.countInputSets()))
      if (inputSet.value_or(set) == set)
        if (auto outcome = findWrongResult(*kernel, program, oracle, set))
          return WrongPass{blameOf(output, program.target()), *outcome, before,
                           after};
    before = std::move(after);
  }
  return std::nullopt;
}

Expected<Blame> findBlameByExperiment(const KernelFailure &failure,
                                      Toolchain &toolchain) {
  const KernelCase &program = failure.program;
  KernelOracle oracle(program, toolchain);
  auto judgeIn = [&](const Pipeline &pipeline) -> Expected<Outcome> {
    return oracle.judgeOne({pipeline, program.how.runsOpt},
                           failure.judgeOptions());
  };
  std::string input;
  IrKind from = requestFor(program, toolchain, kinds::binary, input).from;
  return findBlame({program.how.pipeline, failure.outcome, judgeIn, input, from,
                    /*restsOnIntrinsics=*/program.mlir.empty()},
                   toolchain);
}

Expected<KernelBlame> findBlame(const KernelFailure &failure,
                                Toolchain &toolchain) {
  const auto &[program, outcome] = failure;
  KernelBlame result;
  if (symptomOf(outcome) == Verdict::Miscompile)
    if (Error error = findWrongPass(program, toolchain, outcome.inputSet)
                          .moveInto(result.wrongPass))
      return error;
  if (result.wrongPass)
    result.blame = result.wrongPass->blame;
  else if (Error error =
               findBlameByExperiment(failure, toolchain).moveInto(result.blame))
    return error;
  return result;
}

} // namespace lanefuzz
