// Looks instructions up by their bytes.

#include "exec/amdgpu/InstructionCache.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace lanefuzz::gcn {

/// About 6 MiB.
static constexpr size_t capacity = 10'000;

std::shared_ptr<InstructionCache> InstructionCache::of(const Target &target) {
  static std::map<std::pair<std::string, unsigned>,
                  std::shared_ptr<InstructionCache>>
      caches;
  auto &cache = caches[{std::string(target.chip.name), target.waveSize}];
  if (!cache || cache->instructions.size() > capacity)
    cache = std::make_shared<InstructionCache>(target);
  return cache;
}

const Instruction &InstructionCache::decode(ArrayRef<uint8_t> code) {
  // No instruction's bytes are the start of another's.
  StringRef bytes = toStringRef(code);
  for (size_t size : {4, 8, 12})
    if (const Instruction *known = byEncoding.lookup(bytes.take_front(size)))
      return *known;

  const Instruction &instruction =
      instructions.emplace_back(decoder.decode(code));
  // The size of an instruction that cannot execute is only a guess.
  if (instruction.canExecute())
    byEncoding[bytes.take_front(instruction.size)] = &instruction;
  return instruction;
}

} // namespace lanefuzz::gcn
