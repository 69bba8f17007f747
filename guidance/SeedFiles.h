// A user's own files, as parents for mutants.

#ifndef LANEFUZZ_GUIDANCE_SEEDFILES_H
#define LANEFUZZ_GUIDANCE_SEEDFILES_H

#include "ir/Load.h"

#include <map>

namespace lanefuzz {

/// Printed cases, by target.
using SeedFiles = std::map<const Target *, Strings>;

/// A case is a seed for each of the flags' targets that supports it, whichever
/// target it records. An error says why none does.
llvm::Error addSeed(SeedFiles &seeds, const LoadedCase &source,
                    const PartialConfig &flags);

} // namespace lanefuzz

#endif // LANEFUZZ_GUIDANCE_SEEDFILES_H
