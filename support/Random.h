// A random number generator that gives the same numbers on every machine. The
// standard library's distributions and std::shuffle do not.

#ifndef LANEFUZZ_SUPPORT_RANDOM_H
#define LANEFUZZ_SUPPORT_RANDOM_H

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace lanefuzz {

/// SplitMix64. C++ leaves the order of a call's arguments open, so never draw
/// twice in one expression.
class Random {
public:
  /// Starts a stream of its own for each distinct list of keys.
  Random(std::initializer_list<uint64_t> keys) {
    for (uint64_t key : keys)
      state = next() ^ key;
  }

  uint64_t next() {
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  uint64_t below(uint64_t bound) { return next() % bound; }

  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + int64_t(below(high - low + 1));
  }

  bool percent(unsigned chance) { return below(100) < chance; }

  template <typename Range>
  auto pick(const Range &range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }

  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

private:
  uint64_t state = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_RANDOM_H
