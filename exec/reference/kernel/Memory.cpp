// Gives objects their addresses, and finds them again.

#include "exec/reference/kernel/Memory.h"

#include "llvm/IR/Argument.h"
#include "llvm/IR/GlobalValue.h"

using namespace llvm;

namespace lanefuzz::kernelref {

std::string Object::name() const {
  if (const auto *argument = dyn_cast_or_null<llvm::Argument>(origin))
    return "argument " + std::to_string(argument->getArgNo());
  if (isa_and_nonnull<GlobalValue>(origin))
    return "@" + origin->getName().str();
  return space == Space::Shared    ? "dynamic shared memory"
         : space == Space::Private ? "a stack slot"
                                   : "the kernel's arguments";
}

Object &Memory::add(Object object) {
  // Pointers to shared and private memory can have 32 bits. An address may be
  // used again, since a pointer names its object.
  bool isLow = object.space == Object::Space::Shared ||
               object.space == Object::Space::Private;
  nextLowAddress %= 1 << 30;
  uint64_t &next = isLow ? nextLowAddress : nextGlobalAddress;
  constexpr uint64_t gap = 1 << 16;
  object.address = alignTo(next + gap, 2 * object.alignment) + object.alignment;
  next = object.address + object.size;
  object.id = ++lastId;
  return *(objects[lastId] = std::make_unique<Object>(std::move(object)));
}

Object *Memory::objectOf(const Scalar &pointer) const {
  if (!pointer.hasObject())
    return nullptr;
  auto found = objects.find(pointer.payload);
  return found == objects.end() ? nullptr : found->second.get();
}

Scalar Memory::pointerTo(const Object &object, uint64_t offset,
                         unsigned width) {
  return {(object.address + offset) & maskOf(width),
          maskOf(width) & -object.alignment,
          object.id,
          {Cause::Address},
          Note::Pointer};
}

SmallVector<Object *> Memory::resetSharedMemory() {
  SmallVector<Object *> shared;
  for (auto &[id, object] : objects)
    if (object->space == Object::Space::Shared)
      shared.emplace_back(object.get())->reset();
  return shared;
}

} // namespace lanefuzz::kernelref
