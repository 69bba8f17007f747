// Loads and stores: scalar, global, flat, scratch and buffer. Each completes at
// once. The only buffer is the scratch of gfx90a and gfx1030.

#include "exec/amdgpu/Opcode.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

enum class Space { Global, Flat, Scratch, Buffer };

/// Where the data lies in its register.
enum class Part { Whole, LowHalf, HighHalf };

struct Format {
  unsigned bytes;
  bool isSigned = false;
  Part part = Part::Whole;
};

/// The data of one lane, in whole dwords.
template <Format F>
struct Data {
  std::array<uint32_t, (F.bytes + 3) / 4> dwords{};

  MutableArrayRef<uint8_t> bytes() {
    return {reinterpret_cast<uint8_t *>(dwords.data()), F.bytes};
  }
  void extend() {
    if constexpr (F.isSigned)
      dwords[0] = SignExtend32<8 * F.bytes>(dwords[0]);
  }
};

} // namespace

static bool fault(Wave &wave, const char *what) {
  wave.end(LaunchResult::Status::Fault, what);
  return false;
}

/// Turns a flat address that points into scratch into an offset there, and
/// names the lane whose scratch it is. Returns false for any other address.
static bool locateInScratch(const Wave &wave, uint64_t &address,
                            unsigned &lane) {
  if (!wave.has(ChipFeature::GloballyAddressableScratch))
    return Hi_32(address) == privateAperture;
  constexpr unsigned laneShift = 52;
  uint64_t offset = address - scratchAddress - wave.scratchOffset;
  if (!isUInt<32>(offset & ~(uint64_t(wave.size - 1) << laneShift)))
    return false;
  lane = offset >> laneShift;
  address = Lo_32(offset);
  return true;
}

/// Copies between memory and `data`. On a fault it ends the wave.
static bool transfer(Wave &wave, unsigned lane, Space space, uint64_t address,
                     MutableArrayRef<uint8_t> data, bool isStore) {
  if (space == Space::Flat && Hi_32(address) == sharedAperture) {
    wave.end(LaunchResult::Status::Unsupported, "access to LDS");
    return false;
  }
  if (space != Space::Global &&
      (space != Space::Flat || locateInScratch(wave, address, lane))) {
    if (space != Space::Buffer &&
        wave.readScalar(Operand::scalar(FlatScratch, 2)) !=
            scratchAddress + wave.scratchOffset)
      return fault(wave, "FLAT_SCRATCH is not the wave's scratch");
    MutableArrayRef<uint8_t> scratch = wave.scratchOf(lane);
    if (Lo_32(address) + data.size() > scratch.size())
      return fault(wave, "access outside scratch");
    scratch = scratch.slice(Lo_32(address), data.size());
    llvm::copy(isStore ? data : scratch, (isStore ? scratch : data).begin());
    return true;
  }
  if (isStore)
    return wave.memory.write(address, data) ||
           fault(wave, "write outside the buffers");
  return wave.memory.read(address, data) ||
         fault(wave, "read outside the buffers");
}

/// Where in each lane's scratch a buffer's resource and scalar offset point.
/// Both count the bytes of the whole wave, whose lanes alternate by dwords.
static uint64_t bufferBase(Wave &wave, const Operand &resource,
                           const Operand &offset) {
  std::array<uint32_t, 4> words{}, expected = scratchResource(wave.size);
  if (resource.kind == Operand::Kind::Scalar && resource.dwords == 4)
    std::copy_n(&wave.sgprs[resource.index], 4, words.begin());
  uint64_t bytes = Make_64(words[1] & 0xffff, words[0]) +
                   Lo_32(wave.readScalar(offset)) - scratchAddress -
                   wave.scratchOffset;
  if (words[1] >> 16 != expected[1] >> 16 || words[2] != expected[2] ||
      words[3] != expected[3])
    wave.end(LaunchResult::Status::Unsupported, "a buffer other than scratch");
  else if (wave.exec() && (!isUInt<32>(bytes) || bytes % (4 * wave.size) != 0))
    fault(wave, "access outside scratch");
  return bytes / wave.size;
}

/// Adds up the vector address, the scalar base where there is one, and the
/// offset. The parts that are `off` read as 0.
template <Space S>
static Lanes addressesOf(Wave &wave, const Operation &operation,
                         unsigned bytes) {
  ArrayRef<Operand> sources = operation.sources;
  uint64_t base = operation.immediate;
  if (S == Space::Buffer) {
    sources = sources.take_back(3);
    base += bufferBase(wave, sources[1], sources[2]);
  } else {
    base += wave.readScalar(sources.back());
  }
  Lanes addresses = wave.readLanes(sources[0]);
  if (sources[0].dwords == 1 && wave.has(ChipFeature::SignedGvsOffset))
    for (uint64_t &address : MutableArrayRef(addresses.data(), wave.size))
      address = SignExtend64<32>(address);
  uint64_t scale = operation.scalesOffset ? bytes : 1;
  for (unsigned lane = 0; lane < wave.size; ++lane)
    addresses[lane] = base + scale * addresses[lane];
  return addresses;
}

template <Space S, Format F>
static void load(Wave &wave, const Operation &operation) {
  Lanes addresses = addressesOf<S>(wave, operation, F.bytes);
  if (wave.termination)
    return;
  uint32_t kept = wave.has(ChipFeature::SramEcc) ? 0 : ~0U;
  for (LaneMask left = wave.exec(); left != 0; left &= left - 1) {
    unsigned lane = countr_zero(left);
    Data<F> data;
    if (!transfer(wave, lane, S, addresses[lane], data.bytes(), false))
      return;
    data.extend();
    for (auto [index, dword] : enumerate(data.dwords)) {
      uint32_t &to = wave.vgpr(operation.result.index + index)[lane];
      if (F.part == Part::LowHalf)
        to = (to & kept & 0xffff0000) | (dword & 0xffff);
      else if (F.part == Part::HighHalf)
        to = (to & kept & 0xffff) | dword << 16;
      else
        to = dword;
    }
  }
}

/// Which source of a store is its data.
static constexpr unsigned dataSource(Space space) {
  return space == Space::Buffer ? 0 : 1;
}

template <Space S, Format F>
static void store(Wave &wave, const Operation &operation) {
  Lanes addresses = addressesOf<S>(wave, operation, F.bytes);
  if (wave.termination)
    return;
  for (LaneMask left = wave.exec(); left != 0; left &= left - 1) {
    unsigned lane = countr_zero(left);
    Data<F> data;
    for (auto [index, dword] : enumerate(data.dwords))
      dword = wave.vgpr(operation.sources[dataSource(S)].index + index)[lane] >>
              (F.part == Part::HighHalf ? 16 : 0);
    if (!transfer(wave, lane, S, addresses[lane], data.bytes(), true))
      return;
  }
}

template <Format F>
static void loadScalar(Wave &wave, const Operation &operation) {
  // The address is rounded down to a multiple of the size, or of a dword.
  constexpr uint64_t aligned = ~uint64_t(std::min(F.bytes, 4U) - 1);
  uint64_t base = wave.readScalar(operation.sources[0]);
  uint64_t offset = wave.readScalar(operation.sources[1]);
  if (operation.scalesOffset &&
      operation.sources[1].kind == Operand::Kind::Scalar)
    offset *= F.bytes;
  uint64_t address = wave.assumptions.evaluateBothWays([&] {
    if (wave.assumptions.usesAlternative(HardwareRule::ScalarLoadAlignment))
      return (base + offset + operation.immediate) & aligned;
    return (base & aligned) + (offset & aligned) +
           (operation.immediate & aligned);
  });

  Data<F> data;
  if (!transfer(wave, 0, Space::Global, address, data.bytes(), false))
    return;
  data.extend();
  const Operand &result = operation.result;
  if (result.kind == Operand::Kind::Scalar)
    std::copy_n(data.dwords.begin(),
                std::min<size_t>(result.dwords, data.dwords.size()),
                &wave.sgprs[result.index]);
}

/// `suffixes` are those of the mnemonics before gfx11 and from then on.
static Opcode &addRow(OpcodeTable &table, StringRef stem, StringRef suffixes,
                      unsigned results, unsigned sources,
                      void (*function)(Wave &, const Operation &)) {
  SmallVector<std::string, 2> names;
  for (StringRef suffix : split(suffixes, ' '))
    names.push_back((stem + suffix).str());
  Opcode &opcode = table.emplace_back(
      special(join(names, " "), results, sources, function, "offset"));
  // The cache policy, and `offen`, which a buffer's vector address implies.
  opcode.ignoredModifiers = "glc slc dlc sc0 sc1 nt th scope nv offen";
  if (stem.starts_with("flat_"))
    opcode.traits |= Opcode::OmitsBase;
  return opcode;
}

template <Space S, Format F>
static void addLoad(OpcodeTable &table, StringRef stem, StringRef suffixes,
                    unsigned sources) {
  Opcode &opcode = addRow(table, stem, suffixes, 1, sources, load<S, F>);
  if (F.part != Part::Whole)
    opcode.result->bits = 16;
  if (F.part == Part::HighHalf)
    opcode.traits |= Opcode::UsesHighHalf;
}

template <Space S, Format F>
static void addStore(OpcodeTable &table, StringRef stem, StringRef suffixes,
                     unsigned sources) {
  Opcode &opcode = addRow(table, stem, suffixes, 0, sources, store<S, F>);
  if (F.bytes <= 2)
    opcode.sources[dataSource(S)].bits = 16;
  if (F.part == Part::HighHalf)
    opcode.traits |= Opcode::UsesHighHalf;
}

template <Format F>
static void addLoads(OpcodeTable &table, StringRef suffixes) {
  addLoad<Space::Global, F>(table, "global_load_", suffixes, 2);
  addLoad<Space::Scratch, F>(table, "scratch_load_", suffixes, 2);
  addLoad<Space::Flat, F>(table, "flat_load_", suffixes, 2);
  addLoad<Space::Buffer, F>(table, "buffer_load_", suffixes, 3);
}

template <Format F>
static void addStores(OpcodeTable &table, StringRef suffixes) {
  addStore<Space::Global, F>(table, "global_store_", suffixes, 3);
  addStore<Space::Scratch, F>(table, "scratch_store_", suffixes, 3);
  addStore<Space::Flat, F>(table, "flat_store_", suffixes, 3);
  addStore<Space::Buffer, F>(table, "buffer_store_", suffixes, 4);
}

template <Format F>
static void addScalarLoad(OpcodeTable &table, StringRef suffixes) {
  addRow(table, "s_load_", suffixes, 1, 2, loadScalar<F>);
}

void addMemoryOpcodes(OpcodeTable &table) {
  using enum Part;
  addLoads<Format{1}>(table, "ubyte u8");
  addLoads<Format{1, true}>(table, "sbyte i8");
  addLoads<Format{2}>(table, "ushort u16");
  addLoads<Format{2, true}>(table, "sshort i16");
  addLoads<Format{4}>(table, "dword b32");
  addLoads<Format{8}>(table, "dwordx2 b64");
  addLoads<Format{12}>(table, "dwordx3 b96");
  addLoads<Format{16}>(table, "dwordx4 b128");
  addLoads<Format{1, false, LowHalf}>(table, "ubyte_d16 d16_u8");
  addLoads<Format{1, true, LowHalf}>(table, "sbyte_d16 d16_i8");
  addLoads<Format{2, false, LowHalf}>(table, "short_d16 d16_b16");
  addLoads<Format{1, false, HighHalf}>(table, "ubyte_d16_hi d16_hi_u8");
  addLoads<Format{1, true, HighHalf}>(table, "sbyte_d16_hi d16_hi_i8");
  addLoads<Format{2, false, HighHalf}>(table, "short_d16_hi d16_hi_b16");

  addStores<Format{1}>(table, "byte b8");
  addStores<Format{2}>(table, "short b16");
  addStores<Format{4}>(table, "dword b32");
  addStores<Format{8}>(table, "dwordx2 b64");
  addStores<Format{12}>(table, "dwordx3 b96");
  addStores<Format{16}>(table, "dwordx4 b128");
  addStores<Format{1, false, HighHalf}>(table, "byte_d16_hi d16_hi_b8");
  addStores<Format{2, false, HighHalf}>(table, "short_d16_hi d16_hi_b16");

  addScalarLoad<Format{1}>(table, "u8");
  addScalarLoad<Format{1, true}>(table, "i8");
  addScalarLoad<Format{2}>(table, "u16");
  addScalarLoad<Format{2, true}>(table, "i16");
  addScalarLoad<Format{4}>(table, "dword b32");
  addScalarLoad<Format{8}>(table, "dwordx2 b64");
  addScalarLoad<Format{12}>(table, "b96");
  addScalarLoad<Format{16}>(table, "dwordx4 b128");
  addScalarLoad<Format{32}>(table, "dwordx8 b256");
  addScalarLoad<Format{64}>(table, "dwordx16 b512");
}

} // namespace lanefuzz::gcn
