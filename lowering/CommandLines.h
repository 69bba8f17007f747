// A recipe as the arguments of LLVM's tools. An external toolchain runs these,
// and a finding prints them.

#ifndef LANEFUZZ_LOWERING_COMMANDLINES_H
#define LANEFUZZ_LOWERING_COMMANDLINES_H

#include "lowering/Recipe.h"

namespace lanefuzz {

/// The triple, the chip and its features, for `opt` and `llc`.
Strings machineArguments(const Recipe &recipe);

// None of these names an input or an output.
Strings mlirOptArguments(const Recipe &recipe);
Strings translateArguments(const Recipe &recipe);
Strings optArguments(const Recipe &recipe);
Strings llcArguments(const Recipe &recipe);
Strings assemblerArguments(const Recipe &recipe);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_COMMANDLINES_H
