// Variables, access chains, loads and stores.

#include "exec/spirv/BuiltIns.h"
#include "exec/spirv/Opcode.h"
#include "exec/spirv/Pointers.h"

using namespace llvm;

namespace lanefuzz::spvm {

using spv::StorageClass;

static void bindBuffer(Subgroup &group, const Instruction &op) {
  ArrayRef<uint64_t> addresses = group.dispatch.addresses;
  if (op.result.type->storage == StorageClass::PushConstant &&
      !addresses.empty())
    return group.fill(op.result, addresses.back());
  std::optional<uint32_t> binding = op.decorations->binding;
  if (op.decorations->descriptorSet != 0u || !binding ||
      *binding >= addresses.size())
    return group.workgroup.unsupported(
        "a storage buffer that is not a kernel argument");
  group.fill(op.result, addresses[*binding]);
}

static void createVariable(Subgroup &group, const Instruction &op) {
  if (op.result.type->layout() == Layout::Explicit)
    return bindBuffer(group, op);
  if (op.result.type->layout() == Layout::Packed)
    return group.fill(op.result, op.offset);
  group.fill(op.result, op.storage.slot);
  StorageClass storage = op.result.type->storage;
  if (storage == StorageClass::Input && op.decorations->builtIn)
    writeBuiltIn(group, *op.decorations->builtIn, op.storage);
  else if (storage != StorageClass::Function &&
           storage != StorageClass::Private)
    group.workgroup.unsupported("storage class " + Twine(uint32_t(storage)));
  else if (op.sources.empty())
    group.fill(op.storage, std::nullopt);
  else if (op.sources[0].components() == op.storage.components())
    group.copy(op.storage.slot, op.sources[0].slot, op.storage.components());
  else
    group.reject(op);
}

static uint64_t follow(Subgroup &group, const Instruction &op, unsigned lane) {
  uint64_t pointer = group.read(op.sources[0], lane);
  if (isWild(pointer))
    return pointer;
  for (const Subscript &subscript : op.subscripts) {
    int64_t index =
        SignExtend64(group.read(subscript.index, lane), subscript.index.bits());
    uint64_t offset = uint64_t(index) * subscript.stride;
    // A larger offset could lead from one buffer into another.
    if (uint64_t(index) >= subscript.length || offset > UINT32_MAX)
      return wildPointer(index, subscript.length);
    pointer += offset;
  }
  return pointer + op.offset;
}

static void accessChain(Subgroup &group, const Instruction &op) {
  for (unsigned lane : group.lanes)
    group.write(op.result, lane, 0, follow(group, op, lane));
}

/// How many whole elements the buffer has room for.
static void arrayLength(Subgroup &group, const Instruction &op) {
  Value pointer = op.sources[0];
  std::optional<Type::Member> array =
      pointer.type->element->member(op.literals[0]);
  if (pointer.type->layout() != Layout::Explicit || !array || !array->offset ||
      array->type->stride.value_or(0) == 0)
    return group.reject(op);
  for (unsigned lane : group.lanes) {
    uint64_t start = group.read(pointer, lane) + *array->offset;
    const Memory::Region *region = group.workgroup.state.memory.nearest(start);
    uint64_t end = region ? region->address + region->bytes.size() : 0;
    group.write(op.result, lane, 0,
                (std::max(start, end) - start) / *array->type->stride);
  }
}

void addMemoryOpcodes(OpcodeTable &table) {
  table.add(Op::OpVariable, "p=i?a", createVariable);
  for (Op opcode : {Op::OpAccessChain, Op::OpInBoundsAccessChain})
    table.add(opcode, "p=p*", accessChain);
  table.add(Op::OpArrayLength, "s=pi", arrayLength);
  table.addPerLane(Op::OpPtrEqual, "s=pp",
                   [](const Inputs &in) { return in.a == in.b; });
  table.addPerLane(Op::OpPtrNotEqual, "s=pp",
                   [](const Inputs &in) { return in.a != in.b; });

  // Memory operands follow, which change nothing here.
  table.add(Op::OpLoad, "a=p*", [](Subgroup &group, const Instruction &op) {
    loadThrough(group, op, op.sources[0], op.result);
  });
  table.add(Op::OpStore, "=pa*", [](Subgroup &group, const Instruction &op) {
    storeThrough(group, op, op.sources[0], op.sources[1]);
  });
  table.add(Op::OpCopyMemory, "=qp*",
            [](Subgroup &group, const Instruction &op) {
              loadThrough(group, op, op.sources[1], op.storage);
              storeThrough(group, op, op.sources[0], op.storage);
            });
}

} // namespace lanefuzz::spvm
