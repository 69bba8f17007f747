// The reference on LLVM IR: poison, control flow, memory, atomics and floats.

#include "exec/reference/KernelReference.h"
#include "ir/LlvmText.h"
#include "tests/support/Cases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

#include <gmock/gmock.h>

using namespace llvm;
using testing::HasSubstr;

namespace lanefuzz::test {
namespace {

/// A kernel for gfx942 whose `body` defines the i32 `%r`, which each thread
/// stores. It can use `%id`, `%odd`, `%zeros`, `@tile` and `@twice`.
class Kernel {
public:
  explicit Kernel(const std::string &body, unsigned threads = 64) {
    std::string text = R"(
      @tile = addrspace(3) global [128 x i32] poison
      define i32 @twice(i32 noundef %x) {
        %r = add i32 %x, %x
        ret i32 %r
      }
      define amdgpu_kernel void @k(ptr addrspace(1) %out,
                                   ptr addrspace(1) %zeros) convergent {
      entry:
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %odd = trunc i32 %id to i1
      )" + body + R"(
        %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
        store i32 %r, ptr addrspace(1) %to
        ret void
      })";
    module = orDie(parseLlvm({text, "test"}, context,
                             Triple("amdgcn-amd-amdhsa").computeDataLayout()));
    EXPECT_EQ(toString(verifyLlvm(*module)), "");
    Argument buffer = {Argument::Kind::Buffer, std::vector<uint8_t>(512)};
    launch = {"k", threads, {buffer, buffer}};
    evaluation = evaluateKernel(*module->getFunction("k"), target("gfx942"),
                                launch, {.instructionBudget = 2000});
  }

  /// Of the first four threads: `?` follows a disputed value, `~` a bounded one
  /// and `*` one of several, and `-` is anything.
  std::string results() const {
    if (evaluation.status != KernelEvaluation::Status::Defined)
      return evaluation.reason;
    const ExpectedBuffer &buffer = evaluation.buffers.front();
    Strings words;
    for (size_t at : {0, 4, 8, 12}) {
      uint32_t value = 0;
      std::memcpy(&value, &buffer.bytes[at], sizeof value);
      constexpr const char *marks[] = {"", "?", "~", "*"};
      Certainty certainty = buffer.certainty[at];
      words.push_back(certainty == Certainty::Unconstrained
                          ? "-"
                          : std::to_string(value) + marks[int(certainty)]);
    }
    return join(words, " ");
  }

  /// Whether the threads may store these values.
  bool allows(ArrayRef<uint32_t> values) const {
    std::vector<Argument> actual = launch.arguments;
    actual[1].bytes = evaluation.buffers[1].bytes;
    std::memcpy(actual[0].bytes.data(), values.data(), 4 * values.size());
    return compare(evaluation, actual).empty();
  }

  KernelEvaluation evaluation;

private:
  LLVMContext context;
  std::unique_ptr<Module> module;
  Launch launch;
};

} // namespace

static std::string run(const std::string &body, unsigned threads = 64) {
  return Kernel(body, threads).results();
}

TEST(KernelReference, NotesALoadThatRacesWithAStoreOfTheSameValue) {
  Kernel racing("%r = load i32, ptr addrspace(1) %zeros\n"
                "store i32 %r, ptr addrspace(1) %zeros",
                128);
  EXPECT_EQ(racing.results(), "0 0 0 0");
  EXPECT_TRUE(racing.evaluation.hasUnorderedAccesses);
  Kernel storing("%r = add i32 %id, 0\nstore i32 0, ptr addrspace(1) %zeros",
                 128);
  EXPECT_FALSE(storing.evaluation.hasUnorderedAccesses);
}

TEST(KernelReference, TakesAnUpdateThatChangesNothingForAnAtomicLoad) {
  auto mayLoad = [](const std::string &operation, const std::string &operand) {
    return Kernel("%r = atomicrmw " + operation +
                  " ptr addrspace(1) %zeros, i32 " + operand + " monotonic")
        .evaluation.usesAtomicLoadsOrStores;
  };
  EXPECT_TRUE(mayLoad("umax", "0"));
  EXPECT_TRUE(mayLoad("and", "-1"));
  EXPECT_TRUE(mayLoad("max", "-2147483648"));
  EXPECT_FALSE(mayLoad("umax", "1"));
  EXPECT_FALSE(mayLoad("add", "%id"));
}

TEST(KernelReference, FlagsAndMetadataGivePoison) {
  EXPECT_EQ(run("%r = sub nuw i32 %id, 2"), "- - 0 1");
  EXPECT_EQ(run("%r = add nsw i32 %id, 2147483646"),
            "2147483646 2147483647 - -");
  EXPECT_EQ(run("%r = or disjoint i32 %id, 1"), "1 - 3 -");
  EXPECT_EQ(run("%r = lshr exact i32 %id, 1"), "0 - 1 -");
  EXPECT_EQ(run("%n = add i32 %id, 30  %r = shl i32 1, %n"),
            "1073741824 2147483648 - -");
  EXPECT_EQ(run("%n = sub i32 %id, 2  %c = icmp samesign ult i32 %n, 1"
                "%r = zext i1 %c to i32"),
            "- - 1 0");
  EXPECT_EQ(run("%r = call range(i32 0, 4) i32 @twice(i32 %id)"), "0 2 - -");
  EXPECT_EQ(run("%r = select i1 %odd, i32 poison, i32 7"), "7 - 7 -");
}

TEST(KernelReference, FreezeKeepsWhatIsDefined) {
  EXPECT_EQ(run("%p = sub nuw i32 %id, 2  %r = freeze i32 %p"), "- - 0 1");
  EXPECT_EQ(run("%f = freeze i32 poison  %r = and i32 %f, 0"), "0 0 0 0");
}

TEST(KernelReference, DppWithoutAnOldValueGivesNoPoison) {
  EXPECT_EQ(run("%r = call noundef i32 @llvm.amdgcn.update.dpp.i32(i32 poison, "
                "i32 %id, i32 273, i32 15, i32 15, i1 false)"),
            "- 0 1 2");
}

TEST(KernelReference, UndefinedBehaviourNamesItsInstruction) {
  EXPECT_THAT(run("%r = udiv i32 1, %id"), HasSubstr("udiv"));
  EXPECT_THAT(run("%r = call i32 @twice(i32 poison)"), HasSubstr("poison"));
  EXPECT_THAT(run("br i1 poison, label %a, label %a  a: %r = add i32 0, 0"),
              HasSubstr("branches on poison"));
  EXPECT_THAT(run("%p = getelementptr i8, ptr addrspace(1) %zeros, i32 512"
                  "%r = load i32, ptr addrspace(1) %p"),
              HasSubstr("out of bounds"));
  EXPECT_TRUE(Kernel("br label %a  a: br i1 %odd, label %a, label %b "
                     "b: %r = add i32 0, 0")
                  .evaluation.endless);
}

TEST(KernelReference, LanesTakeTheirOwnWays) {
  EXPECT_EQ(run(R"(switch i32 %id, label %end [i32 1, label %a  i32 2, label %b]
                a: br label %b
                b: %v = phi i32 [10, %a], [20, %entry]
                   br label %end
                end: %r = phi i32 [%v, %b], [30, %entry])"),
            "30 10 20 30");
  EXPECT_EQ(run(R"(%slot = alloca i32, addrspace(5)
                   %d = call i32 @twice(i32 %id)
                   store i32 %d, ptr addrspace(5) %slot
                   %r = load i32, ptr addrspace(5) %slot)"),
            "0 2 4 6");
}

/// Even lanes leave in the first iteration, and odd lanes in the second.
static std::string ballotBehindLoop(const std::string &token) {
  return R"(%all = call token @llvm.experimental.convergence.entry()
            br label %loop
      loop: %again = phi i1 [%odd, %entry], [false, %loop]
            %each = call token @llvm.experimental.convergence.loop()
                        ["convergencectrl"(token %all)]
            br i1 %again, label %loop, label %exit
      exit: %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true)
                        ["convergencectrl"(token )" +
         token + ")]  %r = trunc i64 %mask to i32";
}

TEST(KernelReference, TokensSayWhichLanesConverge) {
  EXPECT_EQ(run(ballotBehindLoop("%all"), 4), "15 15 15 15");
  EXPECT_EQ(run(ballotBehindLoop("%each"), 4), "5 10 5 10");
}

TEST(KernelReference, MeetingAheadOfThePostDominatorIsDisputed) {
  EXPECT_EQ(run(R"(br i1 %odd, label %a, label %b
                a: %one = icmp eq i32 %id, 1
                   br i1 %one, label %end, label %b
                b: %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true)
                   %low = trunc i64 %mask to i32
                   br label %end
                end: %r = phi i32 [0, %a], [%low, %b])",
                4),
            "13? 0 13? 13?");
}

static std::string exchangeBetweenWaves(const std::string &between) {
  return R"(%mine = getelementptr i32, ptr addrspace(3) @tile, i32 %id
            store i32 %id, ptr addrspace(3) %mine
         )" +
         between + R"(
            %other = xor i32 %id, 64
            %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %other
            %r = load i32, ptr addrspace(3) %theirs)";
}

TEST(KernelReference, OnlyABarrierWithFencesOrdersWaves) {
  std::string barrier = "call void @llvm.amdgcn.s.barrier() ";
  EXPECT_EQ(
      run(exchangeBetweenWaves("fence release " + barrier + "fence acquire"),
          128),
      "64 65 66 67");
  EXPECT_TRUE(Kernel(exchangeBetweenWaves(""), 128).evaluation.races);
  EXPECT_THAT(run("br i1 %odd, label %a, label %b  a: " + barrier +
                  "br label %b  b: %r = add i32 0, 0"),
              HasSubstr("only some lanes"));
}

TEST(KernelReference, StoresOfOneValueAreNoRace) {
  std::string rest = ", ptr addrspace(1) %zeros  %r = add i32 0, 0";
  EXPECT_FALSE(Kernel("store i32 7" + rest).evaluation.races);
  EXPECT_TRUE(Kernel("store i32 poison" + rest).evaluation.races);
  EXPECT_TRUE(Kernel("store i32 %id" + rest).evaluation.races);
}

TEST(KernelReference, AtomicsMayComeInAnyOrder) {
  Kernel kernel(
      "%step = add i32 %id, 1 "
      "%r = atomicrmw add ptr addrspace(1) %zeros, i32 %step monotonic",
      3);
  EXPECT_EQ(kernel.evaluation.buffers[1].bytes[0], 6);
  EXPECT_TRUE(kernel.allows({0, 1, 3}));
  EXPECT_TRUE(kernel.allows({5, 3, 0}));
  EXPECT_FALSE(kernel.allows({0, 0, 3}));
  EXPECT_FALSE(kernel.allows({0, 1, 2}));
}

TEST(KernelReference, FloatsAreExactUnlessFlagsAllowMore) {
  auto third = [](const std::string &flags) {
    return Kernel("%f = fdiv " + flags +
                      " float 1.0, 3.0  %r = bitcast float %f to i32",
                  1);
  };
  constexpr uint32_t nearest = 0x3eaaaaab;
  EXPECT_TRUE(third("").allows({nearest}));
  EXPECT_FALSE(third("").allows({nearest - 1}));
  EXPECT_TRUE(third("afn arcp").allows({nearest - 1}));
  EXPECT_FALSE(third("afn arcp").allows({nearest - 1000}));
}

TEST(KernelReference, ApproximateDoublesNeedFiniteOperands) {
  auto divide = [](const std::string &divisor) {
    return run("%f = fdiv afn double 1.0, " + divisor +
               "  %c = fcmp ogt double %f, 0.0  %r = zext i1 %c to i32");
  };
  EXPECT_EQ(divide("2.0"), "1 1 1 1");
  EXPECT_EQ(divide("0.0"), "- - - -");
}

TEST(KernelReference, ALoadOfBitsNeedsAStoreOfThem) {
  EXPECT_EQ(run(R"(%slot = alloca i32, addrspace(5)
                   store i32 %id, ptr addrspace(5) %slot
                   %bit = load i1, ptr addrspace(5) %slot
                   %r = zext i1 %bit to i32)"),
            "0 1 - -");
}

TEST(KernelReference, ReadsOnlyEmptyInlineAssembly) {
  EXPECT_EQ(run(R"(%r = call i32 asm "; keep $0", "=v,0"(i32 %id))"),
            "0 1 2 3");
  EXPECT_EQ(run(R"(%r = call i32 asm "", "=s,0"(i32 %id))"), "- - - -");
  EXPECT_EQ(run(R"(%r = call i32 asm "; def $0", "=v"())"), "- - - -");
  EXPECT_EQ(run(R"(%r = call i32 asm "v_mov_b32 $0, 1", "=v"())"),
            "inline assembly");
}

TEST(KernelReference, RefinementMayOnlyRemovePoison) {
  Kernel plain("%r = sub i32 %id, 2"), flagged("%r = sub nuw i32 %id, 2");
  EXPECT_EQ(compareRefinement(flagged.evaluation, plain.evaluation).size(), 0U);
  EXPECT_EQ(compareRefinement(plain.evaluation, flagged.evaluation).size(), 2U);
}

} // namespace lanefuzz::test
