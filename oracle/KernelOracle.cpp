// Decides what a difference between a run of a kernel and the reference means.

#include "oracle/KernelOracle.h"

#include "ir/LlvmText.h"
#include "ir/OpTable.h"
#include "launch/LaunchCheck.h"
#include "lowering/CaseFile.h"
#include "lowering/backends/Descriptor.h"
#include "oracle/AlternativeRules.h"
#include "oracle/CompileOutcome.h"
#include "oracle/ConfigComparison.h"
#include "oracle/MostSevere.h"
#include "oracle/Stopwatch.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

using Status = LaunchResult::Status;
using ReferenceStatus = KernelEvaluation::Status;

/// For one wave. A seeded scalar is often a trip count that nobody meant.
static constexpr uint64_t seededBudget = 50'000, givenBudget = 20'000'000;
/// Generous: a wide division at O0 is the longest expansion.
static constexpr uint64_t instructionsPerStep = 400,
                          instructionsToStart = 1'000'000;
static constexpr size_t differencesKept = 8;

KernelOracle::KernelOracle(const KernelCase &program, Toolchain &toolchain)
    : program(program), toolchain(toolchain),
      module(parseOwnLlvm(program.llvmIr, context)),
      function(module->getFunction(program.kernel)) {}

KernelOptions KernelOracle::referenceOptions() const {
  return {std::min(instructionBudget,
                   program.arguments ? givenBudget : seededBudget)};
}

const KernelOracle::ReferenceRun &KernelOracle::referenceRun(unsigned set) {
  auto [entry, isNew] = referenceRuns.try_emplace(set);
  auto &[launch, evaluation] = entry->second;
  if (isNew) {
    launch = program.makeLaunch(*function, set);
    evaluation = timed(cpuTimes, "reference", [&] {
      return evaluateKernel(*function, program.target(), entry->second.launch,
                            referenceOptions());
    });
    launch.instructionBudget =
        instructionsToStart + evaluation.steps * instructionsPerStep;
    launch.checksRaces = true;
  }
  return entry->second;
}

static bool anyCall(const Module &module,
                    function_ref<bool(const CallBase &)> holds) {
  return any_of(module, [&](const Function &function) {
    return any_of(instructions(function), [&](const Instruction &instruction) {
      const auto *call = dyn_cast<CallBase>(&instruction);
      return call && holds(*call);
    });
  });
}

bool hasInlineAssembly(const Module &module) {
  return anyCall(module, [](const CallBase &call) {
    const auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand());
    return assembly && !assembly->getAsmString().trim().empty();
  });
}

Expected<KernelOracle::Compiled>
KernelOracle::compile(const KernelPipeline &pipeline, bool verify) {
  KernelCase chosen = program;
  chosen.how = pipeline;
  std::string input;
  CompileRequest request = requestFor(chosen, toolchain, kinds::binary, input);
  request.verify = verify;
  Expected<Compilation> compilation = toolchain.compile(request);
  if (!compilation)
    return compilation.takeError();
  for (const auto &[stage, seconds] : compilation->cpuSeconds)
    cpuTimes[stage] += seconds;
  // The verifier's rules for tokens are those of SSA form. At O0 the tokens
  // outlive that, and emit no code, so only a run can judge the kernel.
  if (verify && compilation->failure && pipeline.pipeline.opt == 0 &&
      StringRef(compilation->failure->reason).contains("onvergence control"))
    return compile(pipeline, /*verify=*/false);
  if (compilation->failure)
    return Compiled{{outcomeOf(*compilation->failure)}};
  auto emulator = createEmulator(program.target(), compilation->output);
  if (!emulator)
    return Compiled{{{Verdict::Unsupported, toString(emulator.takeError())}}};
  return Compiled{{}, std::move(compilation->output), std::move(*emulator)};
}

Expected<bool> KernelOracle::compilesAlike(const KernelPipeline &pipeline,
                                           KernelOracle &other) {
  Compiled here, there;
  if (Error error = compile(pipeline, /*verify=*/false).moveInto(here))
    return error;
  if (Error error = other.compile(pipeline, /*verify=*/false).moveInto(there))
    return error;
  if (!here.emulator || !there.emulator)
    return here.outcome.reason == there.outcome.reason;
  const BackendDescriptor &backend = descriptorOf(program.target());
  return backend.digestKernels(here.binary) ==
         backend.digestKernels(there.binary);
}

/// Whether the table of operations says that the chip has the intrinsic.
static bool isSureToExist(const Function &intrinsic, const Target &target) {
  if (intrinsic.getIntrinsicID() == Intrinsic::not_intrinsic)
    return false;
  StringRef name = Intrinsic::getBaseName(intrinsic.getIntrinsicID());
  // What DPP a chip has depends on the operands.
  return !name.ends_with(".dpp") && any_of(opTable(), [&](const OpRow &row) {
    return row.llvmName() == name && row.runsOn(target);
  });
}

/// A user's IR can ask for what the chip lacks, and llc then stops with a
/// message. That is no bug, unless another pipeline compiles the same IR.
void KernelOracle::excuseRefusals(MutableArrayRef<Compiled> all) const {
  bool hasAssembly = hasInlineAssembly(*module);
  bool noneCompiles = all_of(all, [](const Compiled &each) {
    return each.outcome.compileFailure.has_value();
  });
  bool needsFeatures = anyCall(*module, [&](const CallBase &call) {
    const Function *callee = call.getCalledFunction();
    return callee && callee->isTargetIntrinsic() && !call.arg_empty() &&
           !isSureToExist(*callee, program.target());
  });
  for (Compiled &each : all) {
    KernelOutcome &outcome = each.outcome;
    const std::optional<CompileFailure> &failure = outcome.compileFailure;
    if (!failure || !isFinding(outcome.verdict))
      continue;
    StringRef reason = failure->reason;
    bool isAssembler =
        reason.contains("does not assemble") || reason.starts_with("ptxas");
    if (reason.starts_with("intrinsic ") ||
        reason.contains("requires target feature") ||
        (isAssembler && hasAssembly) ||
        (noneCompiles && needsFeatures &&
         (isAssembler ||
          (failure->isRefusal() && outcome.verdict == Verdict::Crash &&
           !reason.contains("library call"))))) {
      outcome.verdict = Verdict::Unsupported;
      outcome.reason +=
          formatv("; does {0} support every feature that the IR uses?",
                  program.target().name);
    }
  }
}

static KernelOutcome judgeRun(const KernelEvaluation &expected,
                              const LaunchResult &result) {
  KernelOutcome outcome;
  KernelEvidence &evidence = outcome.evidence;
  evidence.detail = result.detail;
  outcome.rules = result.rulesUsed;
  auto because = [&](Verdict verdict, const Twine &reason) {
    outcome.verdict = verdict;
    outcome.reason = reason.str();
    if (verdict != Verdict::Unsupported && verdict != Verdict::InvalidOutput &&
        !expected.disputedControl.empty()) {
      outcome.verdict = Verdict::SpecGap;
      outcome.reason += "; what it does depends on the disputed rule " +
                        expected.disputedControl;
    }
    return outcome;
  };
  if (result.status == Status::Unsupported)
    return because(Verdict::Unsupported, result.reason);
  if (result.status == Status::Invalid)
    return because(Verdict::InvalidOutput, result.reason);
  if (result.status == Status::Hang)
    return because(Verdict::Hang, "the compiled kernel did not finish");
  if (result.status == Status::Fault)
    return because(Verdict::Miscompile, "the code faults: " + result.reason);

  // Machine code may have an atomic load or store in the form of a plain one.
  copy_if(result.races, std::back_inserter(evidence.races),
          [&](const Race &race) {
            return !expected.hasUnorderedAccesses &&
                   (!expected.usesAtomicLoadsOrStores ||
                    race.cause == staleCacheCause);
          });
  std::vector<Difference> differences = compare(expected, result.arguments);
  bool isDisputed = all_of(differences, std::mem_fn(&Difference::isDisputed));
  if (!isDisputed)
    erase_if(differences, std::mem_fn(&Difference::isDisputed));
  evidence.differenceCount = differences.size();
  evidence.differences = ArrayRef(differences).take_front(differencesKept);
  for (Difference &difference : evidence.differences)
    difference.store = nullptr;

  // Threads that store one disputed value may each store another.
  if (differences.empty() && !evidence.races.empty())
    return because(Verdict::Miscompile,
                   "the code has a race that the program has not: " +
                       evidence.races.front().cause);
  if (differences.empty())
    return outcome;
  unsigned argument = differences.front().argument;
  size_t count =
      std::ranges::count(differences, argument, &Difference::argument);
  std::string reason = formatv("argument {0} differs in {1} element{2}",
                               argument, count, count == 1 ? "" : "s");
  if (isDisputed)
    return because(Verdict::SpecGap, reason +
                                         ", all of them disputed by the rule " +
                                         differences.front().rule);
  return because(Verdict::Miscompile, reason);
}

/// Tries each set of inputs, up to the first that gives a finding.
KernelOutcome KernelOracle::runAndCompare(Executor &emulator,
                                          ArrayRef<unsigned> sets) {
  MostSevere<KernelOutcome> mostSevere;
  for (unsigned set : sets) {
    const auto &[launch, expected] = referenceRun(set);
    if (expected.status != ReferenceStatus::Defined || !expected.hasOutput) {
      if (mostSevere.soFar.verdict == Verdict::Undefined &&
          mostSevere.soFar.reason.empty())
        mostSevere.soFar.reason = !expected.reason.empty() ? expected.reason
                                  : expected.writesBuffers
                                      ? "it writes no defined value to a buffer"
                                      : "it writes to no buffer";
      continue;
    }
    KernelOutcome outcome =
        judgeRun(expected, timed(cpuTimes, "execute", [&] {
                   return emulator.run(referenceRun(set).launch);
                 }));
    tryAlternativeRules(outcome, launch, emulator,
                        [&](const LaunchResult &other) {
                          return judgeRun(expected, other).verdict;
                        });
    mostSevere.add(set, std::move(outcome));
    if (isFinding(mostSevere.soFar.verdict))
      break;
  }
  KernelOutcome result = mostSevere.take();
  if (wasChecked(result.verdict))
    result.ranOn = {"emulator"};
  return result;
}

Error KernelOracle::compareConfigurations(std::vector<Compiled> &all,
                                          ArrayRef<unsigned> sets,
                                          StringRef reason) {
  // A majority needs three.
  size_t asked = all.size();
  for (auto [level, runsOpt] : {std::pair(0U, false), {1U, true}}) {
    KernelPipeline other = {{&program.target(), level}, runsOpt};
    for (const std::string &argument : program.how.pipeline.llcArgs)
      if (argument.starts_with("-mattr=") || argument.starts_with("-mcpu="))
        other.pipeline.llcArgs.push_back(argument);
    if (asked < 3)
      if (Error error =
              compile(other, /*verify=*/false).moveInto(all.emplace_back()))
        return error;
  }
  std::vector<Launch> launches;
  for (unsigned set : sets) {
    launches.push_back(referenceRun(set).launch);
    launches.back().instructionBudget =
        4 * referenceOptions().instructionBudget;
  }
  compareWithEachOther(all, *module, launches, sets, reason);
  all.resize(asked);
  return Error::success();
}

/// Many passes of llc break the rules for convergence tokens. That emits no
/// wrong instruction, so it must not take the place of a wrong result.
static bool isAboutTokens(const Outcome &outcome) {
  const std::optional<CompileFailure> &failure = outcome.compileFailure;
  return failure && failure->tool == "llc" &&
         outcome.verdict == Verdict::InvalidOutput &&
         StringRef(failure->log).contains("onvergence");
}

Expected<std::vector<KernelOutcome>>
KernelOracle::judge(ArrayRef<KernelPipeline> pipelines,
                    KernelJudgeOptions options) {
  std::vector<Compiled> all(pipelines.size());
  for (auto [pipeline, compiled] : zip_equal(pipelines, all))
    if (Error error = compile(pipeline, options.verify).moveInto(compiled))
      return error;
  excuseRefusals(all);

  SmallVector<unsigned> sets;
  std::optional<std::string> unreadable;
  unsigned endless = 0;
  bool anyRuns =
      any_of(all, [](const Compiled &each) { return bool(each.emulator); });
  for (unsigned set : seq(anyRuns ? program.countInputSets() : 0)) {
    if (options.inputSet.value_or(set) != set ||
        options.skippedSets >> set & 1 || endless == 3)
      continue;
    sets.push_back(set);
    const KernelEvaluation &evaluation = referenceRun(set).evaluation;
    endless += evaluation.endless;
    if (evaluation.status == ReferenceStatus::Unsupported && !unreadable)
      unreadable = evaluation.reason;
  }

  if (unreadable) {
    if (Error error = compareConfigurations(all, sets, *unreadable))
      return error;
  } else {
    for (Compiled &each : all) {
      if (!each.emulator)
        continue;
      Compiled &first = *std::ranges::find(all, each.binary, &Compiled::binary);
      each.outcome =
          &first == &each ? runAndCompare(*each.emulator, sets) : first.outcome;
    }
  }
  std::vector<KernelOutcome> outcomes;
  outcomes.reserve(all.size());
  for (auto [pipeline, each] : zip_equal(pipelines, all)) {
    outcomes.push_back(std::move(each.outcome));
    if (!options.verify || options.skippedSets == allSets ||
        !isAboutTokens(outcomes.back()))
      continue;
    Expected<KernelOutcome> run = judgeOne(
        pipeline, {/*verify=*/false, options.inputSet, options.skippedSets});
    if (!run)
      return run.takeError();
    if (run->verdict == Verdict::Miscompile || run->verdict == Verdict::Hang)
      outcomes.back() = std::move(*run);
  }
  return outcomes;
}

Expected<KernelOutcome> KernelOracle::judgeOne(const KernelPipeline &pipeline,
                                               KernelJudgeOptions options) {
  Expected<std::vector<KernelOutcome>> outcomes = judge(pipeline, options);
  if (!outcomes)
    return outcomes.takeError();
  return std::move(outcomes->front());
}

std::string describeDifference(const Difference &difference) {
  std::string text = formatv("argument {0} at byte {1}: expected {2}, got {3}",
                             difference.argument, difference.offset,
                             difference.expected, difference.actual);
  if (!difference.instruction.empty())
    text += formatv(", from thread {0} of workgroup {1}",
                    formatIndex(difference.thread),
                    formatIndex(difference.workgroup));
  return text;
}

void printEvidence(raw_ostream &stream, const KernelEvidence &evidence) {
  if (!evidence.detail.empty())
    stream << "  " << evidence.detail << "\n";
  StringRef store;
  for (const Difference &difference : evidence.differences) {
    if (std::exchange(store, difference.instruction) != store && !store.empty())
      stream << "  " << store.trim() << "\n";
    stream << "    " << describeDifference(difference) << "\n";
  }
  if (size_t more = evidence.differenceCount - evidence.differences.size())
    stream << "    and " << more << " more\n";
  for (const Race &race : evidence.races)
    stream << formatv(
        "  race on {0} at byte {1}: {2} in thread {3}, and {4} in thread {5}\n",
        race.memory, race.offset, formatLocation(race.first.location),
        formatIndex(race.first.thread), formatLocation(race.second.location),
        formatIndex(race.second.thread));
}

} // namespace lanefuzz
