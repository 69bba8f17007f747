// The contents of registers and memory that nobody has initialized.

#ifndef LANEFUZZ_EXEC_COMMON_GARBAGE_H
#define LANEFUZZ_EXEC_COMMON_GARBAGE_H

#include "support/Random.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstring>

namespace lanefuzz::common {

/// A value that depends on the seed and the place alone, not on the order in
/// which places are first touched.
class Garbage {
public:
  explicit Garbage(uint64_t seed) : seed(seed) {}

  /// The garbage of one part of this place, such as a wave's register.
  Garbage fork(uint64_t part) const {
    return Garbage(Random({seed, part}).next());
  }

  template <typename T>
  void fill(llvm::MutableArrayRef<T> place) const {
    Random random({seed});
    auto *bytes = reinterpret_cast<uint8_t *>(place.data());
    size_t size = place.size() * sizeof(T);
    for (; size >= 8; bytes += 8, size -= 8) {
      uint64_t word = random.next();
      std::memcpy(bytes, &word, 8);
    }
    for (; size != 0; --size)
      *bytes++ = random.next();
  }

private:
  uint64_t seed;
};

} // namespace lanefuzz::common

#endif // LANEFUZZ_EXEC_COMMON_GARBAGE_H
