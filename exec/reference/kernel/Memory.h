// The objects that a kernel can point to: buffers, variables and stack slots.

#ifndef LANEFUZZ_EXEC_REFERENCE_KERNEL_MEMORY_H
#define LANEFUZZ_EXEC_REFERENCE_KERNEL_MEMORY_H

#include "exec/reference/kernel/Ordering.h"

#include "llvm/ADT/ArrayRef.h"

#include <memory>
#include <string>

namespace llvm {
class Value;
} // namespace llvm

namespace lanefuzz::kernelref {

struct Cell {
  Byte value;
  /// The last write of any kind.
  Access writer;
  /// Whether another execution may write it where this one does not.
  bool isClobbered = false;
};

/// An array whose pages come into being when they are first used.
template <typename T>
class Pages {
public:
  static constexpr uint64_t pageSize = 256;

  /// `initial` gives the element at an index.
  T &at(uint64_t index, uint64_t size, auto initial) {
    if (pages.empty())
      pages.resize(llvm::divideCeil(size, pageSize));
    std::vector<T> &page = pages[index / pageSize];
    if (page.empty()) {
      uint64_t first = index / pageSize * pageSize;
      page.resize(std::min(pageSize, size - first));
      for (uint64_t offset = 0; offset < page.size(); ++offset)
        page[offset] = initial(first + offset);
    }
    return page[index % pageSize];
  }
  /// Null if its page was never used.
  const T *find(uint64_t index) const {
    return pages.empty() || pages[index / pageSize].empty()
               ? nullptr
               : &pages[index / pageSize][index % pageSize];
  }

private:
  llvm::SmallVector<std::vector<T>, 1> pages;
};

struct Object {
  enum class Space { Global, Shared, Private, Arguments, Code };

  Cell &cellAt(uint64_t offset) {
    return cells.at(offset, size, [&](uint64_t index) {
      return Cell{index < initial.size() ? Byte{initial[index]} : filler};
    });
  }
  History &historyAt(uint64_t offset) {
    return histories.at(offset, size, [](uint64_t) { return History(); });
  }
  /// Gives it its first contents again.
  void reset() {
    cells = {};
    histories = {};
    isClobbered = false;
  }
  /// Such as "argument 1" or "@table".
  std::string name() const;

  Space space;
  uint64_t size, alignment;
  /// The argument, variable, function or `alloca` that it is, if any.
  const llvm::Value *origin = nullptr;
  bool isWritable = true;
  /// Its first contents, and what the bytes beyond them are.
  llvm::ArrayRef<uint8_t> initial;
  Byte filler = Byte::anything(Cause::Undef);

  uint64_t id = 0;
  /// A made-up one, with no more alignment than is promised.
  uint64_t address = 0;
  bool isClobbered = false;
  Pages<Cell> cells;
  Pages<History> histories;
};

class Memory {
public:
  Object &add(Object object);
  void remove(uint64_t id) { objects.erase(id); }
  /// Null if the pointer has no object, or its object's life has ended.
  Object *objectOf(const Scalar &pointer) const;
  static Scalar pointerTo(const Object &object, uint64_t offset,
                          unsigned width);

  /// Before each workgroup. Returns its objects.
  llvm::SmallVector<Object *> resetSharedMemory();
  bool isClobbered(const Object &object) const {
    return object.isClobbered || (isAllClobbered && object.isWritable);
  }

  /// Whether another execution may write anywhere.
  bool isAllClobbered = false;

private:
  llvm::DenseMap<uint64_t, std::unique_ptr<Object>> objects;
  uint64_t lastId = 0;
  uint64_t nextGlobalAddress = uint64_t(1) << 40, nextLowAddress = 0;
};

} // namespace lanefuzz::kernelref

#endif // LANEFUZZ_EXEC_REFERENCE_KERNEL_MEMORY_H
