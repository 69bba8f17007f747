// Whole code objects: kernel entry, the ways in which a launch ends, and files
// that are not what they should be.

#include "tests/amdgpu/Harness.h"

#include "exec/amdgpu/Emulator.h"

#include "llvm/Support/FormatVariadic.h"

#include <gmock/gmock.h>

#include <numeric>

using namespace llvm;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

namespace lanefuzz::gcn {
namespace {

using Status = LaunchResult::Status;
using Words = std::vector<uint32_t>;

/// A kernel `k` with a buffer and a 16-bit scalar. Its body starts with the
/// buffer's address in s[20:21], and the thread's offset in it in v10.
struct TestKernel {
  std::string body;
  const char *target = "gfx942";
  /// Further directives for the descriptor.
  std::string directives;
  const char *kernargPointer = "s[0:1]";

  std::string assembly() const {
    bool hasAgprs = targetNamed(target).has(ChipFeature::Agprs);
    return formatv(R"(
  .macro wait_for_loads
    {6}
  .endm
  .text
  s_trap 2
  .p2align 8
  .globl k
  .type k,@function
k:
  s_load_dwordx2 s[20:21], {0}, 0
  wait_for_loads
  v_lshlrev_b32 v10, 2, v0
  {1}
  .size k, . - k
  s_endpgm
  .rodata
  .p2align 6
  .amdhsa_kernel k
    .amdhsa_next_free_vgpr 16
    .amdhsa_next_free_sgpr 32
    .amdhsa_kernarg_size 32
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_private_segment_fixed_size 8
    {2}
    {3}
  .end_amdhsa_kernel
  .amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.target: amdgcn-amd-amdhsa--{4}
amdhsa.kernels:
  - .name: k
    .symbol: k.kd
    .args:
      - {{.value_kind: global_buffer, .offset: 0, .size: 8}
      - {{.value_kind: by_value, .offset: 10, .size: 2}
      - {{.value_kind: hidden_block_count_x, .offset: 16, .size: 4}
      - {{.value_kind: hidden_group_size_x, .offset: 20, .size: 2}
      - {{.value_kind: hidden_group_size_y, .offset: 22, .size: 2}
      - {{.value_kind: hidden_global_offset_x, .offset: 24, .size: 8}
    .kernarg_segment_size: 32
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 8
    .max_flat_workgroup_size: 1024
    .wavefront_size: {5}
    .sgpr_count: 32
    .vgpr_count: 16
  .end_amdgpu_metadata
)",
                   kernargPointer, body,
                   hasAgprs ? ".amdhsa_accum_offset 16" : "", directives,
                   targetNamed(target).chip.name, targetNamed(target).waveSize,
                   targetNamed(target).has(ChipFeature::ExtendedWaitCounts)
                       ? "s_wait_kmcnt 0\ns_wait_loadcnt_dscnt 0"
                       : "s_waitcnt 0");
  }

  std::string object() const {
    return assembleObject(targetNamed(target), assembly());
  }

  LaunchResult run(const Launch &launch) const {
    auto emulator = createEmulator(targetNamed(target), object());
    if (emulator)
      return (*emulator)->run(launch);
    ADD_FAILURE() << toString(emulator.takeError());
    return {};
  }
};

} // namespace

/// The buffer has a dword for each thread.
static Launch launchOf(unsigned threads) {
  return {
      .kernel = "k",
      .threads = threads,
      .arguments = {{Argument::Kind::Buffer, std::vector<uint8_t>(4 * threads)},
                    {Argument::Kind::Scalar, {0x34, 0x12}}},
      .instructionBudget = 100};
}

/// Ends a body by storing an operand in the thread's dword.
static std::string storing(const std::string &operand) {
  return "\nwait_for_loads\nv_mov_b32 v11, " + operand +
         "\nglobal_store_dword v10, v11, s[20:21]\ns_endpgm";
}

static Words outputOf(const LaunchResult &result) {
  EXPECT_EQ(result.status, Status::Finished) << result.reason;
  const std::vector<uint8_t> &bytes = result.arguments.at(0).bytes;
  Words words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

static void expectEnding(const LaunchResult &result, Status status,
                         const char *reason) {
  EXPECT_EQ(result.status, status);
  EXPECT_EQ(result.reason, reason);
}

static std::string errorOf(const char *target, StringRef object) {
  return toString(createEmulator(targetNamed(target), object).takeError());
}

TEST(Entry, EveryThreadRunsOnceWithItsId) {
  for (const char *target :
       {"gfx942", "gfx1030", "gfx1100", "gfx1151", "gfx1151-w64", "gfx1201",
        "gfx1201-w64", "gfx1250"}) {
    for (unsigned threads : {1, 31, 64, 65, 1024}) {
      Words ids(threads);
      std::iota(ids.begin(), ids.end(), 0);
      EXPECT_EQ(
          outputOf(TestKernel{storing("v0"), target}.run(launchOf(threads))),
          ids)
          << target;
    }
  }
}

TEST(Entry, ExecHoldsTheLanesOfAPartialWave) {
  Words masks =
      outputOf(TestKernel{storing("exec_lo"), "gfx1201"}.run(launchOf(35)));
  EXPECT_EQ(masks[31], 0xffffffff);
  EXPECT_EQ(masks[32], 7U);
}

TEST(Entry, ArgumentsLieWhereTheMetadataSays) {
  auto kernarg = [](const std::string &offset) {
    return outputOf(
        TestKernel{"s_load_dword s4, s[0:1], " + offset + storing("s4")}.run(
            launchOf(3)))[0];
  };
  EXPECT_EQ(kernarg("8") >> 16, 0x1234U);
  EXPECT_EQ(kernarg("16"), 1U);
  EXPECT_EQ(kernarg("20"), 0x10003U);
  EXPECT_EQ(kernarg("28"), 0U);
}

TEST(Entry, TheDescriptorSetsTheFloatMode) {
  auto modeOf = [](const char *target, const char *directives) {
    return outputOf(TestKernel{"s_getreg_b32 s4, hwreg(1)" + storing("s4"),
                               target, directives}
                        .run(launchOf(1)))[0];
  };
  EXPECT_EQ(modeOf("gfx942", ".amdhsa_float_denorm_mode_32 3"), 0x3f0U);
  EXPECT_EQ(modeOf("gfx942", ".amdhsa_float_round_mode_16_64 1\n"
                             ".amdhsa_ieee_mode 0\n.amdhsa_fp16_overflow 1"),
            0x8001c4U);
  EXPECT_EQ(modeOf("gfx1201", ".amdhsa_float_round_mode_32 2"), 0xc2U);
}

TEST(Entry, UserSgprsArePackedInOrder) {
  auto run = [](const std::string &body) {
    return outputOf(TestKernel{body, "gfx942",
                               ".amdhsa_user_sgpr_dispatch_ptr 1\n"
                               ".amdhsa_user_sgpr_queue_ptr 1",
                               "s[4:5]"}
                        .run(launchOf(5)))[0];
  };
  EXPECT_EQ(run("s_load_dword s8, s[0:1], 4" + storing("s8")), 0x10005U);
  EXPECT_EQ(run("s_load_dword s8, s[0:1], 12" + storing("s8")), 5U);
  EXPECT_EQ(run("s_load_dword s8, s[2:3], 0x44" + storing("s8")),
            privateAperture);
  EXPECT_EQ(run(storing("s6")), 0U) << "the workgroup's id";
}

TEST(Entry, WorkgroupIdFollowsThePaddedCount) {
  const char *padded = ".amdhsa_user_sgpr_count 13";
  EXPECT_THAT(
      outputOf(TestKernel{storing("s13"), "gfx1100", padded}.run(launchOf(1))),
      ElementsAre(0));
  EXPECT_NE(outputOf(TestKernel{storing("s2"), "gfx1100", padded}.run(
                launchOf(1)))[0],
            0U);
}

TEST(Entry, Gfx12HasItsIdsInTrapTemporaries) {
  EXPECT_THAT(outputOf(TestKernel{"s_or_b32 s4, ttmp7, ttmp9" + storing("s4"),
                                  "gfx1201"}
                           .run(launchOf(64))),
              Each(0));
  Words waves =
      outputOf(TestKernel{storing("ttmp8"), "gfx1201"}.run(launchOf(96)));
  EXPECT_EQ(waves[31], 0U);
  EXPECT_EQ(waves[64], 2U << 25);
}

TEST(Entry, Gfx10HasTheOtherIdsInTheirOwnRegisters) {
  TestKernel kernel{"v_or_b32 v3, v1, v2" + storing("v3"), "gfx1030",
                    ".amdhsa_system_vgpr_workitem_id 2"};
  EXPECT_THAT(outputOf(kernel.run(launchOf(40))), Each(0));
}

TEST(Entry, TheKernelLocatesScratchOnGfx90aAndGfx10) {
  // The user SGPRs are the resource, the kernargs and the flat scratch base.
  // The workgroup's id and the wave's offset follow them.
  const char *directives =
      ".amdhsa_user_sgpr_private_segment_buffer 1\n"
      ".amdhsa_user_sgpr_flat_scratch_init 1\n"
      ".amdhsa_system_sgpr_private_segment_wavefront_offset 1";
  const std::string buffer = "s_add_u32 s0, s0, s9\ns_addc_u32 s1, s1, 0\n";
  const std::string store = "buffer_store_dword v0, off, s[0:3], 0 offset:4\n";
  const std::string load =
      "s_mov_b32 s4, 4\nscratch_load_dword v1, off, s4" + storing("v1");
  for (auto [target, flat] :
       {std::pair("gfx90a", "s_add_u32 flat_scratch_lo, s6, s9\n"
                            "s_addc_u32 flat_scratch_hi, s7, 0\n"),
        std::pair("gfx1030", "s_add_u32 s6, s6, s9\ns_addc_u32 s7, s7, 0\n"
                             "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO), s6\n"
                             "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s7\n")}) {
    auto run = [&, target = target](const Twine &body) {
      return TestKernel{body.str(), target, directives, "s[4:5]"}.run(
          launchOf(130));
    };
    Words ids(130);
    std::iota(ids.begin(), ids.end(), 0);
    EXPECT_EQ(outputOf(run(Twine(buffer) + flat + store + load)), ids)
        << target;
    expectEnding(run(Twine(flat) + store + load), Status::Fault,
                 "buffer_store_dword: access outside scratch");
    expectEnding(run(Twine(buffer) + store + load), Status::Fault,
                 "scratch_load_dword: FLAT_SCRATCH is not the wave's scratch");
  }
}

TEST(Entry, Gfx1250HasVgprsBeyondV255) {
  TestKernel kernel{"s_set_vgpr_msb 0xc0\nv_add_nc_u32 v0, 5, v0\n"
                    "s_set_vgpr_msb 0x0c\nv_add_nc_u32 v1, v0, v0\n"
                    "s_set_vgpr_msb 0" +
                        storing("v1"),
                    "gfx1250"};
  EXPECT_THAT(outputOf(kernel.run(launchOf(3))), ElementsAre(5, 7, 9));
}

TEST(Entry, EachThreadOfAGridHasItsThreeIds) {
  // The offset is 4 * (tx + 2 * (ty + 2 * (gx + 3 * gy))).
  TestKernel kernel{
      "v_bfe_u32 v1, v0, 10, 10\nv_and_b32 v2, 1023, v0\n"
      "s_mul_i32 s4, s3, 3\ns_add_u32 s4, s4, s2\n"
      "v_lshl_add_u32 v1, s4, 1, v1\nv_lshl_add_u32 v1, v1, 1, v2\n"
      "v_lshlrev_b32 v10, 2, v1" +
          storing("v1"),
      "gfx942",
      ".amdhsa_system_vgpr_workitem_id 1\n.amdhsa_system_sgpr_workgroup_id_y "
      "1"};
  Launch launch = launchOf(24);
  launch.threads = {2, 2};
  launch.grid = {3, 2};
  launch.jobs = 2;
  Words places(24);
  std::iota(places.begin(), places.end(), 0);
  EXPECT_EQ(outputOf(kernel.run(launch)), places);
}

TEST(Entry, PreloadedArgumentsFollowTheUserSgprs) {
  TestKernel kernel{"s_trap 2\n.p2align 8\ns_mov_b64 s[20:21], s[2:3]\n"
                    "v_mov_b32 v10, 0\ns_lshr_b32 s4, s4, 16" +
                        storing("s4"),
                    "gfx942", ".amdhsa_user_sgpr_kernarg_preload_length 3"};
  EXPECT_THAT(outputOf(kernel.run(launchOf(1))), ElementsAre(0x1234));
}

TEST(Entry, CallsAndDataAreRelocated) {
  auto addressOf = [](const std::string &symbol) {
    return "s_getpc_b64 s[4:5]\ns_add_u32 s4, s4, " + symbol +
           "@lo+4\ns_addc_u32 s5, s5, " + symbol + "@hi+12\n";
  };
  TestKernel kernel{addressOf("f@rel32") + "s_swappc_b64 s[6:7], s[4:5]" +
                    storing("s8") +
                    "\n.pushsection .text.f,\"ax\"\n.type f,@function\nf:\n" +
                    addressOf("x@gotpcrel32") +
                    "s_load_dwordx2 s[4:5], s[4:5], 0\nwait_for_loads\n"
                    "s_load_dword s8, s[4:5], 0\ns_setpc_b64 s[6:7]\n"
                    ".data\n.globl x\nx: .long 77\n.popsection"};
  EXPECT_THAT(outputOf(kernel.run(launchOf(1))), ElementsAre(77));
}

/// Each thread passes its id through LDS to the thread of the other wave.
static LaunchResult exchangeWith(const std::string &between) {
  Launch launch = launchOf(128);
  launch.dynamicSharedBytes = 512;
  launch.checksRaces = true;
  return TestKernel{"ds_write_b32 v10, v0\n" + between +
                    "\nv_xor_b32 v1, 256, v10\nds_read_b32 v1, v1" +
                    storing("v1")}
      .run(launch);
}

TEST(Barriers, OrderTheStoresThatWereWaitedFor) {
  EXPECT_EQ(outputOf(exchangeWith("s_waitcnt lgkmcnt(0)\ns_barrier"))[1], 65U);

  LaunchResult unwaited = exchangeWith("s_barrier");
  EXPECT_EQ(unwaited.status, Status::Invalid);
  EXPECT_EQ(unwaited.detail, "`ds_read_b32 v1, v1` at k+0x24, after "
                             "`ds_write_b32 v10, v0` at k+0x10");

  LaunchResult unordered = exchangeWith("s_waitcnt lgkmcnt(0)");
  EXPECT_EQ(unordered.status, Status::Race);
  EXPECT_EQ(unordered.races.size(), 1U);
}

TEST(Barriers, AllThreadsMustCome) {
  for (const char *skip : {"v_cmp_gt_u32 vcc, 64, v0\ns_cbranch_vccz 1",
                           "v_cmp_gt_u32 vcc, 100, v0\ns_mov_b64 exec, vcc"})
    expectEnding(exchangeWith(std::string(skip) + "\ns_barrier"), Status::Fault,
                 "a barrier that some threads never reach");
}

TEST(ScalarCache, DoesNotSeeTheKernelsStores) {
  Launch launch = launchOf(1);
  launch.checksRaces = true;
  auto run = [&](const std::string &between) {
    return TestKernel{"global_store_dword v10, v0, s[20:21]\nwait_for_loads\n" +
                      between + "\ns_load_dword s4, s[20:21], 0" +
                      storing("s4")}
        .run(launch);
  };
  EXPECT_EQ(run("").status, Status::Race);
  EXPECT_EQ(run("s_dcache_inv").status, Status::Finished);
}

TEST(Entry, GarbageDependsOnTheSeedAlone) {
  for (const std::string &body :
       {storing("v5"), storing("s9"),
        "scratch_load_dword v5, off, off" + storing("v5"),
        "global_load_dword v5, v10, s[20:21] offset:16" + storing("v5")}) {
    auto emulator = cantFail(
        createEmulator(targetNamed("gfx942"), TestKernel{body}.object()));
    Launch launch = launchOf(4);
    Words first = outputOf(emulator->run(launch));
    EXPECT_EQ(outputOf(emulator->run(launch)), first) << body;
    launch.garbageSeed = 1;
    EXPECT_NE(outputOf(emulator->run(launch)), first) << body;
  }
}

TEST(Termination, TheBudgetIsForEachWave) {
  Launch launch = launchOf(256);
  launch.instructionBudget = 4;
  EXPECT_EQ(TestKernel{"s_endpgm"}.run(launch).status, Status::Finished);
  launch.instructionBudget = 3;
  EXPECT_EQ(TestKernel{"s_endpgm"}.run(launch).status, Status::Hang);
}

TEST(Termination, AnEndlessLoopHangs) {
  expectEnding(TestKernel{"s_branch -1"}.run(launchOf(1)), Status::Hang,
               "the instruction budget ran out");
}

TEST(Termination, LeavingTheKernelFaults) {
  for (const char *body : {"", "s_branch -10", "s_setpc_b64 s[20:21]"})
    expectEnding(TestKernel{body}.run(launchOf(1)), Status::Fault,
                 "execution left the kernel");
}

TEST(Termination, AFaultInALaterWaveCounts) {
  Launch launch = launchOf(65);
  launch.arguments[0].bytes.resize(4 * 64);
  expectEnding(TestKernel{storing("v0")}.run(launch), Status::Fault,
               "global_store_dword: write outside the buffers");
}

TEST(Termination, ADeletedWaitIsInvalid) {
  const std::string body = "global_load_dword v1, v10, s[20:21]\n"
                           "s_waitcnt vmcnt(0)\n"
                           "v_add_u32 v1, v1, v0\n"
                           "s_nop 1\n"
                           "v_mov_b32_dpp v2, v1 row_mirror" +
                           storing("v2");
  auto without = [&](const std::string &line) {
    return TestKernel{std::string(body).erase(body.find(line), line.size())}
        .run(launchOf(16));
  };
  EXPECT_EQ(outputOf(TestKernel{body}.run(launchOf(16)))[0], 15U);
  expectEnding(without("s_nop 1"), Status::Invalid,
               "v_mov_b32: needs 2 wait states after a VALU write of a VGPR "
               "that it reads with DPP");
  expectEnding(without("s_waitcnt vmcnt(0)"), Status::Invalid,
               "v_add_u32: reads the result of a vector load without a "
               "sufficient wait on vmcnt");
}

TEST(Termination, AClauseMustKeepItsSourcesOnlyWithXnack) {
  auto run = [](const std::string &between, const char *xnack) {
    std::string text =
        TestKernel{"global_load_dword v1, v10, s[20:21]\n" + between +
                   "global_load_dword v10, v10, s[20:21]\ns_endpgm"}
            .assembly();
    text.insert(text.find("gfx942") + 6, xnack);
    Target target = targetNamed("gfx942");
    return cantFail(createEmulator(target, assembleObject(target, text)))
        ->run(launchOf(1));
  };
  EXPECT_EQ(run("", "").status, Status::Finished);
  EXPECT_EQ(run("s_nop 0\n", ":xnack+").status, Status::Finished);
  expectEnding(run("", ":xnack+"), Status::Invalid,
               "global_load_dword: needs 1 wait state to end a clause that "
               "overwrites its own source, since XNACK is on");
}

TEST(Termination, AShiftCountInTheLastVgprIsInvalidOnGfx90a) {
  auto run = [](const std::string &count, const char *target) {
    return TestKernel{"v_lshlrev_b64 v[2:3], " + count + ", 1\ns_endpgm",
                      target}
        .run(launchOf(1));
  };
  EXPECT_EQ(run("v7", "gfx90a").status, Status::Finished);
  EXPECT_EQ(run("v15", "gfx942").status, Status::Finished);
  expectEnding(
      run("v15", "gfx90a"), Status::Invalid,
      "v_lshlrev_b64: its shift amount must not be in the wave's last VGPR");
}

TEST(Termination, KernargsAreReadOnly) {
  EXPECT_EQ(TestKernel{"global_store_dword v10, v0, s[0:1]\ns_endpgm"}
                .run(launchOf(1))
                .status,
            Status::Fault);
}

TEST(Termination, AnUnknownInstructionMattersOnlyIfExecuted) {
  EXPECT_EQ(TestKernel{"s_branch 1\ns_rfe_b64 s[0:1]\ns_endpgm"}
                .run(launchOf(1))
                .status,
            Status::Finished);
  expectEnding(TestKernel{"s_rfe_b64 s[0:1]\ns_endpgm"}.run(launchOf(1)),
               Status::Unsupported, "s_rfe_b64: unknown instruction");
}

TEST(Termination, AnUndefinedSymbolIsUnsupported) {
  expectEnding(
      TestKernel{"s_add_u32 s4, s4, llvm.amdgcn.later@gotpcrel32@lo"}.run(
          launchOf(1)),
      Status::Unsupported, "the compiler left llvm.amdgcn.later undefined");
}

TEST(Termination, ALaunchMustFitItsKernel) {
  auto expectRefusal = [](const char *reason, auto spoil) {
    Launch launch = launchOf(1);
    spoil(launch);
    expectEnding(TestKernel{"s_endpgm"}.run(launch), Status::Unsupported,
                 reason);
  };
  expectRefusal("no kernel named j",
                [](Launch &launch) { launch.kernel = "j"; });
  expectRefusal(
      "the kernel allows a workgroup size of 1 to 1024 threads, not 0",
      [](Launch &launch) { launch.threads = 0; });
  expectRefusal(
      "the kernel allows a workgroup size of 1 to 1024 threads, not 33,32",
      [](Launch &launch) { launch.threads = {33, 32}; });
  expectRefusal(
      "argument 1 is missing: the kernel takes 2 arguments, and got 1",
      [](Launch &launch) { launch.arguments.pop_back(); });
  expectRefusal("argument 1 is a scalar of 4 bytes, but the kernel takes a "
                "scalar of 2 bytes there",
                [](Launch &launch) { launch.arguments[1].bytes.resize(4); });
  expectRefusal(
      "argument 1 is a buffer, but the kernel takes a scalar of 2 bytes there",
      [](Launch &launch) {
        launch.arguments[1].kind = Argument::Kind::Buffer;
      });
  expectRefusal("the launch needs 0 bytes of static and 65537 of dynamic "
                "shared memory, but the target has 65536",
                [](Launch &launch) { launch.dynamicSharedBytes = 65537; });
}

TEST(Rules, ALaunchChoosesAndReportsThem) {
  TestKernel kernel{"s_nop 1\nv_mov_b32_dpp v1, v10 row_bcast:31 bound_ctrl:1" +
                    storing("v1")};
  Launch launch = launchOf(2);
  LaunchResult likely = kernel.run(launch);
  EXPECT_THAT(outputOf(likely), ElementsAre(0, 4));
  EXPECT_THAT(likely.rulesUsed, ElementsAre("row-bcast-low-rows"));
  launch.alternativeRules = likely.rulesUsed;
  LaunchResult other = kernel.run(launch);
  EXPECT_THAT(outputOf(other), ElementsAre(0, 0));
  EXPECT_EQ(other.rulesUsed, likely.rulesUsed);
}

TEST(Objects, MustBeForTheTarget) {
  EXPECT_EQ(errorOf("gfx950", TestKernel{"s_endpgm"}.object()),
            "the code object is for amdgcn-amd-amdhsa--gfx942, not for gfx950");
  EXPECT_EQ(errorOf("gfx1201-w64", TestKernel{"s_endpgm", "gfx1201"}.object()),
            "k is not for wave64");
  EXPECT_EQ(errorOf("gfx942", std::string(100, 'x')),
            "not an AMDGPU code object");
}

TEST(Objects, MustBeConsistent) {
  auto errorWith = [](const std::string &from, const std::string &to) {
    std::string text = TestKernel{"s_endpgm"}.assembly();
    text.replace(text.find(from), from.size(), to);
    return errorOf("gfx942", assembleObject(targetNamed("gfx942"), text));
  };
  EXPECT_EQ(errorWith("k.kd", "j.kd"), "the descriptor j.kd is missing");
  EXPECT_EQ(errorWith("  .text", "  .section .other"),
            "the descriptor k.kd does not point at code");
  EXPECT_EQ(errorWith(".offset: 24", ".offset: 25"),
            "k has a parameter outside its kernarg segment");
  EXPECT_EQ(errorWith("fixed_size 8", "fixed_size 0x7fffffff"),
            "k asks for too much memory");
  EXPECT_THAT(errorWith(".offset: 24", ".offset: -1"), HasSubstr("malformed"));
  EXPECT_EQ(
      errorOf("gfx942", assembleObject(targetNamed("gfx942"), "s_endpgm")),
      "the metadata note is missing");
}

TEST(Objects, EveryTruncationIsAnError) {
  std::string object = TestKernel{"s_endpgm"}.object();
  ASSERT_EQ(errorOf("gfx942", object), "");
  for (size_t size = 0; size < object.size(); ++size)
    EXPECT_NE(errorOf("gfx942", StringRef(object).take_front(size)), "")
        << size;
}

TEST(Objects, NoDamagedByteCrashes) {
  const std::string object = TestKernel{storing("v0")}.object();
  unsigned rejected = 0, stopped = 0;
  for (size_t at = 0; at < object.size(); ++at) {
    for (uint8_t damage : {0x01, 0x80, 0xff}) {
      std::string damaged = object;
      damaged[at] ^= damage;
      auto emulator =
          expectedToOptional(createEmulator(targetNamed("gfx942"), damaged));
      if (!emulator)
        ++rejected;
      else if ((*emulator)->run(launchOf(1)).status != Status::Finished)
        ++stopped;
    }
  }
  EXPECT_GT(rejected, 0U);
  EXPECT_GT(stopped, 0U);
}

} // namespace lanefuzz::gcn
