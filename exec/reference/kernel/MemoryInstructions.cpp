// Reads LLVM's loads, stores, atomics and fences, and its intrinsics on memory.

#include "exec/reference/kernel/Access.h"
#include "exec/reference/kernel/Wave.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz::kernelref {

static Atomicity atomicityOf(Step &step, AtomicOrdering ordering,
                             SyncScope::ID id) {
  if (ordering == AtomicOrdering::NotAtomic)
    return {};
  StringRef name = step.op.getContext().getSyncScopeName(id).value_or("");
  name.consume_back("one-as");
  name.consume_back("-");
  // Without clusters in the launch, each workgroup is one.
  auto scope = StringSwitch<std::optional<Scope>>(name)
                   .Case("singlethread", Scope::Thread)
                   .Case("wavefront", Scope::Wave)
                   .Cases({"workgroup", "block", "cluster"}, Scope::Workgroup)
                   .Cases({"agent", "device", ""}, Scope::Device)
                   .Default(std::nullopt);
  if (!scope)
    step.unsupported("has an unknown scope");
  return {scope.value_or(Scope::Thread), ordering};
}

static Extent extentOf(const auto &access, Values values) {
  return {values.layout->storeSize, access.getAlign().value(),
          access.getPointerAddressSpace()};
}

static void load(Step &step, const LoadInst &access) {
  Atomicity atomicity =
      atomicityOf(step, access.getOrdering(), access.getSyncScopeID());
  step.execution.evaluation.usesAtomicLoadsOrStores |= access.isAtomic();
  beginAccess(step, atomicity.scope, access.isVolatile());
  Extent extent = extentOf(access, step.out);
  uint64_t bits = step.execution.dataLayout.getTypeSizeInBits(access.getType());
  SmallVector<Byte, 16> bytes(extent.size);
  for (unsigned lane : step.active) {
    if (!readMemory(step, lane, step.in[0][0][lane], extent, bytes, atomicity))
      return;
    // Only a store of this type may have written a byte that it does not fill.
    if (unsigned used = bits % 8;
        used && (bytes.back().bits & ~bytes.back().unknown) >> used)
      fill(bytes, Byte::anything(Cause::Undef));
    step.execution.layouts.unpack(bytes, step.out, lane);
  }
  applyMetadata(step);
}

/// Each part of the operand is updated on its own. Returns the old values in
/// the first parts of the result, if there is one.
static void update(Step &step, const auto &access, unsigned pointer,
                   Values operand, AtomicRMWInst::BinOp op,
                   AtomicOrdering ordering, Values expected = {}) {
  Atomicity atomicity = atomicityOf(step, ordering, access.getSyncScopeID());
  if (operand.layout->partsPerElement > 1 || operand.width() % 8)
    return step.unsupported("is an atomic of a width that is not supported");
  beginAccess(step, atomicity.scope, access.isVolatile());
  const Format *format =
      AtomicRMWInst::isFPOperation(op) ? &step.resultFormat() : nullptr;
  unsigned width = operand.width();
  Extent whole = extentOf(access, operand);
  for (unsigned lane : step.active) {
    const Scalar &base = step.in[pointer][0][lane];
    if (!locate(step, lane, base, whole))
      return;
    for (unsigned part = 0; part < operand.parts(); ++part) {
      Update change = {op, width, operand[part][lane], std::nullopt, format};
      if (expected.rows)
        change.expected = expected[part][lane];
      Scalar address = offsetPointer(base, Scalar::exact(part * width / 8),
                                     step.in[pointer].width());
      Scalar old = updateMemory(step, lane, address,
                                {width / 8, 1, whole.space}, change, atomicity);
      if (step.out.parts())
        step.out[part][lane] = old;
      if (expected.rows) {
        Uncertainty uncertainty = old.uncertainty;
        uncertainty.add(change.expected->uncertainty);
        step.out[1][lane] = Scalar::exact(old.bits == change.expected->bits)
                                .weakened(uncertainty, 1);
      }
    }
  }
}

static void store(Step &step, const StoreInst &access) {
  if (access.isAtomic()) {
    step.execution.evaluation.usesAtomicLoadsOrStores = true;
    if (access.getSyncScopeID() != SyncScope::SingleThread)
      return update(step, access, 1, step.in[0], AtomicRMWInst::Xchg,
                    access.getOrdering());
  }
  beginAccess(step, Scope::Thread, access.isVolatile());
  Extent extent = extentOf(access, step.in[0]);
  SmallVector<Byte, 16> bytes(extent.size);
  for (unsigned lane : step.active) {
    step.execution.layouts.pack(step.in[0], lane, bytes);
    if (!writeMemory(step, lane, step.in[1][0][lane], extent, bytes))
      return;
  }
}

/// An update that can change no value, such as `or` with 0. A compiler may
/// prove that of an operand that is no constant yet.
static bool mayBecomeLoad(const Step &step, const AtomicRMWInst &access) {
  using Rmw = AtomicRMWInst;
  unsigned width = step.in[1].width();
  uint64_t identity = 0;
  switch (access.getOperation()) {
  case Rmw::Add:
  case Rmw::Sub:
  case Rmw::Or:
  case Rmw::Xor:
  case Rmw::UMax:
    break;
  case Rmw::And:
  case Rmw::UMin:
    identity = maxUIntN(width);
    break;
  case Rmw::Min:
  case Rmw::Max:
    identity = maxIntN(width) + (access.getOperation() == Rmw::Max);
    break;
  default:
    return false;
  }
  return all_of(step.active, [&](unsigned lane) {
    return step.in[1][0][lane].bits == identity;
  });
}

void evaluateAccess(Step &step) {
  if (const auto *access = dyn_cast<LoadInst>(&step.op))
    return load(step, *access);
  if (const auto *access = dyn_cast<StoreInst>(&step.op))
    return store(step, *access);
  if (const auto *access = dyn_cast<AtomicRMWInst>(&step.op)) {
    step.execution.evaluation.usesAtomicLoadsOrStores |=
        mayBecomeLoad(step, *access);
    return update(step, *access, 0, step.in[1], access->getOperation(),
                  access->getOrdering());
  }
  if (const auto *access = dyn_cast<AtomicCmpXchgInst>(&step.op))
    return update(step, *access, 0, step.in[2], AtomicRMWInst::Xchg,
                  access->getMergedOrdering(), step.in[1]);
  if (const auto *fence = dyn_cast<FenceInst>(&step.op))
    return runFence(
        step, atomicityOf(step, fence->getOrdering(), fence->getSyncScopeID()));
  step.unsupported();
}

/// Calls `work` for each lane whose length is not zero, with its destination.
static void forEachRange(Step &step,
                         function_ref<void(unsigned lane, Extent)> work) {
  const auto &call = cast<MemIntrinsic>(step.op);
  beginAccess(step, Scope::Thread, call.isVolatile());
  for (unsigned lane : step.active) {
    const Scalar &length = step.in[2][0][lane];
    step.execution.dependOn(length.uncertainty.rule);
    if (!length.isKnown())
      return step.unsupported(
          "has a length that the reference cannot determine");
    Extent extent = {length.bits, call.getDestAlign().valueOrOne().value(),
                     call.getDestAddressSpace()};
    if (length.bits && locate(step, lane, step.in[0][0][lane], extent))
      work(lane, extent);
  }
}

static void copyRange(Step &step) {
  const auto &call = cast<MemTransferInst>(step.op);
  forEachRange(step, [&](unsigned lane, Extent extent) {
    const Scalar &to = step.in[0][0][lane], &from = step.in[1][0][lane];
    uint64_t distance = AbsoluteDifference(to.bits, from.bits);
    if (isa<MemCpyInst>(call) && to.payload == from.payload && distance &&
        distance < extent.size)
      step.undefinedIn(lane, "copies between ranges that overlap");
    copyMemory(step, lane, to, extent, from,
               {extent.size, call.getSourceAlign().valueOrOne().value(),
                call.getSourceAddressSpace()});
  });
}

static void setRange(Step &step) {
  forEachRange(step, [&](unsigned lane, Extent extent) {
    Byte byte;
    step.execution.layouts.split(step.in[1][0][lane], byte);
    writeMemory(step, lane, step.in[0][0][lane], extent,
                SmallVector<Byte, 16>(extent.size, byte));
  });
}

/// Outside its lifetime a stack slot may hold anything.
static void discardContents(Step &step) {
  for (unsigned lane : step.active) {
    Object *slot = step.execution.memory.objectOf(step.in.back()[0][lane]);
    if (slot && slot->space == Object::Space::Private)
      slot->reset();
  }
}

/// The mask is the last operand of a store, and the last but one of a load.
template <bool Stores>
static void accessMasked(Step &step) {
  Values data = Stores ? step.in[0] : step.in.back();
  Values pointers = step.in[Stores], mask = step.in[Stores + 1];
  if (data.layout->partsPerElement > 1 || data.width() % 8)
    return step.unsupported("has elements of a width that is not supported");
  Layouts &layouts = step.execution.layouts;
  Extent extent = {
      data.width() / 8, 1,
      step.op.getOperand(Stores)->getType()->getPointerAddressSpace()};
  bool isContiguous = !step.op.getOperand(Stores)->getType()->isVectorTy();
  uint64_t alignment =
      cast<CallBase>(step.op).getParamAlign(Stores).valueOrOne().value();
  SmallVector<Byte, 8> bytes(extent.size);
  beginAccess(step);
  for (unsigned lane : step.active) {
    for (unsigned element = 0; element < data.elements(); ++element) {
      const Scalar &isOn = mask.at(element, lane);
      if (!isOn.isKnown())
        return step.unsupported(
            "has a mask that the reference cannot determine");
      step.execution.dependOn(isOn.uncertainty.rule);
      uint64_t offset = isContiguous ? element * extent.size : 0;
      extent.alignment = MinAlign(alignment, offset);
      Scalar address = offsetPointer(pointers.at(element, lane),
                                     Scalar::exact(offset), pointers.width());
      layouts.split(data.at(element, lane), bytes);
      if (isOn.bits)
        Stores ? writeMemory(step, lane, address, extent, bytes)
               : readMemory(step, lane, address, extent, bytes);
      if (!Stores)
        step.out.at(element, lane) = layouts.join(bytes);
    }
  }
}

void addMemoryIntrinsics(IntrinsicTable &table) {
  addIntrinsics(table, "",
                {{"memcpy", copyRange},
                 {"memcpy.inline", copyRange},
                 {"memmove", copyRange},
                 {"memset", setRange},
                 {"memset.inline", setRange},
                 {"lifetime.start", discardContents},
                 {"lifetime.end", discardContents},
                 {"masked.load", accessMasked<false>},
                 {"masked.gather", accessMasked<false>},
                 {"masked.store", accessMasked<true>},
                 {"masked.scatter", accessMasked<true>}});
}

} // namespace lanefuzz::kernelref
