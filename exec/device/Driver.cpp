// Loads the library of a driver.

#include "exec/device/Driver.h"

#include <dlfcn.h>

namespace lanefuzz::device {

Library::Library(std::initializer_list<const char *> names,
                 const std::string &what, const std::string &remedy) {
  std::string firstError;
  for (const char *candidate : names) {
    name = candidate;
    handle = dlopen(candidate, RTLD_NOW | RTLD_LOCAL);
    if (handle)
      return;
    if (firstError.empty())
      firstError = dlerror();
  }
  throw DriverError(what + " is missing (" + firstError + "); " + remedy);
}

void *Library::find(const char *symbol) const {
  if (void *address = dlsym(handle, symbol))
    return address;
  throw DriverError(name + " lacks " + symbol + "; it may be too old");
}

} // namespace lanefuzz::device
