// Calls functions in the libraries of the `trunk` prefix. Their packages have
// no headers, and most of the functions are not exported. So `prepare.py` looks
// up each name that these sources mention, and writes its offset to an index.

#ifndef LANEFUZZ_SCRIPTS_ADAPTERS_LIBRARY_H
#define LANEFUZZ_SCRIPTS_ADAPTERS_LIBRARY_H

#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>

namespace lanefuzz::adapters {

/// The layout of `llvm::StringRef` and `MlirStringRef`.
struct StringRef {
  StringRef(std::string_view text) : data(text.data()), size(text.size()) {}
  std::string str() const { return {data, size}; }

  const char *data;
  size_t size;
};

/// Zeroed memory for an object of a library, whose size is not known. It is
/// never freed here, but the library may delete it.
inline void *allocateObject() { return calloc(1, 1 << 15); }

/// The file `PREFIX/lib/NAME.EXTENSION`.
std::string libraryFile(std::string_view name, std::string_view extension);

/// A function is named by the start of its demangled name, which must be a
/// string literal. The shortest name that starts so is the one meant.
class Library {
public:
  explicit Library(std::string_view name);

  bool has(std::string_view symbol) const { return offsets.contains(symbol); }
  char *address(std::string_view symbol) const;

  /// Pass a pointer for `this`, for a reference, and for a class that is not
  /// trivial to copy.
  template <typename Result = void, typename... Arguments>
  Result call(std::string_view symbol, Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(address(symbol))(
        arguments...);
  }

  /// Calls a constructor, or a function that returns a class through memory.
  template <typename... Arguments>
  void *create(std::string_view symbol, Arguments... arguments) const {
    void *object = allocateObject();
    call(symbol, object, arguments...);
    return object;
  }

private:
  std::string name;
  char *base = nullptr;
  std::map<std::string, uintptr_t, std::less<>> offsets;
};

} // namespace lanefuzz::adapters

#endif // LANEFUZZ_SCRIPTS_ADAPTERS_LIBRARY_H
