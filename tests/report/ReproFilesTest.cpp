// What the export says of faults whose cause is known, and what it leaves
// unsaid. tests/commands/export*.test run the files.

#include "report/ReproFiles.h"
#include "oracle/Oracle.h"
#include "support/Error.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

namespace {

struct Exported {
  Finding finding;

  /// As one line.
  std::string explanation() const {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(*finding.evidence.getString("explanation"), words);
    return llvm::join(words, " ");
  }
  const llvm::json::Object &wave() const {
    return *finding.evidence.getObject("lanes");
  }
  const llvm::json::Object &lane(size_t number) const {
    return *(*wave().getArray("lanes"))[number].getAsObject();
  }
  /// Where the lane should read and where it does, or -1.
  std::pair<int64_t, int64_t> reads(size_t number) const {
    return {lane(number).getInteger("should_read").value_or(-1),
            lane(number).getInteger("did_read").value_or(-1)};
  }
  bool statesFault() const {
    return *finding.evidence.getObject("lit_test")->getBoolean("states_fault");
  }
};

/// Every compile fails, as when the machine runs out of memory.
class BrokenToolchain : public Toolchain {
public:
  llvm::Expected<Compilation> compile(const CompileRequest &) override {
    return makeError("the compiler's process was killed");
  }
  std::string version() const override { return "0"; }
  std::optional<std::string> revision() const override { return std::nullopt; }
};

} // namespace

static Failure failureOf(Case program, Toolchain &toolchain) {
  Outcome outcome = orDie(Oracle(toolchain).judge(program)).front();
  EXPECT_LT(outcome.verdict, Verdict::Agree) << outcome.reason;
  return {std::move(program), outcome};
}

static Exported exportWith(const Failure &failure,
                           const std::optional<Blame> &blame,
                           Toolchain &toolchain) {
  Finding finding = describeReduced(failure, failure, blame);
  EXPECT_EQ(toString(addReproFiles(finding, failure, blame, toolchain)), "");
  return {std::move(finding)};
}

static Exported exported(
    Case program,
    const std::unique_ptr<Toolchain> &toolchain = createLinkedToolchain()) {
  Failure failure = failureOf(std::move(program), *toolchain);
  Judge judge = [&](llvm::ArrayRef<Case> programs) {
    return Oracle(*toolchain).judge(programs);
  };
  return exportWith(failure, orDie(findBlame(failure, judge, *toolchain)),
                    *toolchain);
}

static std::unique_ptr<Toolchain> inAssembly(const char *pattern,
                                             const char *replacement) {
  return plantFault(kinds::assembly, replacing(pattern, replacement));
}

static constexpr const char *mirroredDifference = R"(
  func.func @f(%x: i32, %y: i32) -> i32 {
    %moved = amdgpu.dpp %x %x row_mirror(unit) {bound_ctrl = true} : i32
    %result = arith.subi %y, %moved : i32
    return %result : i32
  })";

static constexpr const char *rotation = R"(
  func.func @f(%x: i32) -> i32 {
    %moved = amdgpu.dpp %x %x row_ror(3 : i32) : i32
    return %moved : i32
  })";

TEST(Explanation, TracesLanesThroughArithmetic) {
  Exported result = exported(parseCase(mirroredDifference));
  for (int lane : llvm::seq(64))
    EXPECT_THAT(result.reads(lane), Pair(lane ^ 15, lane));
  EXPECT_THAT(
      result.explanation(),
      AllOf(
          StartsWith("The kernel compiled for gfx942 computes wrong values: "
                     "result 0 differs"),
          HasSubstr("should depend on the value that argument 1 has in lane N. "
                    "In the compiled code it depends on the value in lane N ^ "
                    "15 instead"),
          HasSubstr("gcn-dpp-combine adds or changes only this cross-lane "
                    "instruction, so it is the likely fault: v_subrev_u32_dpp"),
          HasSubstr("dpp_ctrl = 0x140"), HasSubstr("no recorded results")));
}

TEST(Explanation, NamesTheOnlyMoveIfItsConstantsAreWrong) {
  Exported result =
      exported(parseCase(rotation), inAssembly("row_ror:3", "row_ror:4"));
  EXPECT_THAT(result.reads(5), Pair(2, 1));
  EXPECT_THAT(result.reads(17), Pair(30, 29));
  EXPECT_THAT(result.explanation(),
              AllOf(HasSubstr("its constants choose the wrong source"),
                    HasSubstr("dpp_ctrl = 0x124")));
  EXPECT_TRUE(result.statesFault());
}

TEST(Explanation, DoesNotBlameAMoveThatReadsTheRightLane) {
  Exported result = exported(
      parseCase(rotation), inAssembly(R"(\tglobal_store_dword (v\d+), (v\d+))",
                                      "\tv_not_b32 $2, $2\n$&"));
  EXPECT_THAT(result.reads(5), Pair(2, 2));
  EXPECT_THAT(result.explanation(),
              HasSubstr("No single instruction could be blamed"));
  EXPECT_FALSE(result.statesFault());
}

TEST(Explanation, NamesNeitherOfTwoMovesThatCouldBeAtFault) {
  Exported result = exported(parseCase(R"(
    func.func @f(%x: i32) -> i32 {
      %once = amdgpu.dpp %x %x row_ror(3 : i32) : i32
      %twice = amdgpu.dpp %once %once row_ror(5 : i32) : i32
      return %twice : i32
    })"),
                             inAssembly("row_ror:3", "row_ror:4"));
  EXPECT_THAT(result.reads(12), Pair(4, 3));
  EXPECT_THAT(result.explanation(),
              HasSubstr("No single instruction could be blamed"));
}

TEST(Explanation, GivesNoSourceToALaneThatReadsSeveral) {
  Exported result = exported(parseCase(R"(
    func.func @f(%x: i32) -> i32 {
      %moved = amdgpu.dpp %x %x row_mirror(unit) : i32
      %least = arith.minui %x, %moved : i32
      return %least : i32
    })"),
                             inAssembly("row_mirror", "row_half_mirror"));
  for (int lane : llvm::seq(64))
    EXPECT_THAT(result.reads(lane), Pair(-1, -1));
}

// Lane 9 is overwritten because lane 1 takes the branch, but reads nothing
// there. And the code at O0, which is right, differs too much to compare.
TEST(Explanation, DoesNotReportAConditionAsASource) {
  Exported result = exported(parseCase(R"(
    func.func @f(%u: i32 {lanefuzz.uniform}, %x: i32, %y: i32,
        %take: i1 {lanefuzz.values = dense<[0, 1, 0, 0, 0, 0, 0, 0, 0, 0]> : tensor<10xi1>}) -> i32 {
      %lane = arith.constant 9 : i32
      %result = scf.if %take -> i32 {
        %written = llvm.call_intrinsic "llvm.amdgcn.writelane"(%u, %lane, %x) : (i32, i32, i32) -> i32
        scf.yield %written : i32
      } else {
        scf.yield %y : i32
      }
      return %result : i32
    })",
                                       "gfx1030-w64"));
  EXPECT_EQ(result.lane(9).getBoolean("wrong"), true);
  EXPECT_THAT(result.reads(9), Pair(-1, -1));
  EXPECT_THAT(result.explanation(),
              HasSubstr("No single instruction could be blamed"));
}

// The fold changes nothing in the instruction but the kind of a register.
TEST(Explanation, NamesAnInstructionThatGainsAScalarOperand) {
  Exported result = exported(parseCase(R"(
    func.func @f(%x: i32, %old: i32, %u: i32 {lanefuzz.uniform}) -> i32 {
      %one = arith.constant 1 : i32
      %moved = amdgpu.dpp %old %u row_mirror(unit) {bound_ctrl = true} : i32
      %sum = arith.addi %moved, %x : i32
      %result = arith.addi %sum, %one : i32
      return %result : i32
    })",
                                       "gfx1201"));
  EXPECT_THAT(result.explanation(),
              HasSubstr("the likely fault: v_add3_u32_e64_dpp"));
  EXPECT_THAT(
      result.finding.files.at("narrow-test.ll"),
      HasSubstr("CHECK-NOT: v_add3_u32_e64_dpp v{{[^ ,]+}}, v{{[^ ,]+}}, s{{"));
}

// The pass only drops the empty arm, which brings out a fault of the backend.
TEST(Explanation, DoesNotReportARemovedBranchAsAMove) {
  Exported result = exported(parseCase(R"(
    func.func @f(%x: i32, %u: i32 {lanefuzz.uniform}, %skip: i1) -> i32 {
      %lane = arith.constant 3 : i32
      %result = scf.if %skip -> i32 {
        scf.yield %x : i32
      } else {
        %written = llvm.call_intrinsic "llvm.amdgcn.writelane"(%u, %lane, %u) : (i32, i32, i32) -> i32
        scf.yield %written : i32
      }
      return %result : i32
    })"));
  EXPECT_THAT(result.explanation(),
              HasSubstr("No single instruction could be blamed"));
}

TEST(Explanation, CountsLanesWithinTheFirstWrongWave) {
  PartialConfig flags;
  flags.threads = 80;
  Exported result = exported(parseCase(R"(
    func.func @f(%x: i32) -> i32 {
      %moved = amdgpu.dpp %x %x row_ror(3 : i32) : i32
      %thread = gpu.thread_id x
      %wave = arith.constant 64 : index
      %first = arith.cmpi ult, %thread, %wave : index
      %result = arith.select %first, %x, %moved : i32
      return %result : i32
    })",
                                       "gfx942", flags),
                             inAssembly("row_ror:3", "row_ror:4"));
  EXPECT_EQ(result.wave().getInteger("first_thread"), 64);
  EXPECT_EQ(result.wave().getInteger("wave_size"), 64);
  EXPECT_EQ(result.wave().getArray("lanes")->size(), 16U);
  EXPECT_THAT(result.reads(5), Pair(2, 1));
}

TEST(Explanation, SeesTheUpperHalfOfABallotLost) {
  Exported result = exported(
      parseCase(R"(
        func.func @f(%p: i1 {lanefuzz.values = dense<true> : tensor<64xi1>}) -> i64 {
          %mask = gpu.ballot %p : i64
          return %mask : i64
        })"),
      plantFault(kinds::translated,
                 replacing(R"(%(\d+) = (call i64 @llvm\.amdgcn\.ballot[^\n]*))",
                           "%whole = $2\n%$1 = and i64 %whole, 4294967295")));
  EXPECT_THAT(
      result.explanation(),
      AllOf(HasSubstr(
                "upper half of the ballot, for lanes 32-63, is wrong: it is 0"),
            HasSubstr("The ballot lacks lanes 32-63."),
            HasSubstr("in lanes 0-63. In the compiled code it depends on the "
                      "value in lanes 0-31"),
            HasSubstr("lacks gpu.ballot")));
  EXPECT_EQ(result.lane(0).getString("expected"), "0xffffffffffffffff");
  EXPECT_EQ(result.lane(0).getString("actual"), "0x00000000ffffffff");
}

TEST(Explanation, DecodesAWrongShuffleOfSpirv) {
  Exported result =
      exported(parseCase(R"(
        func.func @f(%x: i32) -> i32 {
          %mask = arith.constant 1 : i32
          %width = arith.constant 8 : i32
          %value, %valid = gpu.shuffle xor %x, %mask, %width : i32
          return %value : i32
        })",
                         "spirv-w8"),
               inAssembly(R"((ShuffleXor.*) %uint_1)", "$1 %uint_3"));
  EXPECT_THAT(result.explanation(),
              AllOf(HasSubstr("in lane N ^ 1. In the compiled code it depends "
                              "on the value in lane N ^ 3"),
                    HasSubstr("Mask = 3")));
  EXPECT_TRUE(result.statesFault());
}

TEST(Explanation, TellsGarbageFromAMissingStore) {
  EXPECT_THAT(
      exported(parseCase(rotation), inAssembly(R"(\tglobal_store.*)", ""))
          .explanation(),
      AllOf(HasSubstr("does not store"), Not(HasSubstr("garbage"))));
  EXPECT_THAT(
      exported(parseCase(rotation), inAssembly(R"(\tglobal_load.*)", ""))
          .explanation(),
      AllOf(HasSubstr("garbage"), Not(HasSubstr("does not store"))));
}

TEST(Explanation, SaysWhetherAnUnverifiedRuleDecides) {
  // The first row is right only if `row_bcast` leaves it alone.
  Exported gap = exported(parseCase(R"(
        func.func @f(%x: i32, %old: i32) -> i32 {
          %moved = rocdl.update.dpp %old, %x with 322, 14, 15, false : i32
          return %moved : i32
        })"),
                          inAssembly("row_mask:0xe", "row_mask:0xf"));
  EXPECT_THAT(
      gap.explanation(),
      AllOf(StartsWith("The kernel compiled for gfx942 may be wrong"),
            HasSubstr("the code is correct: - row-bcast-low-rows: the emulator "
                      "assumes that the rows that row_bcast does not reach")));

  Exported firm =
      exported(parseCase(rotation), inAssembly("row_ror:3", "row_bcast:15"));
  EXPECT_THAT(
      firm.explanation(),
      HasSubstr("wrong under their alternatives too: - row-bcast-low-rows"));
}

TEST(Explanation, NamesTheOperationThatMakesLanesDisputed) {
  PartialConfig flags;
  flags.threads = 16;
  // The permute reads a lane that the wave lacks. The move passes that on.
  Exported result = exported(parseCase(R"(
    func.func @f(%x: i32) -> i32 {
      %address = arith.constant 80 : i32
      %read = rocdl.ds_bpermute %address, %x : (i32, i32) -> i32
      %moved = amdgpu.dpp %x %read row_ror(3 : i32) : i32
      return %moved : i32
    })",
                                       "gfx942", flags));
  EXPECT_EQ(result.finding.verdict, Verdict::SpecGap);
  EXPECT_THAT(result.explanation(),
              AllOf(HasSubstr("The doubt comes from: - rocdl.ds_bpermute: The "
                              "ISA says that reading an inactive lane gives 0"),
                    Not(HasSubstr("- amdgpu.dpp"))));
}

TEST(Explanation, ListsSgprSpillsLast) {
  Exported result = exported(
      parseCase(rotation), inAssembly(R"(\tglobal_load_dword (v\d+).*)",
                                      "\tv_writelane_b32 $1, s0, 5\n\ts_nop 4\n"
                                      "\tv_readlane_b32 s0, $1, 5\n\ts_nop 4"));
  EXPECT_THAT(
      result.explanation(),
      HasSubstr(
          "the last 2 look like spills and reloads of SGPRs: v_mov_b32_dpp"));
}

TEST(Explanation, NamesTheInstructionThatLacksAWait) {
  Exported result =
      exported(parseCase(rotation), inAssembly(R"(\ts_waitcnt vmcnt.*)", ""));
  EXPECT_EQ(result.finding.verdict, Verdict::InvalidOutput);
  EXPECT_THAT(result.explanation(),
              HasSubstr("The error is about this instruction: v_mov_b32_dpp"));
}

TEST(Export, AFailingToolchainOmitsOnlyItsFiles) {
  Failure failure =
      failureOf(parseCase(mirroredDifference), *createLinkedToolchain());
  BrokenToolchain broken;
  Exported result =
      exportWith(failure, Blame{Blame::Kind::Tool, "llc", "llc"}, broken);
  EXPECT_THAT(result.finding.files,
              ElementsAre(Key("case.mlir"), Key("kernel.mlir"),
                          Key("original.mlir"), Key("report.md"),
                          Key("repro.sh")));
  EXPECT_EQ(
      result.finding.evidence.getObject("not_exported")->getString("kernel.s"),
      "the compiler's process was killed");
  EXPECT_THAT(result.reads(0), Pair(15, -1));
}

TEST(Export, SpellsOutTheConfiguration) {
  PartialConfig flags;
  flags.opt = 3;
  flags.threads = 80;
  flags.knownSize = false;
  flags.passes = {"cse", "sccp"};
  flags.llcArgs = {"-amdgpu-dpp-combine=1"};
  EXPECT_THAT(exported(parseCase(mirroredDifference, "gfx942", flags))
                  .finding.files.at("report.md"),
              AllOf(HasSubstr("compiled for gfx942 (waves of 64 lanes) at "
                              "`-O3` with SelectionDAG, for one workgroup of "
                              "80 threads. The compiler is not told the size"),
                    HasSubstr("`mlir-opt` runs `cse`, `sccp`. `llc` also gets "
                              "`-amdgpu-dpp-combine=1`."),
                    HasSubstr("# No command fails.")));
}

TEST(Export, EscapesCompilerMessages) {
  std::string words = "```\n# @all\nRUN: false\nCHECK: \xff ````";
  Failure failure = {
      parseCase(rotation),
      {Verdict::Crash, words,
       CompileFailure{CompileFailure::Kind::Crash, "llc", "", words, words}}};
  Exported result =
      exportWith(failure, Blame{Blame::Kind::MachinePass, "a`b\n<i>", "llc"},
                 *createLinkedToolchain());
  const auto &files = result.finding.files;
  EXPECT_THAT(files.at("report.md"),
              AllOf(StartsWith("# [AMDGPU] Crash on gfx942 in `` a`b <i> `` "),
                    HasSubstr("\n`````text\n```\n# @all\n"),
                    HasSubstr(" ````\n`````\n")));
  EXPECT_TRUE(llvm::json::isUTF8(files.at("report.md")));
  EXPECT_THAT(files.at("test.ll"),
              AllOf(Not(HasSubstr("RUN: false")), Not(HasSubstr("CHECK:"))));
  EXPECT_THAT(files.at("repro.sh"), Not(HasSubstr("\nRUN")));
}
