// Decodes each distinct instruction once. Kernels have most of theirs in common
// with earlier ones, and decoding costs more than running.

#ifndef LANEFUZZ_EXEC_AMDGPU_INSTRUCTIONCACHE_H
#define LANEFUZZ_EXEC_AMDGPU_INSTRUCTIONCACHE_H

#include "exec/amdgpu/Decoder.h"

#include "llvm/ADT/StringMap.h"

#include <deque>

namespace lanefuzz::gcn {

class InstructionCache {
public:
  explicit InstructionCache(const Target &target) : decoder(target) {}

  /// The process's cache for a target. One that has grown large is replaced,
  /// and lives on only while it has users.
  static std::shared_ptr<InstructionCache> of(const Target &target);

  /// The first instruction of `code`. It lives as long as the cache.
  const Instruction &decode(llvm::ArrayRef<uint8_t> code);

  const Decoder decoder;

private:
  std::deque<Instruction> instructions;
  llvm::StringMap<const Instruction *> byEncoding;
};

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_EXEC_AMDGPU_INSTRUCTIONCACHE_H
