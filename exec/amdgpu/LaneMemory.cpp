// The five kinds of address: global, flat, scratch, buffer and LDS.

#include "exec/amdgpu/LaneMemory.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz::gcn {

using common::Scope;
using common::Space;
using AccessKind = common::Access::Kind;
using Part = MemoryForm::Part;
using Status = LaunchResult::Status;

BufferResource::BufferResource(const Wave &wave, const Operand &registers) {
  std::array<uint32_t, 4> words{};
  if (registers.kind == Operand::Kind::Scalar && registers.dwords == 4)
    std::copy_n(&wave.sgprs[registers.index], 4, words.begin());
  __uint128_t bits = 0;
  std::memcpy(&bits, words.data(), sizeof(bits));
  auto field = [&](unsigned offset, unsigned width) {
    return uint64_t(bits >> offset) & maskTrailingOnes<uint64_t>(width);
  };
  bool isWide = wave.has(ChipFeature::WideBufferResource);
  base = field(0, isWide ? 57 : 48);
  records = isWide ? field(57, 45) : field(64, 32);
  stride = field(isWide ? 108 : 48, 14);
  // Before gfx11, bit 62 only spreads the buffer over the cache.
  isSwizzled = isWide                          ? field(124, 1)
               : wave.has(ChipFeature::True16) ? field(62, 2)
                                               : field(63, 1);
  addsLaneNumber = !isWide && field(119, 1);
  rangeCheck = field(124, 2);
}

/// The resource and the scalar offset count the bytes of the whole wave, whose
/// lanes alternate by dwords.
void LaneMemory::locateInScratchBuffer(const BufferResource &resource,
                                       uint64_t offset) {
  uint64_t bytes = resource.base + offset - scratchAddress - wave.scratchOffset;
  if (wave.exec() && (!isUInt<32>(bytes) || bytes % (4 * wave.size) != 0))
    return wave.end(Status::Fault, "access outside scratch");
  for (uint64_t &address : MutableArrayRef(addresses.data(), wave.size))
    address += bytes / wave.size;
  addressing = Addressing::Scratch;
  usesFlatScratch = false;
}

/// Follows "Range Checking" in the manuals.
void LaneMemory::locateInBuffer(int64_t offset) {
  ArrayRef<Operand> sources = operation.sources;
  sources = sources.drop_back(operation.opcode->has(Opcode::ReadsM0));
  uint64_t scalarOffset = Lo_32(wave.readScalar(sources.back()));
  const Operand &registers = sources.drop_back().back();
  BufferResource resource(wave, registers);

  // Without an index or an offset, a load to LDS has no vector operand.
  Lanes indices{};
  addresses =
      wave.readLanes(sources.size() > 2 ? sources.take_back(3)[0] : Operand());
  for (unsigned lane = 0; lane < wave.size; ++lane) {
    if (operation.hasIndex) {
      indices[lane] = Lo_32(addresses[lane]);
      addresses[lane] >>= 32;
    }
    addresses[lane] += offset;
  }

  if (resource.isSwizzled) {
    std::array<uint32_t, 4> scratch = scratchResource(wave.size);
    if (operation.hasIndex || resource.stride != 0 ||
        !std::equal(&scratch[2], scratch.end(),
                    &wave.sgprs[registers.index + 2]))
      return wave.end(Status::Unsupported,
                      "a swizzled buffer other than scratch");
    return locateInScratchBuffer(resource, scalarOffset);
  }

  enum RangeCheck { IndexAndOffset, IndexOnly, Unchecked, Raw };
  bool selects = wave.has(ChipFeature::BufferOobSelect);
  unsigned check = resource.rangeCheck;
  if (!selects || wave.has(ChipFeature::WideBufferResource))
    check = resource.stride == 0 || !operation.hasIndex ? Raw : IndexAndOffset;
  unsigned bytes = operation.opcode->memory.bytes;
  for (unsigned lane = 0; resource.addsLaneNumber && lane < wave.size; ++lane)
    indices[lane] += lane;

  inRange = wave.assumptions.evaluateBothWays([&] {
    bool countsScalarOffset = check == Raw && scalarOffset != 0 &&
                              selects != wave.assumptions.usesAlternative(
                                             HardwareRule::BufferScalarOffset);
    decltype(inRange) counts{};
    for (LaneMask left = wave.exec(); left != 0; left &= left - 1) {
      unsigned lane = countr_zero(left);
      uint64_t start =
          addresses[lane] + (countsScalarOffset ? scalarOffset : 0);
      uint64_t end = check == Raw              ? resource.records
                     : check == IndexAndOffset ? resource.stride
                                               : UINT64_MAX;
      if (resource.records == 0 ||
          (check <= IndexOnly && indices[lane] >= resource.records))
        end = 0;
      // Each dword is checked on its own, except in an atomic.
      uint64_t room = end - std::min(start, end);
      counts[lane] = room >= bytes                      ? bytes
                     : operation.opcode->memory.combine ? 0
                                                        : room / 4 * 4;
    }
    return counts;
  });
  for (unsigned lane = 0; lane < wave.size; ++lane)
    addresses[lane] +=
        resource.base + scalarOffset + indices[lane] * resource.stride;
}

/// Adds up the vector address, the scalar base where there is one, and the
/// offset. The parts that are `off` read as 0.
LaneMemory::LaneMemory(Wave &wave, const Operation &operation, int64_t offset)
    : wave(wave), operation(operation),
      addressing(operation.opcode->memory.addressing) {
  if (addressing == Addressing::Buffer) {
    locateInBuffer(offset);
    return;
  }
  ArrayRef<Operand> sources = operation.sources;
  sources = sources.drop_back(operation.opcode->has(Opcode::ReadsM0));
  addresses = wave.readLanes(sources[0]);
  if (addressing != Addressing::Ds)
    offset += wave.readScalar(sources.back());
  if (sources[0].dwords == 1 && wave.has(ChipFeature::SignedGvsOffset))
    for (uint64_t &address : MutableArrayRef(addresses.data(), wave.size))
      address = SignExtend64<32>(address);
  uint64_t scale = operation.scalesOffset ? operation.opcode->memory.bytes : 1;
  for (uint64_t &address : MutableArrayRef(addresses.data(), wave.size))
    address = offset + scale * address;
}

LaneMemory::LaneMemory(Wave &wave, const Operation &operation,
                       const Lanes &addresses)
    : wave(wave), operation(operation), addressing(Addressing::Ds),
      addresses(addresses) {}

static uint64_t flatScratchOf(const Wave &wave) {
  return flatScratchAddress(wave.has(ChipFeature::GloballyAddressableScratch)) +
         wave.scratchOffset;
}

/// Turns a flat address that points into scratch into an offset there, and
/// names the lane whose scratch it is. Returns false for any other address.
static bool isFlatScratch(const Wave &wave, uint64_t &address, unsigned &lane) {
  if (!wave.has(ChipFeature::GloballyAddressableScratch))
    return Hi_32(address) == privateAperture;
  constexpr unsigned laneShift = 52;
  uint64_t offset = address - flatScratchOf(wave);
  if (!isUInt<32>(offset & ~(uint64_t(wave.size - 1) << laneShift)))
    return false;
  lane = offset >> laneShift;
  address = Lo_32(offset);
  return true;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<LaneMemory::Place>
LaneMemory::locate(unsigned lane, unsigned bytes) {
  uint64_t address = addresses[lane];
  bool isFlat = addressing == Addressing::Flat;
  if (addressing == Addressing::Ds ||
      (isFlat && Hi_32(address) == sharedAperture)) {
    wave.reachedShared = true;
    return Place{nullptr, Space::Shared, Lo_32(address)};
  }
  if (addressing != Addressing::Scratch &&
      !(isFlat && isFlatScratch(wave, address, lane))) {
    wave.reachedGlobal = true;
    return Place{nullptr, Space::Global, address};
  }

  MutableArrayRef<uint8_t> scratch = wave.scratchOf(lane);
  if (usesFlatScratch &&
      Make_64(wave.sgprs[FlatScratch + 1], wave.sgprs[FlatScratch]) !=
          flatScratchOf(wave))
    wave.end(Status::Fault, "FLAT_SCRATCH is not the wave's scratch");
  else if (uint64_t(Lo_32(address)) + bytes > scratch.size())
    wave.end(Status::Fault, "access outside scratch");
  else
    return Place{&scratch[Lo_32(address)]};
  return std::nullopt;
}

bool LaneMemory::load(unsigned lane, MutableArrayRef<uint8_t> into) {
  into = into.take_front(bytesInRange(lane, into.size()));
  if (into.empty())
    return true;
  std::optional<Place> place = locate(lane, into.size());
  if (place && place->scratch) {
    std::copy_n(place->scratch, into.size(), into.begin());
    return true;
  }
  return place &&
         wave.workgroup.load(place->space, place->address, into,
                             accessOf(lane, AccessKind::Load, operation.scope));
}

bool LaneMemory::store(unsigned lane, ArrayRef<uint8_t> from) {
  from = from.take_front(bytesInRange(lane, from.size()));
  if (from.empty())
    return true;
  std::optional<Place> place = locate(lane, from.size());
  if (!place)
    return false;
  if (place->scratch) {
    llvm::copy(from, place->scratch);
    return true;
  }
  bool mayBeAtomic =
      operation.scope == Scope::None &&
      (place->space == Space::Shared || !wave.has(ChipFeature::ScopedAccesses));
  return wave.workgroup.store(
      place->space, place->address, from,
      accessOf(lane,
               mayBeAtomic ? AccessKind::MaybeAtomicStore : AccessKind::Store,
               operation.scope));
}

bool LaneMemory::update(unsigned lane, uint64_t data, uint64_t second,
                        uint64_t &old) {
  const Opcode &opcode = *operation.opcode;
  unsigned bytes = opcode.memory.bytes;
  old = 0;
  if (bytesInRange(lane, bytes) == 0)
    return true;
  std::optional<Place> place = locate(lane, bytes);
  if (!place)
    return false;
  if (place->scratch) {
    wave.end(Status::Unsupported, "an atomic on scratch");
    return false;
  }
  if (place->address % bytes != 0) {
    wave.end(Status::Fault, "misaligned access");
    return false;
  }
  if (StringRef(opcode.names).contains("_cmps"))
    wave.workgroup.noteCompareAndSwap(place->space, place->address,
                                      wave.index * wave.size + lane);
  // A global atomic runs in the cache that all compute units share.
  return wave.workgroup.update(
      place->space, place->address, bytes,
      accessOf(lane, opcode.result ? AccessKind::Update : AccessKind::Reduction,
               Scope::Device),
      [&](MutableArrayRef<uint8_t> memory) {
        std::memcpy(&old, memory.data(), bytes);
        uint64_t value = opcode.memory.combine(old, data, second);
        std::memcpy(memory.data(), &value, bytes);
      });
}

static SmallVector<Wave::Register *, 4>
registersOf(Wave &wave, const MemoryForm &form, unsigned first) {
  SmallVector<Wave::Register *, 4> registers;
  for (unsigned index = 0; 4 * index < form.bytes; ++index)
    registers.push_back(&wave.vgpr((first + index) % vectorRegisterCount));
  return registers;
}

void loadInto(Wave &wave, LaneMemory &memory, const MemoryForm &form,
              unsigned data) {
  auto registers = registersOf(wave, form, data);
  uint32_t kept = wave.has(ChipFeature::SramEcc) ? 0 : ~0U;
  for (LaneMask left = memory.lanes(); left != 0; left &= left - 1) {
    unsigned lane = countr_zero(left);
    std::array<uint32_t, 4> dwords{};
    if (!memory.load(lane,
                     {reinterpret_cast<uint8_t *>(dwords.data()), form.bytes}))
      return;
    if (form.isSigned)
      dwords[0] = SignExtend32(dwords[0], 8 * form.bytes);
    uint32_t old = (*registers[0])[lane] & kept;
    if (form.part == Part::LowHalf)
      dwords[0] = (old & 0xffff0000) | (dwords[0] & 0xffff);
    else if (form.part == Part::HighHalf)
      dwords[0] = (old & 0xffff) | dwords[0] << 16;
    for (auto [to, dword] : zip(registers, dwords))
      (*to)[lane] = dword;
  }
}

void storeFrom(Wave &wave, LaneMemory &memory, const MemoryForm &form,
               unsigned data) {
  auto registers = registersOf(wave, form, data);
  for (LaneMask left = memory.lanes(); left != 0; left &= left - 1) {
    unsigned lane = countr_zero(left);
    std::array<uint32_t, 4> dwords{};
    for (auto [from, dword] : zip(registers, dwords))
      dword = (*from)[lane] >> (form.part == Part::HighHalf ? 16 : 0);
    if (!memory.store(lane,
                      {reinterpret_cast<uint8_t *>(dwords.data()), form.bytes}))
      return;
  }
}

void loadLanes(Wave &wave, const Operation &operation) {
  LaneMemory memory(wave, operation, operation.immediate);
  loadInto(wave, memory, operation.opcode->memory, operation.result.index);
}

void storeLanes(Wave &wave, const Operation &operation) {
  const MemoryForm &form = operation.opcode->memory;
  LaneMemory memory(wave, operation, operation.immediate);
  storeFrom(wave, memory, form,
            operation.sources[dataSource(form.addressing)].index);
}

Opcode &addMemoryRow(OpcodeTable &table, StringRef stem, StringRef suffixes,
                     const MemoryForm &form, unsigned results, unsigned sources,
                     void (*function)(Wave &, const Operation &)) {
  SmallVector<std::string, 2> names;
  for (StringRef suffix : split(suffixes, ' '))
    names.push_back((stem + suffix).str());
  Opcode &opcode = table.emplace_back(
      special(join(names, " "), results, sources, function, "offset"));
  opcode.memory = form;
  if (form.addressing == MemoryForm::Addressing::Flat)
    opcode.traits |= Opcode::OmitsBase;
  if (form.part == Part::HighHalf)
    opcode.traits |= Opcode::UsesHighHalf;
  if (form.kind == MemoryForm::Kind::Load && form.part != Part::Whole)
    opcode.result->bits = 16;
  if (form.kind == MemoryForm::Kind::Store && form.bytes <= 2)
    opcode.sources[dataSource(form.addressing)].bits = 16;
  return opcode;
}

} // namespace lanefuzz::gcn
