// Finds the bytes that a pointer names, and reads, writes or updates them.

#include "exec/reference/kernel/Access.h"

#include "exec/reference/kernel/Wave.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::kernelref {

void beginAccess(Step &step, Scope scope, bool isVolatile) {
  Ordering &ordering = step.execution.ordering;
  if (ordering.now() >= Access::maxEvents / 2)
    step.execution.stop(
        KernelEvaluation::Status::Unsupported, nullptr,
        "the launch makes too many accesses. Use a smaller grid");
  ordering.begin({cast<Instruction>(&step.op), maskOf(step.active),
                  step.wave->order.wave, scope, isVolatile});
}

static bool isReachedThrough(const Object &object, unsigned space) {
  using enum Object::Space;
  switch (space) {
  case GenericSpace:
    return true;
  case SharedSpace:
    return object.space == Shared;
  case PrivateSpace:
  case ParameterSpace:
    return object.space == Private;
  default:
    return object.space == Global || object.space == Arguments;
  }
}

/// On AMD a number is an address in shared memory. It is known what lies there
/// only if the kernel has no shared variables.
static Scalar resolveSharedOffset(Step &step, const Scalar &pointer) {
  Execution &execution = step.execution;
  execution.hasSharedOffsets = true;
  Scalar resolved =
      Memory::pointerTo(execution.dynamicSharedMemory(), pointer.bits, 32);
  resolved.uncertainty.rule = pointer.uncertainty.rule;
  return resolved;
}

std::optional<Place> locate(Step &step, unsigned lane, const Scalar &given,
                            Extent extent) {
  Execution &execution = step.execution;
  if (execution.isStopped())
    return std::nullopt;
  Scalar pointer =
      execution.isAmd && extent.space == SharedSpace && given.isKnown()
          ? resolveSharedOffset(step, given)
          : given;
  execution.dependOn(pointer.uncertainty.rule);
  Object *object = execution.memory.objectOf(pointer);
  uint64_t offset = object ? pointer.bits - object->address : 0;
  if (!is_contained({GenericSpace, GlobalSpace, SharedSpace, ConstantSpace,
                     PrivateSpace, ParameterSpace},
                    extent.space))
    step.unsupported("accesses address space " + Twine(extent.space));
  else if (pointer.isPoisonOrUndef())
    step.undefinedIn(lane, "has an address that is " +
                               nameOf(pointer.uncertainty.cause));
  else if (!object && pointer.hasObject())
    step.undefinedIn(lane, "accesses the stack of a call that has returned");
  else if (!object && pointer.isKnown())
    step.undefinedIn(lane, formatv("accesses the address {0:x}, which is in no "
                                   "buffer or variable",
                                   pointer.bits));
  else if (!object || (pointer.note != Note::Pointer &&
                       pointer.uncertainty.cause > Cause::Address))
    step.unsupported("has an address that the reference cannot determine");
  else if (!isReachedThrough(*object, extent.space))
    step.undefinedIn(lane, formatv("accesses {0} through address space {1}",
                                   object->name(), extent.space));
  else if (offset > object->size || extent.size > object->size - offset)
    step.undefinedIn(
        lane,
        formatv("is out of bounds, at offset {0} of {1}, which has {2} bytes,",
                int64_t(offset), object->name(), object->size));
  else if (pointer.bits % extent.alignment)
    step.undefinedIn(lane, formatv("is not aligned, at offset {0} of {1},",
                                   offset, object->name()));
  if (execution.isStopped())
    return std::nullopt;
  return Place{object, offset, pointer.note};
}

static void reportRace(Step &step, unsigned lane, const Place &place,
                       Access earlier) {
  Execution &execution = step.execution;
  if (execution.isStopped())
    return;
  const Event &event = execution.ordering.eventOf(earlier);
  execution.evaluation.races = true;
  step.undefined(formatv("in {0} races with `{1}` in {2}, at offset {3} of {4}",
                         execution.describeThread(step.wave->order.wave, lane),
                         execution.textOf(*event.instruction),
                         execution.describeThread(event.wave, earlier.lane),
                         place.offset, place.object->name()));
}

/// Returns whether an earlier run found the order of this access to be open.
static bool record(Step &step, unsigned lane, const Place &place, uint64_t size,
                   AccessKind kind) {
  Execution &execution = step.execution;
  Object &object = *place.object;
  if (object.space == Object::Space::Private || !object.isWritable)
    return false;
  Conflicts conflicts;
  History before, after;
  bool hadAtomics = false;
  for (uint64_t index = 0; index < size; ++index) {
    History &history = object.historyAt(place.offset + index);
    hadAtomics |= bool(history.atomicWrites[0]) || bool(history.atomicReads[0]);
    // The bytes of one value mostly have one history.
    if (index == 0 || history != before) {
      before = after = history;
      execution.ordering.record(step.wave->order, lane, kind, after, conflicts);
    }
    history = after;
  }
  if (conflicts.race)
    reportRace(step, lane, place, conflicts.race);
  execution.evaluation.hasUnorderedAccesses |= conflicts.racesHarmlessly ||
                                               conflicts.dependsOnOrder ||
                                               conflicts.needsOtherLanes;
  if (conflicts.needsLockstep)
    execution.dependOn(Rule::Lockstep);
  if (hadAtomics && (kind == AccessKind::Write || kind == AccessKind::Rewrite))
    execution.forgetAtomicLocations(object, place.offset, size);

  bool isOpen = false;
  bool isAtomic = kind >= AccessKind::AtomicRead;
  for (uint64_t index = 0; index < size; ++index) {
    ByteId byte = {object.id, place.offset + index};
    if (conflicts.isContended)
      execution.found.contended.insert(byte);
    if (conflicts.dependsOnOrder)
      execution.found.locked.insert(byte);
    if (execution.known.locked.contains(byte))
      object.cellAt(byte.second).isClobbered = true;
    isOpen |= isAtomic && execution.known.contended.contains(byte);
  }
  return isOpen;
}

/// What the bytes hold, as far as any execution agrees.
static void fetch(Step &step, const Place &place, MutableArrayRef<Byte> bytes,
                  bool isOpen) {
  isOpen |= place.note != Note::Pointer ||
            step.execution.memory.isClobbered(*place.object);
  for (auto [index, byte] : enumerate(bytes)) {
    const Cell &cell = place.object->cellAt(place.offset + index);
    byte = isOpen || cell.isClobbered ? cell.value.blurred() : cell.value;
  }
}

static bool deposit(Step &step, unsigned lane, const Place &place,
                    ArrayRef<Byte> bytes) {
  if (!place.object->isWritable) {
    step.undefinedIn(lane, "writes to " + place.object->name() +
                               ", which is constant or readonly,");
    return false;
  }
  place.object->isClobbered |= place.note != Note::Pointer;
  step.execution.memory.isAllClobbered |= place.note == Note::PointerToAnything;
  for (auto [index, byte] : enumerate(bytes)) {
    Cell &cell = place.object->cellAt(place.offset + index);
    cell.value = byte;
    cell.writer = {step.execution.ordering.now(), lane};
  }
  return true;
}

bool readMemory(Step &step, unsigned lane, const Scalar &pointer, Extent extent,
                MutableArrayRef<Byte> bytes, Atomicity atomicity) {
  std::optional<Place> place = locate(step, lane, pointer, extent);
  if (!place)
    return false;
  bool isAtomic = atomicity.scope != Scope::Thread;
  bool isOpen = record(step, lane, *place, extent.size,
                       isAtomic ? AccessKind::AtomicRead : AccessKind::Read);
  fetch(step, *place, bytes, isOpen);
  if (extent.size && place->object->space == Object::Space::Global &&
      place->object->cellAt(place->offset).writer &&
      (extent.space == ConstantSpace ||
       cast<Instruction>(step.op).hasMetadata(LLVMContext::MD_invariant_load)))
    step.undefinedIn(
        lane, "is an invariant load of memory that the kernel has written");
  if (isAtomic) {
    Execution &execution = step.execution;
    execution.ordering.acquire(
        step.wave->order, lane, atomicity.scope,
        isAcquireOrStronger(atomicity.ordering),
        execution.releasesAt(*place->object, place->offset));
  }
  return !step.execution.isStopped();
}

bool writeMemory(Step &step, unsigned lane, const Scalar &pointer,
                 Extent extent, ArrayRef<Byte> bytes) {
  std::optional<Place> place = locate(step, lane, pointer, extent);
  if (!place)
    return false;
  SmallVector<Byte, 16> stored(bytes);
  bool changes = false;
  for (auto [index, byte] : enumerate(stored)) {
    const Cell &cell = place->object->cellAt(place->offset + index);
    // Poison and undef can be another value in each thread.
    changes |= cell.value.bits != byte.bits || cell.value.isPoisonOrUndef() ||
               byte.isPoisonOrUndef();
    // Of two equal values that threads store side by side, either may stay.
    const Event &last = step.execution.ordering.eventOf(cell.writer);
    if (last.instruction == &step.op && cell.value.bits == byte.bits &&
        cell.value.uncertainty.cause > byte.uncertainty.cause)
      byte = cell.value;
  }
  record(step, lane, *place, extent.size,
         changes ? AccessKind::Write : AccessKind::Rewrite);
  return deposit(step, lane, *place, stored) && !step.execution.isStopped();
}

void copyMemory(Step &step, unsigned lane, const Scalar &to, Extent toExtent,
                const Scalar &from, Extent fromExtent) {
  if (!locate(step, lane, from, fromExtent))
    return;
  SmallVector<Byte, 16> bytes(fromExtent.size);
  if (readMemory(step, lane, from, fromExtent, bytes))
    writeMemory(step, lane, to, toExtent, bytes);
}

Scalar updateMemory(Step &step, unsigned lane, const Scalar &pointer,
                    Extent extent, Update update, Atomicity atomicity) {
  Execution &execution = step.execution;
  WaveOrder &order = step.wave->order;
  std::optional<Place> place = locate(step, lane, pointer, extent);
  if (!place)
    return {};
  execution.hasGuessedAtomics |= place->note != Note::Pointer;
  bool isContended =
      record(step, lane, *place, extent.size, AccessKind::AtomicWrite);
  SmallVector<Byte, 8> bytes(extent.size);
  fetch(step, *place, bytes, /*isOpen=*/false);
  Scalar old = execution.layouts.join(bytes), next = update.apply(old);

  Releases &releases = execution.releasesAt(*place->object, place->offset);
  if (isa<StoreInst>(step.op))
    releases.clocks.clear();
  else
    execution.ordering.acquire(order, lane, atomicity.scope,
                               isAcquireOrStronger(atomicity.ordering),
                               releases);
  if (!update.expected || update.expected->bits == old.bits)
    execution.ordering.release(order, lane, atomicity.scope,
                               isReleaseOrStronger(atomicity.ordering),
                               releases);
  if (isContended) {
    AtomicLocation &location = execution.atomicLocation(
        *place->object, place->offset, extent.size, old);
    update.thread = uint64_t(order.wave) * maxLanes + lane;
    next = location.add(update, old);
    old = location.resultOf(old);
  }
  execution.layouts.split(next, bytes);
  deposit(step, lane, *place, bytes);
  return old;
}

void runFence(Step &step, Atomicity atomicity) {
  if (atomicity.scope == Scope::Thread)
    return;
  // Where a wave runs in lockstep, a fence keeps the compiler from moving one
  // lane's accesses past another's.
  step.wave->synchronize(step, step.execution.isAmd ? step.active : LaneSet());
  if (isAcquireOrStronger(atomicity.ordering))
    Ordering::acquireFence(step.wave->order, atomicity.scope);
  if (isReleaseOrStronger(atomicity.ordering))
    step.execution.ordering.releaseFence(step.wave->order, atomicity.scope);
}

} // namespace lanefuzz::kernelref
