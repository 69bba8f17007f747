// Atomics and barriers. The lanes of an atomic go in increasing order.

#include "exec/spirv/Combine.h"
#include "exec/spirv/Opcode.h"
#include "exec/spirv/Pointers.h"

using namespace llvm;

namespace lanefuzz::spvm {

using Kind = Access::Kind;

/// Scopes and semantics are constants.
static uint64_t constantAt(Subgroup &group, const Instruction &op,
                           size_t index) {
  return group.read(op.sources[index], group.lanes.front());
}

/// The race detector has no scope narrower than a workgroup.
static Scope scopeAt(Subgroup &group, const Instruction &op, size_t index) {
  using enum spv::Scope;
  auto scope = spv::Scope(constantAt(group, op, index));
  return is_contained({CrossDevice, Device, QueueFamily}, scope)
             ? Scope::Device
             : Scope::Workgroup;
}

/// Whether the semantics that follow the scope at `index` include a release.
static bool releases(Subgroup &group, const Instruction &op, size_t index) {
  using enum spv::MemorySemanticsMask;
  return constantAt(group, op, index + 1) &
         (uint32_t(Release) | uint32_t(AcquireRelease) |
          uint32_t(SequentiallyConsistent));
}

/// Calls `perform(lane, access)`. The first sources are the pointer, the scope
/// and the semantics.
static void forEachAtomic(Subgroup &group, const Instruction &op, Value value,
                          Kind kind,
                          function_ref<void(unsigned, ScalarAccess)> perform) {
  Value pointer = op.sources[0];
  const Type &pointee = *pointer.type->element;
  if (pointer.type->layout() == Layout::Slots || pointee.kind != Type::Scalar ||
      pointee.bits != value.bits())
    return group.reject(op);
  Scope scope = scopeAt(group, op, 1);
  if (releases(group, op, 1))
    group.fence(scope);
  for (unsigned lane : group.lanes) {
    std::optional<ScalarAccess> at = locateScalar(group, pointer, lane, kind);
    if (!at || group.workgroup.stopped())
      return;
    at->access.scope = scope;
    perform(lane, *at);
  }
}

/// Replaces each lane's scalar by `change(lane, old value)`.
static void update(Subgroup &group, const Instruction &op,
                   function_ref<uint64_t(unsigned, uint64_t)> change) {
  Kind kind = op.statement->isUsed ? Kind::Update : Kind::Reduction;
  forEachAtomic(group, op, op.result, kind,
                [&](unsigned lane, ScalarAccess at) {
                  group.workgroup.update(
                      at.space, at.address, at.size, at.access,
                      [&](MutableArrayRef<uint8_t> memory) {
                        uint64_t bits = 0;
                        llvm::copy(memory, bytesOf(bits, at.size).begin());
                        group.write(op.result, lane, 0, bits);
                        bits = change(lane, bits);
                        llvm::copy(bytesOf(bits, at.size), memory.begin());
                      });
                });
}

static void atomicLoad(Subgroup &group, const Instruction &op) {
  forEachAtomic(group, op, op.result, Kind::Load,
                [&](unsigned lane, ScalarAccess at) {
                  uint64_t bits = 0;
                  group.workgroup.load(at.space, at.address,
                                       bytesOf(bits, at.size), at.access);
                  group.write(op.result, lane, 0, bits);
                });
}

static void atomicStore(Subgroup &group, const Instruction &op) {
  forEachAtomic(group, op, op.sources[3], Kind::Store,
                [&](unsigned lane, ScalarAccess at) {
                  uint64_t bits = group.read(op.sources[3], lane);
                  group.workgroup.store(at.space, at.address,
                                        bytesOf(bits, at.size), at.access);
                });
}

static void compareExchange(Subgroup &group, const Instruction &op) {
  update(group, op, [&](unsigned lane, uint64_t old) {
    return old == group.read(op.sources[5], lane)
               ? group.read(op.sources[4], lane)
               : old;
  });
}

static void addUpdates(OpcodeTable &table) {
  // Without a value, the operand is 1.
  auto row = [&](Op opcode, Combine combine, StringRef signature = "s=psst") {
    table.add(opcode, signature, [=](Subgroup &group, const Instruction &op) {
      NumberFormat format = group.formatOf(op.result);
      update(group, op, [&](unsigned lane, uint64_t old) {
        return combine(
            old, op.sources.size() > 3 ? group.read(op.sources[3], lane) : 1,
            format);
      });
    });
  };
  row(Op::OpAtomicExchange,
      [](uint64_t, uint64_t value, NumberFormat) { return value; });
  row(Op::OpAtomicIIncrement, onUnsigned<std::plus<>>, "s=pss");
  row(Op::OpAtomicIDecrement, onUnsigned<std::minus<>>, "s=pss");
  row(Op::OpAtomicIAdd, onUnsigned<std::plus<>>);
  row(Op::OpAtomicISub, onUnsigned<std::minus<>>);
  row(Op::OpAtomicSMin, onSigned<Min>);
  row(Op::OpAtomicUMin, onUnsigned<Min>);
  row(Op::OpAtomicSMax, onSigned<Max>);
  row(Op::OpAtomicUMax, onUnsigned<Max>);
  row(Op::OpAtomicAnd, onUnsigned<std::bit_and<>>);
  row(Op::OpAtomicOr, onUnsigned<std::bit_or<>>);
  row(Op::OpAtomicXor, onUnsigned<std::bit_xor<>>);
  row(Op::OpAtomicFAddEXT, onFloats<std::plus<>>);
  row(Op::OpAtomicFMinEXT, onFloats<Min>);
  row(Op::OpAtomicFMaxEXT, onFloats<Max>);
}

static void controlBarrier(Subgroup &group, const Instruction &op) {
  auto execution = spv::Scope(constantAt(group, op, 0));
  if (execution != spv::Scope::Workgroup && execution != spv::Scope::Subgroup)
    return group.reject(op);
  bool fences = releases(group, op, 1);
  Scope scope = scopeAt(group, op, 1);
  if (execution == spv::Scope::Workgroup) {
    // The barrier itself orders all memory within the workgroup.
    if (fences && scope == Scope::Device)
      group.fence(scope);
    group.isAtBarrier = true;
    return;
  }
  if (group.workgroup.launch.checksRaces)
    group.workgroup.order.synchronizeLanes(group.firstInvocation, group.lanes);
  if (fences)
    group.fence(scope);
}

void addAtomicOpcodes(OpcodeTable &table) {
  table.add(Op::OpAtomicLoad, "s=pss", atomicLoad);
  table.add(Op::OpAtomicStore, "=psss", atomicStore);
  table.add(Op::OpAtomicCompareExchange, "s=pssstt", compareExchange);
  addUpdates(table);
  table.add(Op::OpControlBarrier, "=sss", controlBarrier);
  table.add(Op::OpMemoryBarrier, "=ss",
            [](Subgroup &group, const Instruction &op) {
              if (releases(group, op, 0))
                group.fence(scopeAt(group, op, 0));
            });
}

} // namespace lanefuzz::spvm
