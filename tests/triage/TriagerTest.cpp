// From failures of the linked LLVM, and from planted ones, to blame and
// signatures.

#include "triage/Triager.h"
#include "gen/Generator.h"
#include "tests/support/Cases.h"
#include "tests/support/Planted.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using namespace testing;

static Finding examine(const Case &program, Toolchain &toolchain) {
  Oracle oracle(toolchain);
  Outcome outcome = orDie(oracle.judge(program)).front();
  EXPECT_TRUE(isFinding(outcome.verdict)) << program.print();
  return orDie(Triager(oracle, toolchain).examine({program.clone(), outcome}));
}

static Finding examine(const Case &program) {
  return examine(program, *createLinkedToolchain());
}

static Case withDpp(llvm::StringRef targetName, llvm::StringRef source,
                    unsigned control, llvm::StringRef user) {
  return parseCase(llvm::formatv(R"(
    func.func @f(%x: i32, %y: i32, %u: i32 {{lanefuzz.uniform}) -> i32 {{
      %zero = arith.constant 0 : i32
      %seven = arith.constant 7 : i32
      %moved = rocdl.update.dpp %zero, {0} with {1}, 15, 15, true : i32
      %result = {2}
      return %result : i32
    })",
                                 source, control, user)
                       .str(),
                   targetName);
}

TEST(Triager, WhatIsSavedOfAGeneratedFailureStillFails) {
  const std::pair<const char *, Rewrite> faults[] = {
      {"gfx942", replacing("v_xor_b32", "v_or_b32")},
      {"sm_90", replacing("xor.b32", "or.b32")},
      {"spirv-w8", replacing("OpBitwiseXor", "OpBitwiseOr")}};
  for (const auto &[name, fault] : faults) {
    auto toolchain = plantFault(kinds::assembly, fault);
    Oracle oracle(*toolchain);
    std::vector<Case> programs;
    for (uint64_t number : llvm::seq(48))
      programs.push_back(generateCase(context(), {}, target(name), number));
    std::vector<Outcome> outcomes =
        orDie(oracle.judge(programs, {.verify = false}));

    unsigned failures = 0;
    for (auto [program, outcome] : llvm::zip_equal(programs, outcomes)) {
      if (!isFinding(outcome.verdict) || ++failures > 3)
        continue;
      Finding finding = examine(program, *toolchain);
      Case saved = parseCase(finding.caseText(), name);
      EXPECT_LT(saved.countOperations(), program.countOperations());
      EXPECT_TRUE(isSameFailure(orDie(oracle.judge(saved)).front(), outcome))
          << finding.caseText();
    }
    EXPECT_GE(failures, 3U) << name;
  }
}

TEST(Signature, OneBugHasOneOnAllTargets) {
  const char *subtraction = "arith.subi %y, %moved : i32";
  Finding first = examine(withDpp("gfx942", "%x", 0x140, subtraction));
  EXPECT_EQ(first.blame, "gcn-dpp-combine");
  EXPECT_EQ(first.blameKind, "machine-pass");
  EXPECT_EQ(examine(withDpp("gfx1201", "%x", 0x1b, subtraction)).signature,
            first.signature);
}

TEST(Signature, BugsOfOnePassStayApart) {
  Finding reversed =
      examine(withDpp("gfx1100", "%x", 0x140, "arith.subi %y, %moved : i32"));
  Finding immediate = examine(
      withDpp("gfx1100", "%x", 0x140,
              "llvm.intr.sadd.sat(%moved, %seven) : (i32, i32) -> i32"));
  Finding wide = examine(parseCase(R"(
    func.func @f(%x: i32, %y: i32) -> i1 {
      %moved = rocdl.update.dpp %x, %x with 320, 15, 15, true : i32
      %low, %high = arith.mului_extended %moved, %y : i32
      %same = arith.cmpi eq, %low, %high : i32
      return %same : i1
    })",
                                   "gfx1201"));
  for (const Finding *each : {&reversed, &immediate, &wide})
    EXPECT_EQ(each->blame, "gcn-dpp-combine");
  EXPECT_THAT(
      (std::set{reversed.signature, immediate.signature, wide.signature}),
      SizeIs(3));
}

TEST(Signature, ASelectorsFaultsInControlFlowStayApart) {
  auto signatureWith = [](const char *op) {
    Case program = parseCase(llvm::formatv(R"(
      func.func @f(%x: i32, %c: i1) -> i32 {{
        %result = scf.if %c -> i32 {{
          %inner = {0} : i32
          scf.yield %inner : i32
        } else {{
          scf.yield %x : i32
        }
        return %result : i32
      })",
                                           op)
                                 .str());
    return signatureOf({std::move(program), {Verdict::Miscompile}},
                       Blame{Blame::Kind::Selector, "GlobalISel", "llc"});
  };
  EXPECT_EQ(signatureWith("arith.addi %x, %x"),
            signatureWith("arith.muli %x, %x"));
  EXPECT_THAT((std::set{signatureWith("arith.addi %x, %x"),
                        signatureWith("rocdl.readfirstlane %x"),
                        signatureWith("amdgpu.dpp %x %x row_mirror")}),
              SizeIs(3));
}

TEST(Signature, ACrashIsNamedForItsMessage) {
  auto crash = [](const char *message) {
    Outcome outcome = {
        Verdict::Crash, "",
        CompileFailure{CompileFailure::Kind::Crash, "llc", "a pass", message}};
    return unreducedSignatureOf(
        {withDpp("gfx942", "%x", 0, "arith.addi %moved, %y : i32"), outcome});
  };
  EXPECT_EQ(crash("Assertion `a' failed"), crash("Assertion `a' failed"));
  EXPECT_NE(crash("Assertion `a' failed"), crash("Assertion `b' failed"));
}

static constexpr llvm::StringLiteral usedInABranch = R"(
  func.func @f(%x: i32, %take: i1, %out: memref<i32>) {
    %moved = amdgpu.dpp %x %x row_mirror : i32
    scf.if %take {
      memref.store %moved, %out[] : memref<i32>
    }
    return
  })";

TEST(Blame, SinglesOutAnMlirPass) {
  Case program = parseCase(usedInABranch);
  program.config.pipeline.passes = optionalPasses();
  Finding finding = examine(program);
  EXPECT_EQ(finding.blame, "control-flow-sink");
  EXPECT_EQ(finding.blameKind, "mlir-pass");
  EXPECT_THAT(finding.config.pipeline.passes, ElementsAre("control-flow-sink"));
}

TEST(Blame, SinglesOutAPassOfOpt) {
  Finding finding = examine(parseCase(R"(
    func.func @f() -> i32 {
      %zero = arith.constant 0 : i32
      %three = arith.constant 3 : i32
      %sum = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%three, %zero) : (i32, i32) -> i32
      return %sum : i32
    })"));
  EXPECT_EQ(finding.blame, "early-cse");
  EXPECT_EQ(finding.blameKind, "llvm-pass");
}

static std::optional<bool> confirmationOf(Case program) {
  auto toolchain = createLinkedToolchain();
  Oracle oracle(*toolchain);
  Judge judge = [&](llvm::ArrayRef<Case> cases) { return oracle.judge(cases); };
  Outcome outcome = orDie(judge(program)).front();
  Failure failure = {std::move(program), outcome};
  Blame blame = orDie(findBlame(failure, judge, *toolchain)).value_or(Blame());
  llvm::cantFail(confirmBlame(blame, failure, judge, *toolchain));
  return blame.confirmed;
}

TEST(Blame, IsConfirmedOnlyIfLeavingOutThatOnePassHelps) {
  EXPECT_EQ(confirmationOf(
                withDpp("gfx942", "%x", 0x140, "arith.subi %y, %moved : i32")),
            true);
  EXPECT_EQ(confirmationOf(parseCase(usedInABranch, "gfx942",
                                     {.passes = optionalPasses()})),
            true);
  // early-cse is only the first of the passes that fold this constant.
  EXPECT_EQ(confirmationOf(parseCase(R"(
    func.func @f() -> i32 {
      %zero = arith.constant 0 : i32
      %three = arith.constant 3 : i32
      %sum = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%three, %zero) : (i32, i32) -> i32
      return %sum : i32
    })")),
            false);
}

TEST(Triager, ACrashIsNeverReducedToACaseWithoutAResult) {
  // The failure needs only the shift, whose result is poison.
  auto toolchain = plantFault(kinds::assembly, [](const std::string &text) {
    return llvm::StringRef(text).contains("v_ashrrev") ? "junk\n" : text;
  });
  Case program = parseCase(R"(
    func.func @f(%x: i32 {lanefuzz.values = dense<7> : tensor<64xi32>},
                 %y: i32 {lanefuzz.values = dense<99> : tensor<64xi32>}) -> (i32, i32) {
      %shifted = arith.shrsi %x, %y : i32
      %sum = arith.addi %x, %y : i32
      return %shifted, %sum : i32, i32
    })");
  Case saved = parseCase(examine(program, *toolchain).caseText());
  EXPECT_EQ(
      orDie(Oracle(*createLinkedToolchain()).judge(saved)).front().verdict,
      Verdict::Agree);
}

TEST(Blame, APassOfOptAccountsForWhatLlcWouldRepeat) {
  Case program = parseCase(R"(
    func.func @f() -> i32 {
      %zero = arith.constant 0 : i32
      %three = arith.constant 3 : i32
      %sum = llvm.call_intrinsic "llvm.amdgcn.wave.reduce.add"(%three, %zero) : (i32, i32) -> i32
      return %sum : i32
    })");
  auto toolchain = createLinkedToolchain();
  Oracle oracle(*toolchain);
  Judge judge = [&](llvm::ArrayRef<Case> cases) { return oracle.judge(cases); };
  Failure failure = {program.clone(), orDie(judge(program)).front()};
  std::optional<Blame> blame = orDie(findBlame(failure, judge, *toolchain));
  ASSERT_THAT(blame, Optional(Field(&Blame::tool, "opt")));
  EXPECT_TRUE(orDie(accountsFor(*blame, failure, judge, *toolchain)));
}

TEST(Blame, SinglesOutASelector) {
  Case program = parseCase(R"(
    func.func @f(%x: f16, %y: i16) -> i16 {
      %minus = arith.constant -1.0 : f16
      %negated = arith.mulf %x, %minus : f16
      %bits = arith.bitcast %negated : f16 to i16
      %sum = arith.addi %y, %bits : i16
      return %sum : i16
    })",
                           "gfx1100");
  program.config.pipeline.selector = Selector::Global;
  EXPECT_EQ(examine(program).blame, "GlobalISel");
}

/// Of the case as it stands.
static std::string
blameOf(Case program, Selector selector,
        std::unique_ptr<Toolchain> toolchain = createLinkedToolchain()) {
  program.config.pipeline.selector = selector;
  Oracle oracle(*toolchain);
  Judge judge = [&](llvm::ArrayRef<Case> cases) { return oracle.judge(cases); };
  Outcome outcome = orDie(judge(program)).front();
  EXPECT_TRUE(isFinding(outcome.verdict));
  return orDie(findBlame({std::move(program), outcome}, judge, *toolchain))
      .value_or(Blame())
      .name;
}

TEST(Blame, SinglesOutAMachinePassAfterGlobalISel) {
  EXPECT_EQ(
      blameOf(withDpp("gfx942", "%x", 0x140, "arith.subi %y, %moved : i32"),
              Selector::Global),
      "gcn-dpp-combine");
}

TEST(Blame, SparesAPassWithoutWhichGlobalISelDeclines) {
  EXPECT_EQ(blameOf(parseCase(R"(
    func.func @f(%x: i64, %y: i32, %u: i64 {lanefuzz.uniform}, %v: i64 {lanefuzz.uniform}) -> (i64, i64) {
      %offset = arith.constant 53 : i32
      %width = arith.constant 64 : i32
      %low, %high = arith.mului_extended %v, %u : i64
      %moved, %valid = gpu.shuffle xor %x, %offset, %width : i64
      return %high, %moved : i64, i64
    })",
                              "gfx1030-w64"),
                    Selector::Global),
            "convert-gpu-to-rocdl");
}

TEST(Blame, SinglesOutAPassWhoseOutputCrashesALaterOne) {
  EXPECT_EQ(blameOf(parseCase(R"(
    func.func @f(%x: i32, %y: i64) -> (i64, i32) {
      %zero = arith.constant 0 : i32
      %false = arith.constant false
      %none = rocdl.ballot %false : i64
      %half = rocdl.update.dpp %x, %zero with 320, 15, 15, true : i32
      %shifted = llvm.intr.fshl(%zero, %x, %half) : (i32, i32, i32) -> i32
      %whole = amdgpu.dpp %y %none row_mirror {bound_ctrl = true} : i64
      return %whole, %shifted : i64, i32
    })",
                              "gfx1100-w64"),
                    Selector::Dag),
            "gcn-dpp-combine");
}

TEST(Blame, SparesTheConversionIfOptimizedCodeIsRight) {
  // At O2 no subtraction is left.
  Case program = parseCase(R"(
    func.func @f(%x: i32, %y: i32, %c: i1) -> i32 {
      %sum = arith.addi %x, %y : i32
      %twice = arith.addi %y, %y : i32
      %result = scf.if %c -> i32 {
        %less = arith.subi %sum, %twice : i32
        %again = arith.addi %less, %y : i32
        scf.yield %again : i32
      } else {
        scf.yield %x : i32
      }
      return %result : i32
    })",
                           "sm_90", {.opt = 0});
  EXPECT_EQ(
      blameOf(std::move(program), Selector::Dag,
              plantFault(kinds::assembly, replacing("sub.s32", "add.s32"))),
      "llc");
}

TEST(Blame, SparesASelectorIfTheOtherIsRightOnlyByAnUnverifiedRule) {
  EXPECT_EQ(blameOf(parseCase(R"(
    func.func @f(%x: i32, %y: i32, %old: i32, %out: memref<i32>) {
      %sum, %carry = arith.addui_extended %y, %x : i32, i1
      %moved = amdgpu.dpp %old %sum quad_perm([0 : i32, 0 : i32, 0 : i32, 0 : i32]) : i32
      scf.if %carry {
        memref.store %moved, %out[] : memref<i32>
      }
      return
    })",
                              "gfx90a",
                              {.opt = 0, .passes = {{"control-flow-sink"}}}),
                    Selector::Dag),
            "control-flow-sink");
}

TEST(Blame, FallsOnTheConversionIfAllIsWrongAlike) {
  auto toolchain =
      plantFault(kinds::translated, replacing("i32 320,", "i32 321,"));
  Finding finding = examine(parseCase(usedInABranch), *toolchain);
  EXPECT_EQ(finding.blame, "convert-gpu-to-rocdl");
  EXPECT_EQ(finding.operations, 1U);
}
