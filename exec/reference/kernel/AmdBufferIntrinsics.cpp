// Reads AMD's accesses through a raw buffer resource that the kernel makes
// itself. The first part of a resource is its pointer, and the second its size.

#include "exec/reference/kernel/Access.h"
#include "launch/ChipFeature.h"

using namespace llvm;

namespace lanefuzz::kernelref {

/// Whether the last word of a resource asks for nothing but a check of the
/// offset against the size.
static bool isRaw(const Target &target, uint64_t flags) {
  if (target.has(ChipFeature::WideBufferResource))
    return (flags & 0xf) == 0;
  bool addsLane = flags >> 23 & 1;
  if (target.has(ChipFeature::BufferOobSelect))
    return !addsLane && flags >> 28 == 3 && (flags >> 12 & 0x3f);
  return !addsLane && flags >> 28 == 0 && (flags >> 15 & 0xf);
}

static void makeResource(Step &step) {
  const Target &target = step.execution.target;
  if (step.out.parts() != 2 || step.in[0].width() != 64)
    return step.unsupported("has a type of pointer that is not supported");
  for (unsigned lane : step.active) {
    const Scalar &stride = step.in[1][0][lane], &size = step.in[2][0][lane],
                 &flags = step.in[3][0][lane];
    Scalar upper = Scalar::anything(64, Cause::Choice);
    if (stride.isKnown() && size.isKnown() && flags.isKnown() &&
        stride.bits == 0 && isUInt<32>(size.bits) &&
        isRaw(target, flags.bits)) {
      upper.note = Note::Resource;
      upper.payload = size.bits;
      upper.uncertainty.rule = size.uncertainty.rule;
    }
    step.out[0][lane] = step.in[0][0][lane];
    step.out[1][lane] = upper;
  }
}

/// The address of `size` bytes, `skipped` bytes into the access. The operands
/// are the resource at `first`, then a vector and a scalar offset. Nothing if
/// they are out of range.
static std::optional<Scalar> addressOf(Step &step, unsigned lane,
                                       unsigned first, uint64_t skipped,
                                       uint64_t size) {
  const Scalar &upper = step.in[first][1][lane],
               &vector = step.in[first + 1][0][lane],
               &scalar = step.in[first + 2][0][lane];
  uint64_t offset = vector.bits + skipped, records = upper.payload;
  bool isInRange = offset + scalar.bits + size <= records;
  if (upper.note != Note::Resource)
    step.unsupported("needs a raw resource, without a stride, from "
                     "llvm.amdgcn.make.buffer.rsrc");
  else if (!vector.isKnown() || !scalar.isKnown())
    step.unsupported("has an offset that the reference cannot determine");
  // Chips differ in whether the scalar offset counts, and in what wraps.
  else if (!isInRange &&
           (offset < records || !isUInt<32>(offset + scalar.bits + size)))
    step.unsupported("is partly out of range, and the result varies by chip");
  for (const Scalar *operand : {&upper, &vector, &scalar})
    step.execution.dependOn(operand->uncertainty.rule);
  if (!isInRange || step.execution.isStopped())
    return std::nullopt;
  return offsetPointer(step.in[first][0][lane],
                       Scalar::exact(offset + scalar.bits), 64);
}

/// Each dword is checked on its own. Out of range a load gives 0, and a store
/// does nothing.
template <bool Stores>
static void transfer(Step &step) {
  Values data = Stores ? step.in[0] : step.out;
  Layouts &layouts = step.execution.layouts;
  SmallVector<Byte, 16> bytes(data.layout->storeSize);
  beginAccess(step, Scope::Thread,
              /*isVolatile=*/step.immediate(Stores + 3) >> 31);
  for (unsigned lane : step.active) {
    if (Stores)
      layouts.pack(data, lane, bytes);
    for (uint64_t done = 0; done < bytes.size(); done += 4) {
      MutableArrayRef<Byte> dword =
          MutableArrayRef(bytes).drop_front(done).take_front(4);
      Extent extent = {dword.size(), bit_floor(dword.size()), GlobalSpace};
      std::optional<Scalar> address =
          addressOf(step, lane, Stores, done, dword.size());
      if (address)
        Stores ? writeMemory(step, lane, *address, extent, dword)
               : readMemory(step, lane, *address, extent, dword);
      else
        fill(dword, Byte());
    }
    if (!Stores)
      layouts.unpack(bytes, data, lane);
  }
}

template <AtomicRMWInst::BinOp Op, bool Compares = false>
static void update(Step &step) {
  if (step.out.parts() > 1)
    return step.unsupported("has a type that is not supported");
  unsigned width = step.out.width();
  const Format *format =
      AtomicRMWInst::isFPOperation(Op) ? &step.resultFormat() : nullptr;
  beginAccess(step, Scope::Device);
  for (unsigned lane : step.active) {
    Update change = {Op, width, step.in[0][0][lane], std::nullopt, format};
    if (Compares)
      change.expected = step.in[1][0][lane];
    std::optional<Scalar> address =
        addressOf(step, lane, 1 + Compares, 0, width / 8);
    step.out[0][lane] =
        address ? updateMemory(step, lane, *address,
                               {width / 8, width / 8, GlobalSpace}, change,
                               {Scope::Device, AtomicOrdering::Monotonic})
                : Scalar::anything(width, Cause::Choice);
  }
}

void addAmdBufferIntrinsics(IntrinsicTable &table) {
  using Rmw = AtomicRMWInst;
  addIntrinsics(table, "amdgcn.raw.ptr.buffer.",
                {
                    {"load", transfer<false>},
                    {"store", transfer<true>},
                    {"atomic.swap", update<Rmw::Xchg>},
                    {"atomic.cmpswap", update<Rmw::Xchg, true>},
                    {"atomic.add", update<Rmw::Add>},
                    {"atomic.sub", update<Rmw::Sub>},
                    {"atomic.smin", update<Rmw::Min>},
                    {"atomic.smax", update<Rmw::Max>},
                    {"atomic.umin", update<Rmw::UMin>},
                    {"atomic.umax", update<Rmw::UMax>},
                    {"atomic.and", update<Rmw::And>},
                    {"atomic.or", update<Rmw::Or>},
                    {"atomic.xor", update<Rmw::Xor>},
                    {"atomic.inc", update<Rmw::UIncWrap>},
                    {"atomic.dec", update<Rmw::UDecWrap>},
                    {"atomic.fadd", update<Rmw::FAdd>},
                });
  table["amdgcn.make.buffer.rsrc"] = makeResource;
}

} // namespace lanefuzz::kernelref
