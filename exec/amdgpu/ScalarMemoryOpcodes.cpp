// Scalar loads, from an address or from a buffer.

#include "exec/amdgpu/LaneMemory.h"

using namespace llvm;

namespace lanefuzz::gcn {

/// Loads the first `bytes` of the result, and zeroes the rest.
static void loadFrom(Wave &wave, const Operation &operation, uint64_t address,
                     size_t bytes) {
  using Kind = common::Access::Kind;
  const MemoryForm &form = operation.opcode->memory;
  bool isCached =
      operation.scope == common::Scope::None && !wave.hasInvalidatedScalarCache;
  std::array<uint32_t, 16> dwords{};
  if (bytes != 0 &&
      !wave.workgroup.load(common::Space::Global, address,
                           {reinterpret_cast<uint8_t *>(dwords.data()), bytes},
                           {isCached ? Kind::CachedLoad : Kind::Load,
                            operation.scope, uint16_t(wave.threadOf(0)),
                            wave.site}))
    return;
  if (form.isSigned)
    dwords[0] = SignExtend32(dwords[0], 8 * form.bytes);
  const Operand &result = operation.result;
  if (result.kind == Operand::Kind::Scalar)
    std::copy_n(dwords.begin(),
                std::min<size_t>(result.dwords, divideCeil(form.bytes, 4)),
                &wave.sgprs[result.index]);
}

/// An address is rounded down to a multiple of the size, or of a dword.
static uint64_t alignmentMask(const Operation &operation) {
  return ~uint64_t(std::min<unsigned>(operation.opcode->memory.bytes, 4) - 1);
}

static void loadScalar(Wave &wave, const Operation &operation) {
  unsigned bytes = operation.opcode->memory.bytes;
  uint64_t aligned = alignmentMask(operation);
  uint64_t base = wave.readScalar(operation.sources[0]);
  uint64_t offset = wave.readScalar(operation.sources[1]);
  if (operation.scalesOffset &&
      operation.sources[1].kind == Operand::Kind::Scalar)
    offset *= bytes;
  uint64_t address = wave.assumptions.evaluateBothWays([&] {
    if (wave.assumptions.usesAlternative(HardwareRule::ScalarLoadAlignment))
      return (base + offset + operation.immediate) & aligned;
    return (base & aligned) + (offset & aligned) +
           (operation.immediate & aligned);
  });
  loadFrom(wave, operation, address, bytes);
}

static void loadFromBuffer(Wave &wave, const Operation &operation) {
  BufferResource resource(wave, operation.sources[0]);
  uint64_t aligned = alignmentMask(operation);
  uint64_t offset =
      (Lo_32(wave.readScalar(operation.sources[1])) + operation.immediate) &
      aligned;
  uint64_t size = resource.records * std::max(resource.stride, 1U);
  uint64_t room = (size - std::min(offset, size)) & aligned;
  loadFrom(wave, operation, (resource.base & aligned) + offset,
           std::min<uint64_t>(room, operation.opcode->memory.bytes));
}

static void invalidate(Wave &wave, const Operation &) {
  wave.hasInvalidatedScalarCache = true;
}

void addScalarMemoryOpcodes(OpcodeTable &table) {
  auto add = [&](StringRef suffixes, uint8_t bytes, bool isSigned = false) {
    MemoryForm form{MemoryForm::Kind::Load, MemoryForm::Addressing::Global,
                    bytes, isSigned};
    addMemoryRow(table, "s_load_", suffixes, form, 1, 2, loadScalar);
    addMemoryRow(table, "s_buffer_load_", suffixes, form, 1, 2, loadFromBuffer);
  };
  add("u8", 1);
  add("i8", 1, true);
  add("u16", 2);
  add("i16", 2, true);
  add("dword b32", 4);
  add("dwordx2 b64", 8);
  add("b96", 12);
  add("dwordx4 b128", 16);
  add("dwordx8 b256", 32);
  add("dwordx16 b512", 64);
  table.push_back(special("s_dcache_inv s_dcache_inv_vol", 0, 0, invalidate));
}

} // namespace lanefuzz::gcn
