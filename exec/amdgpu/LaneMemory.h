// Where the lanes of a memory instruction point, and the accesses themselves.
// Each completes at once.

#ifndef LANEFUZZ_EXEC_AMDGPU_LANEMEMORY_H
#define LANEFUZZ_EXEC_AMDGPU_LANEMEMORY_H

#include "exec/amdgpu/Opcode.h"

namespace lanefuzz::gcn {

/// The fields of a buffer resource, the V# of the manuals.
struct BufferResource {
  BufferResource(const Wave &wave, const Operand &registers);

  uint64_t base, records;
  unsigned stride;
  bool isSwizzled, addsLaneNumber;
  /// OOB_SELECT, where the chip has it.
  unsigned rangeCheck;
};

/// Each access returns false if the workgroup has stopped. In a buffer, what is
/// out of range reads as 0 and is not written.
class LaneMemory {
public:
  /// `offset` is the constant part of the address.
  LaneMemory(Wave &wave, const Operation &operation, int64_t offset);
  /// For addresses in LDS that are not in an operand.
  LaneMemory(Wave &wave, const Operation &operation, const Lanes &addresses);

  bool load(unsigned lane, llvm::MutableArrayRef<uint8_t> into);
  bool store(unsigned lane, llvm::ArrayRef<uint8_t> from);
  /// Applies the row's atomic, and gives the old value.
  bool update(unsigned lane, uint64_t data, uint64_t second, uint64_t &old);

  /// The active lanes, or none if the addresses could not be worked out.
  LaneMask lanes() const { return wave.workgroup.stopped() ? 0 : wave.exec(); }

private:
  using Addressing = MemoryForm::Addressing;

  /// Scratch is private, so its bytes are reached directly.
  struct Place {
    uint8_t *scratch;
    common::Space space;
    uint64_t address;
  };

  void locateInScratchBuffer(const BufferResource &resource, uint64_t offset);
  void locateInBuffer(int64_t offset);
  std::optional<Place> locate(unsigned lane, unsigned bytes);
  common::Access accessOf(unsigned lane, common::Access::Kind kind,
                          common::Scope scope) const {
    return {kind, scope, uint16_t(wave.threadOf(lane)), wave.site,
            uint32_t(wave.executed)};
  }
  size_t bytesInRange(unsigned lane, size_t bytes) const {
    return addressing == Addressing::Buffer ? inRange[lane] : bytes;
  }

  Wave &wave;
  const Operation &operation;
  Addressing addressing;
  bool usesFlatScratch = true;
  Lanes addresses;
  /// For a buffer, how many bytes of each lane's access are in range.
  std::array<uint8_t, maxWaveSize> inRange;
};

/// Loads and stores for the rows that have a `MemoryForm`.
void loadLanes(Wave &wave, const Operation &operation);
void storeLanes(Wave &wave, const Operation &operation);
/// Their parts: `data` is the first register.
void loadInto(Wave &wave, LaneMemory &memory, const MemoryForm &form,
              unsigned data);
void storeFrom(Wave &wave, LaneMemory &memory, const MemoryForm &form,
               unsigned data);

/// Which source of a store or an atomic is its data.
constexpr unsigned dataSource(MemoryForm::Addressing addressing) {
  return addressing == MemoryForm::Addressing::Buffer ? 0 : 1;
}

/// Adds a row whose mnemonics are `stem` with each of the `suffixes`.
Opcode &addMemoryRow(OpcodeTable &table, llvm::StringRef stem,
                     llvm::StringRef suffixes, const MemoryForm &form,
                     unsigned results, unsigned sources,
                     void (*function)(Wave &, const Operation &));

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_LANEMEMORY_H
