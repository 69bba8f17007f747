// Where the code and the scratch lie, and how a kernel is told.

#ifndef LANEFUZZ_EXEC_AMDGPU_MEMORYLAYOUT_H
#define LANEFUZZ_EXEC_AMDGPU_MEMORYLAYOUT_H

#include "exec/common/Memory.h"

#include "llvm/Support/MathExtras.h"

#include <array>

namespace lanefuzz::gcn {

/// Where the image of the code object lies. It is the first region of memory.
inline const uint64_t codeAddress = common::Memory::addressOfRegion(0);

/// The upper halves of the flat addresses that stand for scratch and LDS.
constexpr uint32_t privateAperture = 0x20000;
constexpr uint32_t sharedAperture = 0x10000;

/// Where the scratch of the first wave lies. Like a buffer, it is just below a
/// multiple of 4 GiB.
constexpr uint64_t scratchAddress = 0x6000'ffff'ff00;

/// The same place as a flat address. Where scratch is globally addressable,
/// code tells it from other memory by the top six bits of an address.
constexpr uint64_t flatScratchAddress(bool isGloballyAddressable) {
  return scratchAddress | (isGloballyAddressable ? uint64_t(1) << 58 : 0);
}

/// The buffer resource of scratch, on the chips that use one: swizzled by
/// dwords, with the lane's number as the index, and without a limit.
inline std::array<uint32_t, 4> scratchResource(unsigned waveSize) {
  constexpr uint32_t swizzle = 1U << 31, addLaneNumber = 1 << 23;
  uint32_t indexStride = (waveSize == 64 ? 3 : 2) << 21;
  return {llvm::Lo_32(scratchAddress), llvm::Hi_32(scratchAddress) | swizzle,
          ~0U, addLaneNumber | indexStride};
}

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_MEMORYLAYOUT_H
