// A user's own files, as parents for mutants.

#ifndef LANEFUZZ_GUIDANCE_SEEDFILES_H
#define LANEFUZZ_GUIDANCE_SEEDFILES_H

#include "ir/Config.h"

#include <map>

namespace lanefuzz {

/// Printed cases, by target.
using SeedFiles = std::map<const Target *, Strings>;

/// A case is a seed for each of the flags' targets that supports it, whichever
/// target it records. `warn` is called for each case that no target supports.
/// It is an error if none is left.
llvm::Expected<SeedFiles>
loadSeeds(const Strings &files, const PartialConfig &flags,
          llvm::function_ref<void(const llvm::Twine &)> warn);

} // namespace lanefuzz

#endif // LANEFUZZ_GUIDANCE_SEEDFILES_H
