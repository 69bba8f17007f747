// Worked examples of shared memory, atomics, barriers, asynchronous copies and
// the stack.

#include "tests/ptx/Harness.h"

namespace lanefuzz::ptx {

/// Sets %r7 to the address of the thread's word of `tile`, and %p7 in thread 0.
#define OWN                                                                    \
  "mov.u32 %r7, tile; mad.lo.s32 %r7, %t, 4, %r7; setp.eq.b32 %p7, %t, 0; "
/// Sets %p0 to whether the first phase of the mbarrier is over.
#define IS_OVER "mbarrier.test_wait.parity.shared.b64 %p0, [tile+64], 0; "
#define MBARRIER(count) "mbarrier.init.shared.b64 [tile+64], " #count "; "

static Examples accessExamples() {
  return {
      {OWN "st.shared.b32 [%r7], %t; bar.sync 0; xor.b32 %r7, %r7, 4;"
           "ld.shared::cta.b32 %r0, [%r7];",
       {1, 0, 3, 2}},
      {"cvta.shared.u64 %d1, tile; st.b32 [%d1+8], 5; cvta.to.shared.u64 %d1, "
       "%d1;"
       "ld.shared.b32 %r0, [%d1+8];",
       {5}},
      {"mov.u32 %r1, %reserved_smem_offset_1; st.shared.b32 [tile], 1; "
       "st.shared.b32 [%r1], 2; ld.shared.b32 %r0, [tile];",
       {1}},
      {"st.release.gpu.b32 [%data], 4; ld.global.sys.acquire.b32 %r0, [%data];",
       {4}},
      {"createpolicy.fractional.L2::evict_last.b64 %d1, 1.0;"
       "ld.global.L1::evict_last.L2::cache_hint.L2::128B.b8 %r0, [%data], %d1;",
       {0x80}},
      {"createpolicy.range.L2::evict_first.b64 %d1, [%data], 16, 16;"
       "st.global.cs.L2::cache_hint.b8 [%data], 3, %d1; ld.cv.b8 %r0, [%data];",
       {3}},
      {"{ .reg .b128 q; ld.b128 q, [wide]; st.b128 [%data], q; } ld.b32 %r0, "
       "[%data+12];",
       {4}},
      {"cvta.shared.u64 %d1, tile; setp.eq.b32 %p1, %t, 0; selp.b64 %d1, %d1, "
       "%data, %p1;"
       "isspacep.shared %p0, %d1;",
       {1, 0}},
      {"cvta.const.u64 %d1, table; setp.eq.b32 %p1, %t, 0; selp.b64 %d1, %d1, "
       "%data, %p1;"
       "isspacep.const %p2, %d1; isspacep.global %p3, %d1;"
       "selp.b32 %r1, 1, 0, %p2; selp.b32 %r0, 2, %r1, %p3;",
       {1, 2}},
      {"fence.sc.cta; membar.gl; fence.acquire.sys; "
       "fence.proxy.async.shared::cta;"
       "fence.mbarrier_init.release.cluster; prefetch.global.L2 [%data];"
       "applypriority.global.L2::evict_normal [%data], 128; nanosleep.u32 9;"
       "pmevent 1; griddepcontrol.wait; ld.b8 %r0, [%data];",
       {0x80}},
      {"bra L; setmaxnreg.inc.sync.aligned.u32 232; L: mov.u64 %d1, %clock64;"
       "mov.u64 %d2, %clock64; setp.lt.u64 %p0, %d1, %d2;",
       {1}},

      {"atom.exch.b32 %r1, [wide], 9; ld.b32 %r2, [wide]; mad.lo.s32 %r0, %r1, "
       "16, %r2;",
       {0x19}},
      {"atom.cas.b32 %r1, [wide], 2, 8; atom.cas.b32 %r1, [wide], 1, 9; ld.b32 "
       "%r0, [wide];",
       {9}},
      {"{ .reg .b128 a, b; ld.b128 a, [wide]; ld.b128 b, [%data];"
       "atom.cas.b128 a, [wide], a, b; } ld.b32 %r0, [wide+12];",
       {0x8f8e8d8c}},
      {"red.global.add.f32 [wide], 0f00000001; ld.b32 %r0, [wide];", {0}},
      {"st.shared.b32 [tile], 1; red.shared.add.f32 [tile], 0f00000001; "
       "ld.shared.b32 %r0, [tile];",
       {2}},
      {"mov.b32 %r1, 0x3c000001; red.add.noftz.f16x2 [wide], %r1; ld.b32 %r0, "
       "[wide];",
       {0x3c000002}},
      {"mov.f32 %r1, 1.0; mov.f32 %r2, 2.0; red.global.add.v2.f32 [wide], "
       "{%r1, %r2};"
       "ld.b32 %r0, [wide+4];",
       {0x40000000}},
      {"red.add.u32 [wide], %t; bar.sync 0; ld.b32 %r0, [wide];",
       Values(40, 781)},

      {"setp.lt.u32 %p1, %t, 35; bar.red.popc.u32 %r0, 0, !%p1;",
       Values(40, 5)},
      {"setp.ne.u32 %p1, %t, 35; barrier.red.and.pred %p0, 1, %p1;",
       Values(40, 0)},
      {"setp.eq.u32 %p1, %t, 35; barrier.cta.red.or.aligned.pred %p0, 1, 64, "
       "%p1;",
       Values(64, 1)},
      {OWN
       "setp.lt.u32 %p1, %t, 32; mov.b32 %r0, 7; @%p1 st.shared.b32 [%r7], 7;"
       "@%p1 bar.arrive 2, 64; @!%p1 bar.sync 2, 64; @!%p1 ld.shared.b32 %r0, "
       "[%r7+-128];",
       Values(64, 7)},

      {"{ .param .b32 a; .param .b32 b; st.param.b32 [a], %t; call.uni (b), "
       "twice, (a);"
       "ld.param.b32 %r0, [b]; }",
       {0, 2, 4}},
      {"{ .param .b32 a; .param .b32 b; st.param.b32 [a], 4; mov.u64 %d1, "
       "twice;"
       "P: .callprototype (.param .b32 _) _ (.param .b32 _); call (b), %d1, "
       "(a), P;"
       "ld.param.b32 %r0, [b]; }",
       {8}},
      {"stacksave.u64 %d1; alloca.u64 %d2, 8, 64; st.local.b64 [%d2], 1; "
       "stackrestore.u64 %d1;"
       "alloca.u64 %d3, 8, 64; sub.s64 %d3, %d3, %d2; and.b64 %d2, %d2, 63; "
       "or.b64 %d0, %d2, %d3;",
       {0}},
  };
}

static Examples asyncExamples() {
  return {
      {"cp.async.cg.shared.global [tile], [%data], 16; cp.async.wait_all;"
       "ld.shared.b32 %r0, [tile+12];",
       {0x8f8e8d8c}},
      {OWN
       "cp.async.ca.shared.global [%r7], [%data], 4, %t; cp.async.commit_group;"
       "cp.async.commit_group; cp.async.wait_group 1; ld.shared.b32 %r0, "
       "[%r7];",
       {0, 0x80, 0x8180}},
      {OWN
       "cp.async.ca.shared.global [%r7], [%data], 4, %p7; cp.async.wait_all;"
       "ld.shared.b32 %r0, [%r7];",
       {0, 0x83828180}},

      {MBARRIER(2) "mbarrier.arrive.shared.b64 _, [tile+64];" IS_OVER, {0}},
      {MBARRIER(2) "mbarrier.arrive.shared.b64 %d1, [tile+64], 2;"
                   "mbarrier.try_wait.shared.b64 %p0, [tile+64], %d1;"
                   "mbarrier.inval.shared.b64 [tile+64];",
       {1}},
      {MBARRIER(5) "mbarrier.arrive.noComplete.shared.b64 %d1, [tile+64], 2;"
                   "mbarrier.pending_count.b64 %r0, %d1;",
       {5}},
      {MBARRIER(2) "mbarrier.arrive_drop.shared.b64 _, [tile+64];"
                   "mbarrier.arrive.shared.b64 _, [tile+64]; "
                   "mbarrier.arrive.shared.b64 _, [tile+64];"
                   "mbarrier.test_wait.parity.shared.b64 %p0, [tile+64], 1;",
       {1}},
      {MBARRIER(1) "mbarrier.arrive_drop.expect_tx.shared.b64 _, [tile+64], "
                   "8;" IS_OVER,
       {0}},
      {MBARRIER(1) "mbarrier.expect_tx.shared.b64 [tile+64], 8; "
                   "mbarrier.arrive.shared.b64 _, [tile+64];"
                   "mbarrier.complete_tx.shared.b64 [tile+64], 8;" IS_OVER,
       {1}},
      {MBARRIER(1) "cp.async.mbarrier.arrive.shared.b64 [tile+64];" IS_OVER,
       {0}},
      {OWN "@%p7 " MBARRIER(
           2) "bar.sync 0; cp.async.ca.shared.global [%r7], [%data], 4;"
              "cp.async.mbarrier.arrive.noinc.shared.b64 [tile+64];"
              "L: mbarrier.try_wait.parity.shared.b64 %p1, [tile+64], 0; @!%p1 "
              "bra L;"
              "xor.b32 %r7, %r7, 4; ld.shared.b8 %r0, [%r7];",
       {0x80, 0x80}},
      {OWN "@%p7 " MBARRIER(
           1) "bar.sync 0; @%p7 mbarrier.arrive.expect_tx.shared.b64 _, "
              "[tile+64], 32;"
              "@%p7 "
              "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::"
              "bytes [tile], [wide], 32, [tile+64];"
              "L: mbarrier.try_wait.parity.shared.b64 %p1, [tile+64], 0; @!%p1 "
              "bra L;"
              "ld.shared.b32 %r0, [%r7];",
       {1, 2, 3, 4, 5}},
      {"cp.async.bulk.prefetch.L2.global [%data], 16; st.shared.b32 [tile+4], "
       "6;"
       "cp.async.bulk.global.shared::cta.bulk_group [%data], [tile], 16;"
       "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0; ld.b32 %r0, "
       "[%data+4];",
       {6}},
  };
}

/// Each changes the word 6. `atom` also returns it.
static void addAtomicExamples(Examples &examples) {
  struct Atomic {
    std::string operation, operand;
    uint32_t result;
  };
  for (const auto &[operation, operand, result] :
       {Atomic{"and.b32", "3", 2},
        {"or.b32", "3", 7},
        {"xor.b32", "3", 5},
        {"add.s32", "-7", 0xffffffff},
        {"inc.u32", "7", 7},
        {"inc.u32", "6", 0},
        {"dec.u32", "6", 5},
        {"dec.u32", "3", 3},
        {"min.s32", "-1", 0xffffffff},
        {"min.u32", "-1", 6},
        {"max.s32", "-1", 6},
        {"add.f32", "1.0", 0x3f800000}}) {
    auto body = [&](std::string text, const char *middle, const char *end) {
      return text.append(operation).append(middle).append(operand).append(end);
    };
    examples.push_back(
        {body("red.relaxed.cta.", " [wide+20], ", "; ld.b32 %r0, [wide+20];"),
         {result}});
    examples.push_back(
        {body("atom.global.gpu.acq_rel.", " %r1, [wide+20], ",
              "; ld.b32 %r2, [wide+20]; mov.b64 %d0, {%r2, %r1};"),
         {uint64_t(6) << 32 | result}});
  }
}

Examples memoryExamples() {
  Examples examples = accessExamples();
  for (const Example &example : asyncExamples())
    examples.push_back(example);
  addAtomicExamples(examples);
  return examples;
}

} // namespace lanefuzz::ptx
