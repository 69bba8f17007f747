// Loads a library of the prefix, and the index of its symbols.

#include "Library.h"

#include "Tool.h"

#include <dlfcn.h>
#include <link.h>
#include <sstream>

namespace lanefuzz::adapters {

std::string libraryFile(std::string_view name, std::string_view extension) {
  std::string folder = toolPath().substr(0, toolPath().rfind('/'));
  return folder + "/../lib/" + std::string(name) + "." + std::string(extension);
}

Library::Library(std::string_view name) : name(name) {
  void *handle = dlopen(libraryFile(name, "so").c_str(), RTLD_LAZY);
  link_map *map = nullptr;
  if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void *>(&map)))
    fail(dlerror());
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  base = reinterpret_cast<char *>(map->l_addr);

  std::istringstream index(readFile(libraryFile(name, "symbols")));
  uintptr_t offset = 0;
  for (std::string symbol;
       getline(index >> std::hex >> offset >> std::ws, symbol);)
    offsets[symbol] = offset;
}

char *Library::address(std::string_view symbol) const {
  auto found = offsets.find(symbol);
  if (found == offsets.end())
    fail(name + ".so lacks " + std::string(symbol));
  return base + found->second;
}

} // namespace lanefuzz::adapters
