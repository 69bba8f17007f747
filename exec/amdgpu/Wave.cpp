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
    writeScalar(Operand::scalar(FlatScratch, 2),
                scratchAddress + scratchOffset);
}

/// The bits of a field, which has at most 32, with or without their sign.
static uint32_t extend(uint64_t bits, Field field) {
  unsigned unused = 32 - field.width;
  uint32_t atTop = uint32_t(bits) << unused;
  return field.rest == Field::Rest::Sign ? int32_t(atTop) >> unused
                                         : atTop >> unused;
}

uint64_t Wave::readScalar(const Operand &operand) const {
  uint64_t value = operand.constant;
  if (operand.kind == Kind::Scc)
    value = scc;
  if (operand.kind == Kind::Scalar)
    value = Make_64(operand.dwords > 1 ? sgprs[operand.index + 1] : 0,
                    sgprs[operand.index]);
  Field field = operand.field;
  return field.width ? extend(value >> field.offset, field) : value;
}

Lanes Wave::readLanes(const Operand &operand) {
  Lanes values;
  if (operand.kind == Kind::LaneIndex) {
    for (unsigned lane = 0; lane < size; ++lane)
      values[lane] = lane;
    return values;
  }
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
      values[lane] = extend(values[lane] >> field.offset, field);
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
  if (operand.kind != Kind::Vector)
    return;
  auto update = [&](Register &to, auto valueOf) {
    unsigned count = size;
    if (lanes == allLanes())
      for (unsigned lane = 0; lane < count; ++lane)
        to[lane] = valueOf(lane);
    else
      for (LaneMask left = lanes; left != 0; left &= left - 1)
        to[countr_zero(left)] = valueOf(countr_zero(left));
  };

  Register &low = vgpr(operand.index);
  if (Field field = operand.field; field.width) {
    uint32_t kept = field.rest == Field::Rest::Keep
                        ? ~(extend(~0U, field) << field.offset)
                        : 0;
    return update(low, [&](unsigned lane) {
      return (low[lane] & kept) | extend(values[lane], field) << field.offset;
    });
  }
  update(low, [&](unsigned lane) { return Lo_32(values[lane]); });
  if (operand.dwords > 1)
    update(vgpr(operand.index + 1),
           [&](unsigned lane) { return Hi_32(values[lane]); });
}

} // namespace lanefuzz::gcn
