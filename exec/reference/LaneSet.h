// A set of the lanes of one wave.

#ifndef LANEFUZZ_EXEC_REFERENCE_LANESET_H
#define LANEFUZZ_EXEC_REFERENCE_LANESET_H

#include "llvm/ADT/SmallVector.h"

#include <bitset>

namespace lanefuzz {

class LaneSet {
public:
  static constexpr unsigned capacity = 128;
  using Mask = std::bitset<capacity>;

  static LaneSet first(unsigned count) {
    LaneSet set;
    for (unsigned lane = 0; lane < count; ++lane)
      set.append(lane);
    return set;
  }

  template <typename Predicate>
  LaneSet where(Predicate predicate) const {
    LaneSet set;
    for (unsigned lane : lanes)
      if (predicate(lane))
        set.append(lane);
    return set;
  }

  bool contains(int64_t lane) const {
    return lane >= 0 && lane < capacity && bits[lane];
  }
  bool empty() const { return lanes.empty(); }
  unsigned size() const { return lanes.size(); }
  const Mask &mask() const { return bits; }

  /// In ascending order.
  const uint8_t *begin() const { return lanes.begin(); }
  const uint8_t *end() const { return lanes.end(); }
  unsigned lowest() const { return lanes.front(); }
  unsigned highest() const { return lanes.back(); }

  /// As a mask of up to 64 bits, in which the lane `first` is bit 0.
  uint64_t bitsFrom(unsigned first, unsigned count) const {
    return (bits >> first & Mask(UINT64_MAX >> (64 - count))).to_ullong();
  }

private:
  void append(unsigned lane) {
    lanes.push_back(lane);
    bits.set(lane);
  }

  llvm::SmallVector<uint8_t, capacity> lanes;
  Mask bits;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXEC_REFERENCE_LANESET_H
