// Variables, access chains, loads, stores and atomics. A pointer into a storage
// buffer is an address. Any other is the number of a slot.

#include "exec/spirv/BuiltIns.h"
#include "exec/spirv/Opcode.h"

using namespace llvm;

namespace lanefuzz::spvm {

using spv::StorageClass;

/// What an index out of bounds gives. It is neither an address nor a slot.
static constexpr uint64_t wildPointer = uint64_t(1) << 62;

static bool pointsToBuffer(Value pointer) {
  return pointer.type->storage == StorageClass::StorageBuffer;
}

static void bindBuffer(Subgroup &group, const Instruction &op) {
  std::optional<uint32_t> binding = op.decorations->binding;
  if (op.decorations->descriptorSet != 0u || !binding ||
      *binding >= group.run.launch.arguments.size())
    return group.run.unsupported(
        "a storage buffer that is not a kernel argument");
  group.fill(op.result, Memory::addressOfRegion(*binding));
}

static void createVariable(Subgroup &group, const Instruction &op) {
  if (pointsToBuffer(op.result))
    return bindBuffer(group, op);
  group.fill(op.result, op.storage.slot);
  StorageClass storage = op.result.type->storage;
  if (storage == StorageClass::Input && op.decorations->builtIn)
    writeBuiltIn(group, *op.decorations->builtIn, op.storage);
  else if (storage != StorageClass::Function &&
           storage != StorageClass::Private)
    group.run.unsupported("storage class " + Twine(uint32_t(storage)));
  else if (op.sources.empty())
    group.fill(op.storage, std::nullopt);
  else if (op.sources[0].components() == op.storage.components())
    group.copy(op.storage.slot, op.sources[0].slot, op.storage.components());
  else
    group.reject(op);
}

static uint64_t offsetInBuffer(Workgroup &run, const Type::Member &member) {
  if (!member.offset)
    run.unsupported("a storage buffer without an explicit layout");
  return member.offset.value_or(0);
}

static void accessChain(Subgroup &group, const Instruction &op) {
  Value base = op.sources[0];
  for (unsigned lane : group.lanes) {
    uint64_t pointer = group.read(base, lane);
    const Type *type = base.type->element;
    for (Value index : drop_begin(op.sources)) {
      std::optional<Type::Member> member =
          type->member(SignExtend64(group.read(index, lane), index.bits()));
      // A larger offset could lead from one buffer into another.
      if (!member || member->offset > UINT32_MAX) {
        pointer = wildPointer;
        break;
      }
      pointer += pointsToBuffer(base) ? offsetInBuffer(group.run, *member)
                                      : member->firstComponent;
      type = member->type;
    }
    group.write(op.result, lane, 0, pointer);
  }
}

/// Moves one lane's `value` to or from a buffer, a scalar at a time.
static void transfer(Subgroup &group, unsigned lane, uint64_t address,
                     Value value, bool stores) {
  const Type &type = *value.type;
  for (uint32_t index = 0; index < type.length; ++index) {
    Type::Member member = *type.member(index);
    transfer(group, lane, address + offsetInBuffer(group.run, member),
             {value.slot + member.firstComponent, member.type}, stores);
  }
  if (type.length != 0)
    return;
  unsigned size = type.bits / 8;
  if (size == 0)
    return group.run.unsupported("a Boolean in a storage buffer");
  if (address % size != 0)
    return group.run.fault("misaligned access");
  uint64_t bits = stores ? group.read(value, lane) : 0;
  MutableArrayRef bytes(reinterpret_cast<uint8_t *>(&bits), size);
  if (stores)
    group.run.store(Space::Global, address, bytes, {Access::Kind::Store});
  else if (group.run.load(Space::Global, address, bytes, {Access::Kind::Load}))
    group.write(value, lane, 0, bits);
}

static void access(Subgroup &group, const Instruction &op, Value value,
                   bool stores) {
  Value pointer = op.sources[0];
  uint32_t count = value.components();
  if (pointer.type->element->components != count ||
      pointer.type->element->bits != value.bits())
    return group.reject(op);
  for (unsigned lane : group.lanes) {
    uint64_t target = group.read(pointer, lane);
    if (pointsToBuffer(pointer))
      transfer(group, lane, target, value, stores);
    else if (!group.hasSlots(target, count))
      group.run.fault("access outside a variable");
    else if (stores)
      group.copy(target, value.slot, count, lane);
    else
      group.copy(value.slot, target, count, lane);
  }
}

/// MLIR stores an integer that is narrower than a buffer's element with these.
template <typename Combine>
static Execute atomic(Combine combine) {
  return [=](Subgroup &group, const Instruction &op) {
    unsigned size = op.result.bits() / 8;
    if (!pointsToBuffer(op.sources[0]) || size == 0)
      return group.reject(op);
    for (unsigned lane : group.lanes) {
      uint64_t address = group.read(op.sources[0], lane);
      transfer(group, lane, address, op.result, /*stores=*/false);
      uint64_t bits =
          combine(group.read(op.result, lane), group.read(op.sources[3], lane));
      group.run.store(Space::Global, address,
                      {reinterpret_cast<uint8_t *>(&bits), size},
                      {Access::Kind::Store});
    }
  };
}

void addMemoryOpcodes(OpcodeTable &table) {
  table.add(Op::OpVariable, "p=i?a", createVariable);
  for (Op opcode : {Op::OpAccessChain, Op::OpInBoundsAccessChain})
    table.add(opcode, "p=p?ssssssss", accessChain);
  // The literals are memory operands, which change nothing here.
  table.add(Op::OpLoad, "a=p?ii", [](Subgroup &group, const Instruction &op) {
    access(group, op, op.result, /*stores=*/false);
  });
  table.add(Op::OpStore, "=pa?ii", [](Subgroup &group, const Instruction &op) {
    access(group, op, op.sources[1], /*stores=*/true);
  });
  table.add(Op::OpAtomicAnd, "s=psst", atomic(std::bit_and()));
  table.add(Op::OpAtomicOr, "s=psst", atomic(std::bit_or()));
}

} // namespace lanefuzz::spvm
