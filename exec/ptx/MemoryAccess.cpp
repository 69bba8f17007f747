// Hands global and shared accesses to the workgroup, and carries out the rest.

#include "exec/ptx/MemoryAccess.h"

using namespace llvm;

namespace lanefuzz::ptx {

/// For global and shared memory. Reports a copy that is still under way there.
Space MemoryAccess::prepare(size_t size) const {
  if (space == StateSpace::Global)
    return Space::Global;
  ArrayRef<Block::PendingWord> words = thread.block.pendingWords;
  for (uint64_t word = address / 4;
       word < words.size() && word * 4 < address + size; ++word)
    if (words[word].copies != 0)
      thread.workgroup.reportHazard("the destination of a cp.async is accessed "
                                    "before a wait for the copy",
                                    thread.site(), words[word].site);
  return Space::Shared;
}

uint8_t *MemoryAccess::localBytes(size_t size) const {
  std::vector<uint8_t> &local = thread.local;
  if (address < local.size() && local.size() - address >= size)
    return &local[address];
  thread.fault("access outside local memory");
  return nullptr;
}

bool MemoryAccess::load(MutableArrayRef<uint8_t> into, Scope scope,
                        Access::Kind kind) const {
  if (space <= StateSpace::Shared) {
    thread.polls |= scope != Scope::None;
    return thread.workgroup.load(prepare(into.size()), address, into,
                                 {kind, scope, thread.index, thread.site()});
  }
  const uint8_t *bytes = nullptr;
  if (space == StateSpace::Param && address >= maxStackBytes) {
    const std::vector<uint8_t> &parameters = thread.block.program.parameters;
    uint64_t offset = address - kernelParameterBase;
    if (offset < parameters.size() && parameters.size() - offset >= into.size())
      bytes = &parameters[offset];
    else
      thread.fault("read outside the parameters");
  } else {
    bytes = localBytes(into.size());
  }
  if (bytes)
    std::memcpy(into.data(), bytes, into.size());
  return bytes != nullptr;
}

bool MemoryAccess::store(ArrayRef<uint8_t> from, Scope scope) const {
  if (space <= StateSpace::Shared)
    return thread.workgroup.store(
        prepare(from.size()), address, from,
        {Access::Kind::Store, scope, thread.index, thread.site()});
  if (space == StateSpace::Param && address >= maxStackBytes) {
    thread.fault("write to a kernel's parameter");
    return false;
  }
  uint8_t *bytes = localBytes(from.size());
  if (bytes)
    std::memcpy(bytes, from.data(), from.size());
  return bytes != nullptr;
}

bool MemoryAccess::update(
    unsigned size, Access::Kind kind, Scope scope,
    function_ref<void(MutableArrayRef<uint8_t>)> change) const {
  if (space > StateSpace::Shared) {
    thread.fault("an atomic access outside global and shared memory");
    return false;
  }
  thread.polls |= kind == Access::Kind::Update;
  return thread.workgroup.update(prepare(size), address, size,
                                 {kind, scope, thread.index, thread.site()},
                                 change);
}

} // namespace lanefuzz::ptx
