// Turns plain data into bytes and back, for the messages to a runner and for
// the records of an archive. A struct takes part through a function `fieldsOf`
// that ties its members.

#ifndef LANEFUZZ_LAUNCH_WIRE_H
#define LANEFUZZ_LAUNCH_WIRE_H

#include "launch/Launch.h"

#include <bit>
#include <cstring>
#include <optional>
#include <ranges>
#include <string_view>
#include <tuple>

namespace lanefuzz {

inline auto fieldsOf(Argument &value) {
  return std::tie(value.kind, value.bytes);
}

/// As bundles store it: one workgroup along x. What only an emulator needs is
/// left out.
inline auto fieldsOf(Launch &value) {
  return std::tie(value.kernel, value.threads.x, value.arguments,
                  value.garbageSeed);
}

inline auto fieldsOf(LaunchResult &value) {
  return std::tie(value.status, value.reason, value.arguments);
}

namespace wire {

static_assert(std::endian::native == std::endian::little);

template <typename T>
concept Bytes =
    std::same_as<T, std::string> || std::same_as<T, std::vector<uint8_t>>;

template <typename T>
void put(std::string &out, const T &value) {
  if constexpr (std::is_scalar_v<T>) {
    out.append(reinterpret_cast<const char *>(&value), sizeof value);
  } else if constexpr (std::ranges::range<T>) {
    put(out, uint32_t(value.size()));
    if constexpr (Bytes<T>)
      out.append(value.begin(), value.end());
    else
      for (const auto &element : value)
        put(out, element);
  } else {
    std::apply([&](const auto &...fields) { (put(out, fields), ...); },
               fieldsOf(const_cast<T &>(value)));
  }
}

/// Takes `value` off the front of `in`. It rejects a length that exceeds the
/// remaining bytes.
template <typename T>
bool take(std::string_view &in, T &value) {
  if constexpr (std::same_as<T, bool>) {
    uint8_t byte = 0;
    bool taken = take(in, byte);
    value = byte != 0;
    return taken;
  } else if constexpr (std::is_scalar_v<T>) {
    if (in.size() < sizeof value)
      return false;
    in.copy(reinterpret_cast<char *>(&value), sizeof value);
    in.remove_prefix(sizeof value);
    return true;
  } else if constexpr (std::ranges::range<T>) {
    uint32_t size = 0;
    if (!take(in, size) || size > in.size())
      return false;
    if constexpr (Bytes<T>) {
      value.assign(in.begin(), in.begin() + size);
      in.remove_prefix(size);
    } else {
      while (value.size() < size)
        if (!take(in, value.emplace_back()))
          return false;
    }
    return true;
  } else {
    return std::apply(
        [&](auto &...fields) { return (take(in, fields) && ...); },
        fieldsOf(value));
  }
}

template <typename T>
std::string encode(const T &value) {
  std::string out;
  put(out, value);
  return out;
}

/// Nothing unless `in` is exactly one T.
template <typename T>
std::optional<T> decode(std::string_view in) {
  T value{};
  if (!take(in, value) || !in.empty())
    return std::nullopt;
  return value;
}

} // namespace wire
} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_WIRE_H
