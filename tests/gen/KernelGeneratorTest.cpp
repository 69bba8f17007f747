// The guarantees of the generator of kernels in LLVM IR.

#include "gen/kernel/KernelGenerator.h"
#include "exec/reference/KernelReference.h"
#include "ir/LlvmText.h"
#include "ir/OpTable.h"
#include "tests/support/Cases.h"

#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace lanefuzz::test {
namespace {

class KernelsOfEachTarget : public testing::TestWithParam<std::string> {
protected:
  KernelCase generate(uint64_t number,
                      const PartialKernelConfig &flags = {}) const {
    return generateKernel(context(), flags, target(GetParam()), number);
  }
};

struct ByteCounts {
  uint64_t changed = 0, unconstrained = 0;
};

} // namespace

static void expectDefined(const KernelCase &program, unsigned set,
                          ByteCounts &counts) {
  LLVMContext context;
  std::unique_ptr<Module> module = parseOwnLlvm(program.llvmIr, context);
  const Function &kernel = *module->getFunction(program.kernel);
  Launch launch = program.makeLaunch(kernel, set);
  KernelEvaluation result = evaluateKernel(kernel, program.target(), launch,
                                           {.instructionBudget = 50'000});
  ASSERT_EQ(result.reason, "") << program.print();
  ASSERT_TRUE(result.hasOutput) << program.print();
  ASSERT_EQ(result.disputedControl, "") << program.print();
  const ExpectedBuffer &out = result.buffers.front();
  for (auto [before, after, certainty] :
       zip_equal(launch.arguments.front().bytes, out.bytes, out.certainty)) {
    counts.changed += before != after;
    counts.unconstrained += certainty == Certainty::Unconstrained;
  }
}

TEST_P(KernelsOfEachTarget, AreDefinedAndMostOfTheirOutputIsChecked) {
  ByteCounts counts;
  for (uint64_t number : seq(600))
    ASSERT_NO_FATAL_FAILURE(
        expectDefined(generate(number), number % 8, counts));
  EXPECT_LT(counts.unconstrained * 10, counts.changed);
}

TEST_P(KernelsOfEachTarget, AreDefinedWithAnyNumberOfThreads) {
  ByteCounts counts;
  PartialKernelConfig flags;
  for (uint64_t number : seq(maxGeneratedThreads / 2)) {
    flags.config.threads = 2 * number + 1 + number % 2;
    ASSERT_NO_FATAL_FAILURE(
        expectDefined(generate(number, flags), number % 8, counts));
  }
}

static void collectConstructs(Function &function,
                              std::set<std::string> &found) {
  CycleInfo cycles;
  cycles.compute(function);
  for (const Cycle *cycle : cycles.toplevel_cycles()) {
    SmallVector<BasicBlock *> exiting;
    cycle->getExitingBlocks(exiting);
    if (exiting.size() > 1)
      found.insert("a loop with several exits");
    if (!cycle->isReducible())
      found.insert("an irreducible loop");
  }
  unsigned returns = 0;
  for (Instruction &instruction : instructions(function)) {
    returns += isa<ReturnInst>(instruction);
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
      found.insert(Intrinsic::getBaseName(call->getIntrinsicID()).str());
    else
      found.insert(instruction.getOpcodeName());
  }
  if (returns > 1)
    found.insert("an early return");
}

TEST_P(KernelsOfEachTarget, HaveEveryConstructAndEveryIntrinsicOfTheTable) {
  std::set<std::string> found;
  for (uint64_t number : seq(2500)) {
    LLVMContext context;
    std::unique_ptr<Module> module =
        parseOwnLlvm(generate(number).llvmIr, context);
    for (Function &function : *module)
      if (!function.isDeclaration())
        collectConstructs(function, found);
  }
  for (const char *construct :
       {"a loop with several exits", "an irreducible loop", "an early return",
        "switch", "call", "alloca", "atomicrmw", "cmpxchg", "fence", "fneg",
        "llvm.memmove", "llvm.lifetime.end", "inttoptr", "unreachable"})
    EXPECT_TRUE(found.contains(construct)) << construct;

  const Target &chip = target(GetParam());
  for (const OpRow &row : opTable()) {
    StringRef name = row.llvmName().split("{0}").first;
    auto usual =
        map_to_vector(row.immediates, std::mem_fn(&Immediate::defaultValue));
    if (name.empty() || !row.runsOn(chip) ||
        (row.mayBeDisputed && row.mayBeDisputed({chip, true}, usual)))
      continue;
    auto next = found.lower_bound(name.str());
    EXPECT_TRUE(next != found.end() && StringRef(*next).starts_with(name))
        << row.name();
  }
}

TEST_P(KernelsOfEachTarget, DependOnTheirSeedAndNumberAlone) {
  PartialKernelConfig otherSeed;
  otherSeed.config.seed = 1;
  std::string first = generate(7).llvmIr;
  EXPECT_NE(generate(8).llvmIr, first);
  EXPECT_NE(generate(7, otherSeed).llvmIr, first);
  EXPECT_EQ(generate(7).llvmIr, first);
}

INSTANTIATE_TEST_SUITE_P(Generator, KernelsOfEachTarget,
                         testing::Values("gfx950", "gfx1100-w64", "gfx1250",
                                         "sm_90"));

} // namespace lanefuzz::test
