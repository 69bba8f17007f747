// Loads and stores of LDS.

#include "exec/amdgpu/LaneMemory.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Kind = MemoryForm::Kind;
using enum MemoryForm::Part;

static constexpr auto lds = MemoryForm::Addressing::Ds;

static LaneMemory halfOfPair(Wave &wave, const Operation &operation,
                             unsigned half) {
  return {wave, operation,
          (operation.immediate >> 8 * half & 0xff) *
              operation.opcode->memory.pairStride};
}

static void loadPair(Wave &wave, const Operation &operation) {
  const MemoryForm &form = operation.opcode->memory;
  // The first result may overwrite the address.
  std::array halves = {halfOfPair(wave, operation, 0),
                       halfOfPair(wave, operation, 1)};
  for (auto [half, memory] : enumerate(halves))
    loadInto(wave, memory, form,
             operation.result.index + half * form.bytes / 4);
}

static void storePair(Wave &wave, const Operation &operation) {
  // With equal offsets only the first data is stored.
  bool isOne = (operation.immediate & 0xff) == operation.immediate >> 8;
  for (unsigned half = 0; half < (isOne ? 1 : 2); ++half) {
    LaneMemory memory = halfOfPair(wave, operation, half);
    storeFrom(wave, memory, operation.opcode->memory,
              operation.sources[1 + half].index);
  }
}

/// Each lane has the dword of its number, from M0 plus the offset on.
static void accessByLane(Wave &wave, const Operation &operation) {
  Lanes addresses;
  for (unsigned lane = 0; lane < wave.size; ++lane)
    addresses[lane] =
        (wave.sgprs[M0] & 0xffff) + operation.immediate + 4 * lane;
  LaneMemory memory(wave, operation, addresses);
  const MemoryForm &form = operation.opcode->memory;
  if (form.kind == Kind::Load)
    loadInto(wave, memory, form, operation.result.index);
  else
    storeFrom(wave, memory, form, operation.sources[0].index);
}

static void addLoad(OpcodeTable &table, const std::string &suffix,
                    uint8_t bytes, bool isSigned = false,
                    MemoryForm::Part part = Whole) {
  addMemoryRow(table, "ds_", "read_" + suffix + " load_" + suffix,
               {Kind::Load, lds, bytes, isSigned, part}, 1, 1, loadLanes);
}

static void addStore(OpcodeTable &table, const std::string &suffix,
                     uint8_t bytes, MemoryForm::Part part = Whole) {
  addMemoryRow(table, "ds_", "write_" + suffix + " store_" + suffix,
               {Kind::Store, lds, bytes, false, part}, 0, 2, storeLanes);
}

static void addPairs(OpcodeTable &table, uint8_t bytes, bool isStrided) {
  std::string size = "_b" + std::to_string(8 * bytes);
  std::string before = (isStrided ? "2st64" : "2") + size;
  std::string since = (isStrided ? "_2addr_stride64" : "_2addr") + size;
  MemoryForm form{Kind::Load, lds, bytes};
  form.pairStride = isStrided ? 64 * bytes : bytes;
  addMemoryRow(table, "ds_", "read" + before + " load" + since, form, 1, 1,
               loadPair);
  form.kind = Kind::Store;
  addMemoryRow(table, "ds_", "write" + before + " store" + since, form, 0, 3,
               storePair);
}

void addDsOpcodes(OpcodeTable &table) {
  addLoad(table, "u8", 1);
  addLoad(table, "i8", 1, true);
  addLoad(table, "u16", 2);
  addLoad(table, "i16", 2, true);
  for (auto [suffix, part] :
       {std::pair("_d16", LowHalf), {"_d16_hi", HighHalf}}) {
    addLoad(table, std::string("u8") + suffix, 1, false, part);
    addLoad(table, std::string("i8") + suffix, 1, true, part);
    addLoad(table, std::string("u16") + suffix, 2, false, part);
  }
  addStore(table, "b8", 1);
  addStore(table, "b16", 2);
  addStore(table, "b8_d16_hi", 1, HighHalf);
  addStore(table, "b16_d16_hi", 2, HighHalf);
  for (uint8_t bytes : {4, 8, 12, 16}) {
    addLoad(table, "b" + std::to_string(8 * bytes), bytes);
    addStore(table, "b" + std::to_string(8 * bytes), bytes);
  }
  for (uint8_t bytes : {4, 8})
    for (bool isStrided : {false, true})
      addPairs(table, bytes, isStrided);

  addMemoryRow(table, "ds_", "read_addtid_b32 load_addtid_b32",
               {Kind::Load, lds, 4}, 1, 1, accessByLane)
      .traits |= Opcode::ReadsM0;
  addMemoryRow(table, "ds_", "write_addtid_b32 store_addtid_b32",
               {Kind::Store, lds, 4}, 0, 2, accessByLane)
      .traits |= Opcode::ReadsM0;
}

} // namespace lanefuzz::gcn
