// Reductions and scans over the active lanes, in increasing order of lanes.

#include "exec/spirv/Combine.h"
#include "exec/spirv/Opcode.h"

using namespace llvm;

namespace lanefuzz::spvm {

using spv::GroupOperation;

namespace {

struct Monoid {
  /// Takes the width.
  uint64_t (*identity)(unsigned);
  Combine combine;
};

} // namespace

/// Handles one component in the active lanes of one cluster.
static void reduceCluster(Subgroup &group, const Instruction &op, Monoid monoid,
                          ArrayRef<uint8_t> lanes, unsigned part) {
  auto operation = GroupOperation(op.literals[0]);
  NumberFormat format = group.formatOf(op.result);
  uint64_t total = monoid.identity(format.bits);
  for (unsigned lane : lanes) {
    uint64_t before = total, value = group.read(op.sources[0], lane, part);
    // Combining with the identity of FAdd, which is +0, would lose a -0.
    total =
        lane == lanes.front() ? value : monoid.combine(total, value, format);
    group.write(op.result, lane, part,
                operation == GroupOperation::ExclusiveScan ? before : total);
  }
  if (operation == GroupOperation::Reduce ||
      operation == GroupOperation::ClusteredReduce)
    for (unsigned lane : lanes)
      group.write(op.result, lane, part, total);
}

static void reduce(Subgroup &group, const Instruction &op, Monoid monoid) {
  auto operation = GroupOperation(op.literals[0]);
  bool isClustered = operation == GroupOperation::ClusteredReduce;
  if (operation > GroupOperation::ClusteredReduce ||
      isClustered != (op.sources.size() == 2))
    return group.reject(op);
  unsigned size = readClusterSize(group, op, 1);
  for (ArrayRef<uint8_t> rest = group.lanes; !rest.empty();) {
    ArrayRef<uint8_t> cluster = rest.take_while(
        [&](unsigned lane) { return lane / size == rest.front() / size; });
    for (unsigned part = 0; part < op.result.components(); ++part)
      reduceCluster(group, op, monoid, cluster, part);
    rest = rest.drop_front(cluster.size());
  }
}

static uint64_t zero(unsigned) { return 0; }
static uint64_t allOnes(unsigned) { return UINT64_MAX; }

void addReductionOpcodes(OpcodeTable &table) {
  auto row = [&](Op opcode, Monoid monoid) {
    table.addGroup(opcode, "n=git?s",
                   [=](Subgroup &group, const Instruction &op) {
                     reduce(group, op, monoid);
                   });
  };

  row(Op::OpGroupNonUniformIAdd, {zero, onUnsigned<std::plus<>>});
  row(Op::OpGroupNonUniformIMul,
      {[](unsigned) { return uint64_t(1); }, onUnsigned<std::multiplies<>>});
  row(Op::OpGroupNonUniformUMin, {allOnes, onUnsigned<Min>});
  row(Op::OpGroupNonUniformUMax, {zero, onUnsigned<Max>});
  row(Op::OpGroupNonUniformSMin,
      {[](unsigned bits) { return signBit(bits) - 1; }, onSigned<Min>});
  row(Op::OpGroupNonUniformSMax, {signBit, onSigned<Max>});

  row(Op::OpGroupNonUniformBitwiseAnd, {allOnes, onUnsigned<std::bit_and<>>});
  row(Op::OpGroupNonUniformBitwiseOr, {zero, onUnsigned<std::bit_or<>>});
  row(Op::OpGroupNonUniformBitwiseXor, {zero, onUnsigned<std::bit_xor<>>});
  row(Op::OpGroupNonUniformLogicalAnd, {allOnes, onUnsigned<std::bit_and<>>});
  row(Op::OpGroupNonUniformLogicalOr, {zero, onUnsigned<std::bit_or<>>});
  row(Op::OpGroupNonUniformLogicalXor, {zero, onUnsigned<std::bit_xor<>>});

  row(Op::OpGroupNonUniformFAdd, {zero, onFloats<std::plus<>>});
  row(Op::OpGroupNonUniformFMul,
      {[](unsigned bits) { return toBits(APFloat::getOne(ieeeFormat(bits))); },
       onFloats<std::multiplies<>>});
  row(Op::OpGroupNonUniformFMin,
      {[](unsigned bits) { return toBits(APFloat::getInf(ieeeFormat(bits))); },
       onFloats<Min>});
  row(Op::OpGroupNonUniformFMax,
      {[](unsigned bits) { return toBits(-APFloat::getInf(ieeeFormat(bits))); },
       onFloats<Max>});
}

} // namespace lanefuzz::spvm
