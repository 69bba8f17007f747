// Moves values to and from memory, a scalar at a time.

#include "exec/spirv/Pointers.h"

#include "launch/LaunchCheck.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::spvm {

using Kind = Access::Kind;

/// A wild pointer has the index in its lower half, and then the length in these
/// bits, or 0 if that is not known.
static constexpr unsigned lengthBits = 30;

uint64_t wildPointer(int64_t index, uint32_t length) {
  return uint64_t(1) << 62 |
         Make_64(isUInt<lengthBits>(length) ? length : 0,
                 std::clamp<int64_t>(index, INT32_MIN, INT32_MAX));
}

static void reportWild(Subgroup &group, unsigned lane, Layout layout,
                       uint64_t pointer, Kind kind) {
  std::string verb = kind == Kind::Load ? "read" : "write";
  std::string reason = layout == Layout::Slots ? "access outside a variable"
                       : layout == Layout::Packed
                           ? verb + " outside shared memory"
                           : verb + " outside the buffers";
  Workgroup &workgroup = group.workgroup;
  std::string detail = formatv(
      "thread {0} of workgroup {1} {2}s element {3}",
      formatIndex(workgroup.launch.threads.at(group.firstInvocation + lane)),
      formatIndex(workgroup.id), verb, int32_t(pointer));
  if (uint64_t length = lowBits(pointer >> 32, lengthBits))
    detail += " of " + std::to_string(length);
  workgroup.stop({LaunchResult::Status::Fault, reason, detail});
}

static std::optional<ScalarAccess> locate(Subgroup &group, unsigned lane,
                                          Layout layout, uint64_t address,
                                          const Type &type, Kind kind) {
  if (layout == Layout::Explicit && type.bits == 1)
    group.workgroup.unsupported("a Boolean in a storage buffer");
  else if (isWild(address))
    reportWild(group, lane, layout, address, kind);
  else if (address & (type.packedSize - 1))
    group.workgroup.fault("misaligned access");
  else
    return ScalarAccess{layout == Layout::Packed ? Space::Shared
                                                 : Space::Global,
                        address,
                        type.packedSize,
                        {kind, Scope::None,
                         uint16_t(group.firstInvocation + lane), group.site}};
  return std::nullopt;
}

std::optional<ScalarAccess> locateScalar(Subgroup &group, Value pointer,
                                         unsigned lane, Kind kind) {
  return locate(group, lane, pointer.type->layout(), group.read(pointer, lane),
                *pointer.type->element, kind);
}

/// Moves one lane's `value`, whose type is that of the memory.
static void transfer(Subgroup &group, unsigned lane, Layout layout,
                     uint64_t address, Value value, Kind kind) {
  Workgroup &workgroup = group.workgroup;
  const Type &type = *value.type;
  for (uint32_t index = 0; index < type.length && !workgroup.stopped();
       ++index) {
    Type::Member member = *type.member(index);
    std::optional<uint64_t> offset = member.offsetIn(layout);
    if (!offset)
      return workgroup.unsupported(noExplicitLayout);
    transfer(group, lane, layout, address + *offset,
             {value.slot + member.firstComponent, member.type}, kind);
  }
  if (type.length != 0)
    return;
  std::optional<ScalarAccess> at =
      locate(group, lane, layout, address, type, kind);
  if (!at)
    return;
  uint64_t bits = kind == Kind::Store ? group.read(value, lane) : 0;
  if (kind == Kind::Store)
    workgroup.store(at->space, address, bytesOf(bits, at->size), at->access);
  else if (workgroup.load(at->space, address, bytesOf(bits, at->size),
                          at->access))
    group.write(value, lane, 0, bits);
}

static void access(Subgroup &group, const Instruction &op, Value pointer,
                   Value value, Kind kind) {
  const Type *pointee = pointer.type->element;
  uint32_t count = value.components();
  if (pointee->components != count || pointee->bits != value.bits())
    return group.reject(op);
  Layout layout = pointer.type->layout();
  for (unsigned lane : group.lanes) {
    uint64_t target = group.read(pointer, lane);
    if (layout != Layout::Slots)
      transfer(group, lane, layout, target, {value.slot, pointee}, kind);
    else if (!group.hasSlots(target, count))
      reportWild(group, lane, layout, target, kind);
    else if (kind == Kind::Store)
      group.copy(target, value.slot, count, lane);
    else
      group.copy(value.slot, target, count, lane);
    if (group.workgroup.stopped())
      return;
  }
}

void loadThrough(Subgroup &group, const Instruction &op, Value pointer,
                 Value value) {
  access(group, op, pointer, value, Kind::Load);
}

void storeThrough(Subgroup &group, const Instruction &op, Value pointer,
                  Value value) {
  access(group, op, pointer, value, Kind::Store);
}

} // namespace lanefuzz::spvm
