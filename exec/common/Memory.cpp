// Places regions in the address space, and checks each access.

#include "exec/common/Memory.h"

using namespace llvm;

namespace lanefuzz::common {

static constexpr unsigned slotBits = 34;

/// A region starts just below a multiple of 4 GiB, so that a lost carry in
/// address arithmetic shows.
static constexpr uint64_t offsetInSlot = (uint64_t(1) << 32) - 256;

uint64_t Memory::addressOfRegion(size_t index) {
  return (uint64_t(index + 1) << slotBits) + offsetInSlot;
}

uint64_t Memory::map(MutableArrayRef<uint8_t> bytes, bool writable) {
  uint64_t address = addressOfRegion(regions.size());
  regions.push_back({address, bytes, writable});
  return address;
}

const Memory::Region *Memory::find(uint64_t address, size_t size,
                                   size_t overrun) const {
  uint64_t index = (address >> slotBits) - 1;
  if (index >= regions.size())
    return nullptr;
  const Region &region = regions[index];
  if (address < region.address ||
      address - region.address + size > region.bytes.size() + overrun)
    return nullptr;
  return &region;
}

bool Memory::read(uint64_t address, MutableArrayRef<uint8_t> into) const {
  const Region *region = find(address, into.size(), padding);
  if (!region)
    return false;
  size_t offset = std::min(address - region->address, region->bytes.size());
  ArrayRef<uint8_t> present =
      region->bytes.drop_front(offset).take_front(into.size());
  if (present.size() < into.size())
    garbage.fork(address).fill(into);
  llvm::copy(present, into.begin());
  return true;
}

bool Memory::write(uint64_t address, ArrayRef<uint8_t> from) {
  const Region *region = find(address, from.size(), 0);
  if (!region || !region->writable)
    return false;
  llvm::copy(from, region->bytes.begin() + (address - region->address));
  return true;
}

} // namespace lanefuzz::common
