// Reads and writes the registers of a wave.

#include "exec/amdgpu/Wave.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Kind = Operand::Kind;

/// Keys for `Garbage::fork`. Each of the first 512 vector registers uses its
/// index.
enum GarbagePart { SgprPart = 512, ScratchPart, UpperVgprPart };

Wave::Wave(const Target &target, Workgroup &workgroup,
           HardwareAssumptions &assumptions, unsigned index)
    : target(target), size(target.waveSize), index(index),
      threads(std::min(size, workgroup.threads - index * size)),
      workgroup(workgroup), assumptions(assumptions),
      garbage(workgroup.garbage.fork(index)) {
  garbage.fork(SgprPart).fill<uint32_t>(sgprs);
  scc = sgprs[Exec] & 1;
  sgprs[Exec] = sgprs[Exec + 1] = 0;
}

Wave::Register &Wave::addVgpr(unsigned number) {
  vgprs[number] = new (vgprStorage) Register;
  garbage.fork(number < SgprPart ? number : UpperVgprPart + number)
      .fill<uint32_t>(*vgprs[number]);
  return *vgprs[number];
}

void Wave::end(LaunchResult::Status status, std::string reason) {
  hasEnded = true;
  if (status != LaunchResult::Status::Finished)
    workgroup.stop({status, std::move(reason), {}, site});
}

void Wave::allocateScratch(unsigned bytesPerLane) {
  scratch.resize(alignTo(bytesPerLane, 4) * size);
  garbage.fork(ScratchPart).fill<uint8_t>(scratch);
  scratchOffset = index * scratch.size();
  if (has(ChipFeature::ArchitectedFlatScratch))
    writeScalar(
        Operand::scalar(FlatScratch, 2),
        flatScratchAddress(has(ChipFeature::GloballyAddressableScratch)) +
            scratchOffset);
}

void spreadMask(LaneMask mask, Wave::Register &lanes) {
  // A table in place of a shift lets the host's vector unit do it.
  static constexpr auto bits = [] {
    std::array<uint32_t, 32> each{};
    for (unsigned lane = 0; lane < 32; ++lane)
      each[lane] = 1U << lane;
    return each;
  }();
  for (unsigned first : {0, 32})
    for (unsigned lane = 0; lane < 32; ++lane)
      lanes[first + lane] = Lo_32(mask >> first) & bits[lane] ? ~0U : 0;
}

uint64_t Wave::readScalar(const Operand &operand) const {
  uint64_t value = operand.constant;
  if (operand.kind == Kind::Scc)
    value = scc;
  if (operand.kind == Kind::Scalar)
    value = Make_64(operand.dwords > 1 ? sgprs[operand.index + 1] : 0,
                    sgprs[operand.index]);
  Field field = operand.field;
  return field.width ? field.extend(value >> field.offset) : value;
}

Lanes Wave::readLanes(const Operand &operand) {
  Lanes values;
  if (operand.kind != Kind::Vector) {
    std::fill_n(values.begin(), size, readScalar(operand));
    return values;
  }

  std::copy_n(vgpr(operand.index).begin(), size, values.begin());
  if (operand.dwords > 1) {
    const Register &high = vgpr(operand.index + 1);
    for (unsigned lane = 0; lane < size; ++lane)
      values[lane] |= uint64_t(high[lane]) << 32;
  }
  if (Field field = operand.field; field.width)
    for (unsigned lane = 0; lane < size; ++lane)
      values[lane] = field.extend(values[lane] >> field.offset);
  return values;
}

void Wave::writeScalar(const Operand &operand, uint64_t value) {
  if (operand.kind == Kind::Scc)
    scc = value & 1;
  if (operand.kind != Kind::Scalar)
    return;
  sgprs[operand.index] = Lo_32(value);
  if (operand.dwords > 1)
    sgprs[operand.index + 1] = Hi_32(value);
}

void Wave::writeLanes(const Operand &operand, const Lanes &values,
                      LaneMask lanes) {
  LaneValues dwords;
  for (unsigned lane = 0; lane < size; ++lane) {
    dwords.low[lane] = Lo_32(values[lane]);
    dwords.high[lane] = Hi_32(values[lane]);
  }
  writeLanes(operand, dwords, lanes);
}

void Wave::writeLanes(const Operand &operand, const LaneValues &values,
                      LaneMask lanes) {
  if (operand.kind != Kind::Vector)
    return;
  Field field = operand.field;
  Register &low = vgpr(operand.index);
  Register *high =
      operand.dwords > 1 && !field.width ? &vgpr(operand.index + 1) : nullptr;
  // Lanes beyond the wave's size may take anything.
  if (lanes == allLanes() && !field.width) {
    low = values.low;
    if (high)
      *high = values.high;
    return;
  }

  Register chosen;
  spreadMask(lanes, chosen);
  auto update = [&, count = size](Register &to, uint32_t changed,
                                  auto valueOf) {
    for (unsigned lane = 0; lane < count; ++lane)
      to[lane] ^= (to[lane] ^ valueOf(lane)) & chosen[lane] & changed;
  };
  if (field.width)
    return update(low,
                  field.rest == Field::Rest::Keep
                      ? field.extend(~0U) << field.offset
                      : ~0U,
                  [&](unsigned lane) {
                    return field.extend(values.low[lane]) << field.offset;
                  });
  update(low, ~0U, [&](unsigned lane) { return values.low[lane]; });
  if (high)
    update(*high, ~0U, [&](unsigned lane) { return values.high[lane]; });
}

} // namespace lanefuzz::gcn
