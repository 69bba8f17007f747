// Constants, and the instructions that move scalars without changing them.

#include "exec/spirv/Opcode.h"

using namespace llvm;

namespace lanefuzz::spvm {

static Execute fillWith(MaybeBits bits) {
  return [=](Subgroup &group, const Instruction &op) {
    group.fill(op.result, bits);
  };
}

static void construct(Subgroup &group, const Instruction &op) {
  uint32_t filled = 0;
  for (Value part : op.sources) {
    if (filled + part.components() > op.result.components())
      return group.reject(op);
    group.copy(op.result.slot + filled, part.slot, part.components());
    filled += part.components();
  }
  if (filled != op.result.components())
    group.reject(op);
}

/// The first slot of the part that `indices` name, if it is like `expected`.
static std::optional<uint32_t> findPart(Value whole, ArrayRef<uint64_t> indices,
                                        Value expected) {
  for (uint64_t index : indices) {
    std::optional<Type::Member> member = whole.type->member(index);
    if (!member)
      return std::nullopt;
    whole = {whole.slot + member->firstComponent, member->type};
  }
  if (whole.components() != expected.components())
    return std::nullopt;
  return whole.slot;
}

static void extract(Subgroup &group, const Instruction &op) {
  std::optional<uint32_t> part =
      findPart(op.sources[0], op.literals, op.result);
  if (!part)
    return group.reject(op);
  group.copy(op.result.slot, *part, op.result.components());
}

static void insert(Subgroup &group, const Instruction &op) {
  Value object = op.sources[0];
  std::optional<uint32_t> part = findPart(op.result, op.literals, object);
  if (!part)
    return group.reject(op);
  group.copy(op.result.slot, op.sources[1].slot, op.result.components());
  group.copy(*part, object.slot, object.components());
}

static void extractDynamic(Subgroup &group, const Instruction &op) {
  Value vector = op.sources[0];
  for (unsigned lane : group.lanes) {
    uint64_t index = group.read(op.sources[1], lane);
    group.write(op.result, lane, 0,
                index < vector.components() ? group.read(vector, lane, index)
                                            : MaybeBits());
  }
}

static void insertDynamic(Subgroup &group, const Instruction &op) {
  uint32_t count = op.result.components();
  for (unsigned lane : group.lanes) {
    uint64_t index = group.read(op.sources[2], lane);
    for (unsigned part = 0; part < count; ++part) {
      uint64_t value = part == index ? group.read(op.sources[1], lane)
                                     : group.read(op.sources[0], lane, part);
      group.write(op.result, lane, part, index < count ? value : MaybeBits());
    }
  }
}

static void shuffleComponents(Subgroup &group, const Instruction &op) {
  if (op.literals.size() != op.result.components())
    return group.reject(op);
  Value first = op.sources[0], second = op.sources[1];
  for (auto [part, index] : enumerate(op.literals)) {
    uint32_t to = op.result.slot + part;
    if (index < first.components())
      group.copy(to, first.slot + index, 1);
    else if (index - first.components() < second.components())
      group.copy(to, second.slot + index - first.components(), 1);
    else
      for (unsigned lane : group.lanes)
        group.write(op.result, lane, part, std::nullopt);
  }
}

void bitcast(Subgroup &group, const Instruction &op) {
  Value from = op.sources[0], to = op.result;
  if (from.bits() * from.components() != to.bits() * to.components())
    return group.reject(op);
  for (unsigned lane : group.lanes) {
    for (unsigned part = 0; part < to.components(); ++part) {
      uint64_t value = 0;
      for (unsigned bit = 0; bit < to.bits(); bit += from.bits()) {
        unsigned position = part * to.bits() + bit;
        value |= group.read(from, lane, position / from.bits()) >>
                 position % from.bits() << bit;
      }
      group.write(to, lane, part, value);
    }
  }
}

static void select(Subgroup &group, const Instruction &op) {
  Value condition = op.sources[0];
  bool isScalar = condition.components() == 1;
  if (!isScalar && condition.components() != op.result.components())
    return group.reject(op);
  for (unsigned part = 0; part < op.result.components(); ++part) {
    for (unsigned lane : group.lanes) {
      bool holds = group.read(condition, lane, isScalar ? 0 : part);
      group.copy(op.result.slot + part, op.sources[holds ? 1 : 2].slot + part,
                 1, lane);
    }
  }
}

/// OpAny looks for a true component, and OpAll for a false one.
static Execute searchFor(bool wanted) {
  return [=](Subgroup &group, const Instruction &op) {
    for (unsigned lane : group.lanes) {
      bool found = false;
      for (unsigned part = 0; part < op.sources[0].components(); ++part)
        found |= group.read(op.sources[0], lane, part) == uint64_t(wanted);
      group.write(op.result, lane, 0, found == wanted);
    }
  };
}

void addCompositeOpcodes(OpcodeTable &table) {
  for (Op opcode : {Op::OpConstant, Op::OpSpecConstant})
    table.add(opcode, "s=i", [](Subgroup &group, const Instruction &op) {
      group.fill(op.result, op.literals[0]);
    });
  for (Op opcode : {Op::OpConstantTrue, Op::OpSpecConstantTrue})
    table.add(opcode, "s=", fillWith(1));
  for (Op opcode : {Op::OpConstantFalse, Op::OpSpecConstantFalse})
    table.add(opcode, "s=", fillWith(0));
  table.add(Op::OpConstantNull, "a=", fillWith(0));
  table.add(Op::OpUndef, "a=", fillWith(std::nullopt));
  for (Op opcode : {Op::OpConstantComposite, Op::OpSpecConstantComposite})
    table.add(opcode, "a=*", construct);

  for (Op opcode : {Op::OpCopyObject, Op::OpCopyLogical})
    table.add(opcode, "a=t", construct);
  table.add(Op::OpCompositeConstruct, "a=*", construct);
  table.add(Op::OpCompositeExtract, "a=a*", extract);
  table.add(Op::OpCompositeInsert, "a=at*", insert);
  table.add(Op::OpVectorExtractDynamic, "s=ns", extractDynamic);
  table.add(Op::OpVectorInsertDynamic, "n=tss", insertDynamic);
  table.add(Op::OpVectorShuffle, "n=nn*", shuffleComponents);
  table.add(Op::OpBitcast, "n=n", bitcast);
  table.add(Op::OpSelect, "a=ntt", select);
  table.add(Op::OpAny, "s=n", searchFor(true));
  table.add(Op::OpAll, "s=n", searchFor(false));
}

} // namespace lanefuzz::spvm
