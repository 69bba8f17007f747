// Places regions in the address space.

#include "exec/common/Memory.h"

using namespace llvm;

namespace lanefuzz::common {

uint64_t Memory::map(std::string name, MutableArrayRef<uint8_t> bytes,
                     bool writable, bool isArgument) {
  unsigned index = regions.size();
  regions.emplace_back(new Region{std::move(name), index,
                                  addressOfRegion(index), bytes, writable,
                                  isArgument});
  return regions.back()->address;
}

} // namespace lanefuzz::common
