// Whether a function may be called as if it had another type.

#ifndef LANEFUZZ_TESTS_DEVICE_SAMEABI_H
#define LANEFUZZ_TESTS_DEVICE_SAMEABI_H

#include <type_traits>

namespace lanefuzz::test {

/// An integer stands for an integer or an enumeration of its size, and `void *`
/// for any pointer.
template <typename Ours, typename Theirs>
constexpr bool standsFor() {
  if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>) {
    using Pointee = std::remove_pointer_t<Ours>;
    if constexpr (std::is_void_v<Pointee>)
      return true;
    else
      return standsFor<Pointee, std::remove_pointer_t<Theirs>>();
  } else if constexpr (std::is_integral_v<Ours> &&
                       (std::is_integral_v<Theirs> || std::is_enum_v<Theirs>)) {
    return sizeof(Ours) == sizeof(Theirs);
  } else {
    return false;
  }
}

template <typename Ours, typename Theirs>
inline constexpr bool sameAbi = false;

template <typename OurResult, typename... Ours, typename TheirResult,
          typename... Theirs>
  requires(sizeof...(Ours) == sizeof...(Theirs))
inline constexpr bool sameAbi<OurResult(Ours...), TheirResult(Theirs...)> =
    standsFor<OurResult, TheirResult>() && (standsFor<Ours, Theirs>() && ...);

static_assert(sameAbi<int(void **, long), unsigned(char **, long)>);
static_assert(!sameAbi<int(int), int(long)>);
static_assert(!sameAbi<int(int *), int(long *)>);
static_assert(!sameAbi<int(long), int(void *)>);
static_assert(!sameAbi<int(int), int(int, int)>);

} // namespace lanefuzz::test

#endif // LANEFUZZ_TESTS_DEVICE_SAMEABI_H
