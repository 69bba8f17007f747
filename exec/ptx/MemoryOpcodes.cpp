// Loads, stores, fences, and conversions between the addresses of state spaces.

#include "exec/ptx/MemoryAccess.h"
#include "exec/ptx/Opcode.h"

using namespace llvm;

namespace lanefuzz::ptx {

static void load(Thread &thread, const Instruction &op) {
  MemoryAccess access(thread, op.space, thread.read(op.sources[0]));
  size_t size = op.type.bits / 8 * op.vectorSize;
  OperandBytes bytes{};
  if (access.checkAlignment(size) &&
      access.load({bytes.data(), size}, op.scope,
                  op.isNonCoherent ? Access::Kind::CachedLoad
                                   : Access::Kind::Load))
    thread.writeBytes(op.results, bytes);
}

static void store(Thread &thread, const Instruction &op) {
  MemoryAccess access(thread, op.space, thread.read(op.sources[0]));
  OperandBytes bytes;
  size_t size = thread.readBytes(ArrayRef(op.sources).drop_front(), bytes);
  if (op.releases)
    fence(thread, op.scope);
  if (access.checkAlignment(size))
    access.store({bytes.data(), size}, op.scope);
}

static void addLoadsAndStores(OpcodeTable &table) {
  auto isWideVector = [](const Instruction &op) {
    return op.type.bits == 128 && op.vectorSize > 1;
  };
  StringRef data = ".EVICT1?.EVICT2?.L2::cache_hint?.v2|v4|v8?"
                   ".b8|u8|s8|BITS|INT|f32|f64|b128";
  for (StringRef start :
       {"ld|ldu.weak|volatile?.global|const|local|PARAM|SHARED?.nc?"
        ".ca|cg|cs|lu|cv?",
        "ld.mmio?.relaxed|acquire.SCOPE.global|SHARED?"})
    table.add(start + ".PREFETCH?" + data, "vector = address", load).accepts =
        std::not_fn(isWideVector);
  for (StringRef start :
       {"st.weak|volatile?.global|local|PARAM|SHARED?.wb|cg|cs|wt?",
        "st.mmio?.relaxed|release.SCOPE.global|SHARED?"})
    table.add(start + data, "address vector", store).accepts =
        std::not_fn(isWideVector);
}

static void addAddresses(OpcodeTable &table) {
  table.addPerLane("cvta.global|const|local|PARAM|SHARED.u64", "t = t",
                   [](In in) { return in.a + windowOf(in.instruction.space); });
  table.addPerLane("cvta.to.global|const|local|PARAM|SHARED.u64", "t = t",
                   [](In in) { return in.a - windowOf(in.instruction.space); });
  table.addPerLane("isspacep.local|PARAM|SHARED", "p = d",
                   [](In in) { return spaceOf(in.a) == in.instruction.space; });
  auto isConstant = [](In in) {
    const Memory::Region *region =
        in.thread.workgroup.state.memory.nearest(in.a);
    return region && !region->writable;
  };
  table.addPerLane("isspacep.const", "p = d", isConstant);
  // The window of the parameters lies within that of global memory.
  table.addPerLane("isspacep.global", "p = d", [=](In in) {
    StateSpace space = spaceOf(in.a);
    return space == StateSpace::Param ||
           (space == StateSpace::Global && !isConstant(in));
  });
}

static void addFences(OpcodeTable &table) {
  auto order = [](Thread &thread, const Instruction &op) {
    fence(thread, op.scope);
  };
  table.add("fence.sc|acq_rel|release?.SCOPE", "", order);
  table.add("membar.cta|gl|sys", "", order);
  // An atomic read acquires without a fence, and all proxies are coherent.
  table.addWithoutEffect("fence.acquire.SCOPE", "");
  table.addWithoutEffect("fence|membar.proxy.alias|async.global|SHARED?", "");
  table.addWithoutEffect("fence.mbarrier_init.release.cluster", "");
}

static void addCacheHints(OpcodeTable &table) {
  table.addWithoutEffect("prefetch|prefetchu.global|local?.L1|L2|EVICT2",
                         "address");
  table.addWithoutEffect("applypriority.global?.L2::evict_normal", "address u");
  // A policy is opaque.
  auto policy = [](Thread &thread, const Instruction &op) {
    thread.write(op.results[0], thread.workgroup.undefined());
  };
  table.add("createpolicy.fractional.EVICT2.EVICT2?.b64", "t = f?", policy);
  table.add("createpolicy.range.global?.EVICT2.EVICT2?.b64", "t = address u u",
            policy);
}

void addMemoryOpcodes(OpcodeTable &table) {
  addLoadsAndStores(table);
  addAddresses(table);
  addFences(table);
  addCacheHints(table);
}

} // namespace lanefuzz::ptx
