// Coverage of the table of operations. A cell is a row that concerns lanes, on
// one of its types.

#ifndef LANEFUZZ_GUIDANCE_OPCOVERAGE_H
#define LANEFUZZ_GUIDANCE_OPCOVERAGE_H

#include "ir/Case.h"

#include <map>

namespace lanefuzz {

/// How many programs reached each cell, by the row's name and then by type.
using OpCoverage = std::map<std::string, std::map<std::string, uint64_t>>;

/// In place of a type, for a row that has no choice of one.
inline constexpr const char *fixedType = "fixed";

/// The case must be supported.
void countOpCoverage(const Case &program, OpCoverage &cells);

/// Adds each cell of the target that is not there yet, with a count of 0.
void addUncoveredOps(const Target &target, OpCoverage &cells);

} // namespace lanefuzz

#endif // LANEFUZZ_GUIDANCE_OPCOVERAGE_H
