// Without the reference nobody knows whether a program is defined. So a set of
// inputs counts only if every configuration runs it cleanly, and a difference
// is a miscompile only if the IR has nothing that could allow one.

#include "oracle/ConfigComparison.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

using Compiled = KernelOracle::Compiled;
using Status = LaunchResult::Status;
using Buffers = std::vector<Argument>;

static bool computesFloats(const Instruction &instruction) {
  return (isa<FPMathOperator>(instruction) ||
          isa<FPTruncInst, FPExtInst>(instruction)) &&
         !isa<PHINode, SelectInst>(instruction);
}

/// Whether a compiler has a choice of what it gives.
static bool leavesAChoice(const Instruction &instruction) {
  auto isUndefined = [](const Value *operand) {
    const auto *constant = dyn_cast<Constant>(operand);
    return constant && (isa<UndefValue>(constant) ||
                        constant->containsUndefOrPoisonElement());
  };
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  bool isGeneric =
      call
          ? callee && callee->isIntrinsic() && !callee->isTargetIntrinsic()
          : !isa<LoadInst, GetElementPtrInst, PHINode, AllocaInst>(instruction);
  return computesFloats(instruction) || instruction.isAtomic() ||
         isa<PtrToIntInst>(instruction) ||
         any_of(instruction.operands(), isUndefined) ||
         (isGeneric && !instruction.getType()->isVoidTy() &&
          canCreateUndefOrPoison(cast<Operator>(&instruction)));
}

static const Instruction *findInstruction(const Module &module,
                                          bool (*holds)(const Instruction &)) {
  for (const Function &function : module)
    for (const Instruction &instruction : instructions(function))
      if (holds(instruction))
        return &instruction;
  return nullptr;
}

static uint32_t wordAt(ArrayRef<uint8_t> bytes, size_t offset) {
  uint32_t word = 0;
  llvm::copy(bytes.drop_front(offset).take_front(4),
             reinterpret_cast<uint8_t *>(&word));
  return word;
}

/// As f32, with room for a fused multiply-add.
static bool areCloseFloats(uint32_t first, uint32_t second) {
  float a = bit_cast<float>(first), b = bit_cast<float>(second);
  return (std::isnan(a) && std::isnan(b)) ||
         (std::isnormal(a) && std::abs(a - b) <= 1e-4F * std::abs(a));
}

namespace {

/// The runs of all configurations on one set of inputs.
struct Runs {
  /// Where `run` differs from `usual`, less what depends on garbage in either.
  std::vector<Difference> differences(size_t usual, size_t run) const;

  /// Each twice, with different garbage and a different order of the waves.
  std::vector<Buffers> first, second;
  bool hasFloats;
};

} // namespace

std::vector<Difference> Runs::differences(size_t usual, size_t run) const {
  std::vector<Difference> found;
  for (unsigned argument : seq<unsigned>(first[run].size())) {
    auto bytesOf = [&](const Buffers &buffers) {
      return ArrayRef(buffers[argument].bytes);
    };
    if (bytesOf(first[usual]) == bytesOf(first[run]))
      continue;
    for (size_t at = 0; at < bytesOf(first[run]).size(); at += 4) {
      uint32_t expected = wordAt(bytesOf(first[usual]), at),
               actual = wordAt(bytesOf(first[run]), at);
      if (expected == actual ||
          expected != wordAt(bytesOf(second[usual]), at) ||
          actual != wordAt(bytesOf(second[run]), at) ||
          (hasFloats && areCloseFloats(expected, actual)))
        continue;
      found.push_back(
          {.argument = argument,
           .offset = at,
           .size = 4,
           .expected = formatv("{0:x} as most configurations give", expected),
           .actual = formatv("{0:x}", actual)});
    }
  }
  return found;
}

static void keepWorse(KernelOutcome &kept, KernelOutcome outcome,
                      unsigned set) {
  if (outcome.verdict < Verdict::Agree)
    outcome.inputSet = set;
  if (outcome.verdict < kept.verdict)
    kept = std::move(outcome);
}

/// Returns why the runs cannot be compared, if so.
static std::optional<std::string> runAll(ArrayRef<Compiled *> all,
                                         Launch launch, unsigned set,
                                         bool hasAssembly, Runs &runs) {
  std::optional<std::string> problem;
  bool writes = false;
  for (Compiled *each : all) {
    LaunchResult result = each->emulator->run(launch);
    // Inline assembly has to bring its own waits.
    if (result.status == Status::Invalid && !hasAssembly)
      keepWorse(
          each->outcome,
          {{Verdict::InvalidOutput, result.reason}, {.detail = result.detail}},
          set);
    if (result.status != Status::Finished) {
      problem = problem.value_or("on the emulator: " + result.reason);
      continue;
    }
    for (auto [before, after] : zip_equal(launch.arguments, result.arguments))
      writes |= before.bytes != after.bytes;
    runs.first.push_back(std::move(result.arguments));
    ++launch.garbageSeed;
    runs.second.push_back(each->emulator->run(launch).arguments);
    --launch.garbageSeed;
  }
  return problem || writes ? problem : "it changes no buffer";
}

void compareWithEachOther(MutableArrayRef<Compiled> compiled,
                          const Module &module, ArrayRef<Launch> launches,
                          ArrayRef<unsigned> sets, StringRef reason) {
  SmallVector<Compiled *> all;
  for (Compiled &each : compiled)
    if (each.emulator) {
      each.outcome = {{Verdict::Unsupported}};
      all.push_back(&each);
    }
  std::string how =
      ("by comparing the configurations, since the reference cannot read it: " +
       reason)
          .str();
  const Instruction *choice = findInstruction(module, leavesAChoice);
  std::optional<std::string> problem;
  for (auto [launch, set] : zip_equal(launches, sets)) {
    Runs runs{.hasFloats = findInstruction(module, computesFloats) != nullptr};
    std::optional<std::string> failed =
        runAll(all, launch, set, hasInlineAssembly(module), runs);
    if (!failed && all.size() == 1)
      failed = "only one configuration compiles";
    if (failed) {
      problem = problem.value_or(*failed);
      continue;
    }
    auto supporters = [&](size_t usual) {
      return count_if(seq(all.size()), [&](size_t run) {
        return runs.differences(usual, run).empty();
      });
    };
    size_t usual = 0;
    for (size_t run = 1;
         run < all.size() && size_t(2 * supporters(usual)) <= all.size(); ++run)
      usual = supporters(run) > supporters(usual) ? run : usual;

    for (auto [run, each] : enumerate(all)) {
      KernelOutcome outcome = {{Verdict::Agree, how}};
      std::vector<Difference> differences = runs.differences(usual, run);
      if (!differences.empty()) {
        outcome.verdict = choice ? Verdict::SpecGap : Verdict::Miscompile;
        outcome.reason = formatv("argument {0} differs, {1}",
                                 differences.front().argument, how);
        if (choice)
          outcome.reason +=
              formatv("; `{0}` may allow that",
                      StringRef(formatv("{0}", *choice).str()).trim());
        outcome.evidence = {ArrayRef(differences).take_front(8),
                            differences.size()};
      }
      keepWorse(each->outcome, std::move(outcome), set);
    }
  }

  for (Compiled *each : all) {
    KernelOutcome &outcome = each->outcome;
    outcome.evidence.comparedConfigurations = true;
    if (outcome.verdict != Verdict::Unsupported)
      outcome.ranOn = {"emulator"};
    else
      outcome.reason =
          formatv("the reference cannot read it: {0}; and its configurations "
                  "cannot be compared: {1}",
                  reason, problem.value_or(""));
  }
}

} // namespace lanefuzz
