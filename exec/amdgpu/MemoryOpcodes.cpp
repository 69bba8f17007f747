// Global, flat, scratch and buffer loads and stores.

#include "exec/amdgpu/LaneMemory.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Kind = MemoryForm::Kind;
using enum MemoryForm::Addressing;
using enum MemoryForm::Part;

/// Each lane's data goes to LDS, after that of the lane before it, starting at
/// M0 plus the offset.
static void loadToLds(Wave &wave, const Operation &operation) {
  const MemoryForm &form = operation.opcode->memory;
  unsigned stride = form.bytes > 4 ? 16 : 4;
  Lanes addresses;
  for (unsigned lane = 0; lane < wave.size; ++lane)
    addresses[lane] = wave.sgprs[M0] + operation.immediate + lane * stride;
  LaneMemory from(wave, operation, operation.immediate);
  Operation plain{operation.opcode};
  LaneMemory to(wave, plain, addresses);
  for (LaneMask left = from.lanes(); left != 0; left &= left - 1) {
    std::array<uint32_t, 4> dwords{};
    auto *bytes = reinterpret_cast<uint8_t *>(dwords.data());
    if (!from.load(countr_zero(left), {bytes, form.bytes}))
      return;
    if (form.isSigned)
      dwords[0] = SignExtend32(dwords[0], 8 * form.bytes);
    if (!to.store(countr_zero(left), {bytes, alignTo(form.bytes, 4)}))
      return;
  }
}

static constexpr std::pair<const char *, MemoryForm::Addressing> spaces[] = {
    {"global", Global},
    {"scratch", Scratch},
    {"flat", Flat},
    {"buffer", Buffer}};

// `suffixes` are those of the mnemonics before gfx11 and from then on.

static void addLoads(OpcodeTable &table, StringRef suffixes, uint8_t bytes,
                     bool isSigned = false, MemoryForm::Part part = Whole) {
  for (auto [name, addressing] : spaces)
    addMemoryRow(table, std::string(name) + "_load_", suffixes,
                 {Kind::Load, addressing, bytes, isSigned, part}, 1,
                 addressing == Buffer ? 3 : 2, loadLanes);
}

static void addStores(OpcodeTable &table, StringRef suffixes, uint8_t bytes,
                      MemoryForm::Part part = Whole) {
  for (auto [name, addressing] : spaces)
    addMemoryRow(table, std::string(name) + "_store_", suffixes,
                 {Kind::Store, addressing, bytes, false, part}, 0,
                 addressing == Buffer ? 4 : 3, storeLanes);
}

static void addLoadsToLds(OpcodeTable &table, const std::string &suffix,
                          uint8_t bytes, bool isSigned = false) {
  // gfx90a marks the global form with a modifier too.
  addMemoryRow(table, "global_load_", "lds_" + suffix + " " + suffix + ":lds",
               {Kind::Load, Global, bytes, isSigned}, 0, 3, loadToLds)
      .traits |= Opcode::ReadsM0;
  addMemoryRow(table, "buffer_load_", suffix + ":lds",
               {Kind::Load, Buffer, bytes, isSigned}, 0, 4, loadToLds)
      .traits |= Opcode::ReadsM0;
}

void addMemoryOpcodes(OpcodeTable &table) {
  addLoads(table, "ubyte u8", 1);
  addLoads(table, "sbyte i8", 1, true);
  addLoads(table, "ushort u16", 2);
  addLoads(table, "sshort i16", 2, true);
  addLoads(table, "dword b32", 4);
  addLoads(table, "dwordx2 b64", 8);
  addLoads(table, "dwordx3 b96", 12);
  addLoads(table, "dwordx4 b128", 16);
  addLoads(table, "ubyte_d16 d16_u8", 1, false, LowHalf);
  addLoads(table, "sbyte_d16 d16_i8", 1, true, LowHalf);
  addLoads(table, "short_d16 d16_b16", 2, false, LowHalf);
  addLoads(table, "ubyte_d16_hi d16_hi_u8", 1, false, HighHalf);
  addLoads(table, "sbyte_d16_hi d16_hi_i8", 1, true, HighHalf);
  addLoads(table, "short_d16_hi d16_hi_b16", 2, false, HighHalf);

  addStores(table, "byte b8", 1);
  addStores(table, "short b16", 2);
  addStores(table, "dword b32", 4);
  addStores(table, "dwordx2 b64", 8);
  addStores(table, "dwordx3 b96", 12);
  addStores(table, "dwordx4 b128", 16);
  addStores(table, "byte_d16_hi d16_hi_b8", 1, HighHalf);
  addStores(table, "short_d16_hi d16_hi_b16", 2, HighHalf);

  addLoadsToLds(table, "ubyte", 1);
  addLoadsToLds(table, "sbyte", 1, true);
  addLoadsToLds(table, "ushort", 2);
  addLoadsToLds(table, "sshort", 2, true);
  addLoadsToLds(table, "dword", 4);
  addLoadsToLds(table, "dwordx3", 12);
  addLoadsToLds(table, "dwordx4", 16);
}

} // namespace lanefuzz::gcn
