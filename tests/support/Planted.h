// Compilers with a fault planted in their output, and campaigns against them.

#ifndef LANEFUZZ_TESTS_SUPPORT_PLANTED_H
#define LANEFUZZ_TESTS_SUPPORT_PLANTED_H

#include "campaign/Campaign.h"

namespace lanefuzz::test {

using Rewrite = std::function<std::string(const std::string &)>;

/// The linked toolchain, with `rewrite` applied to its output at `kind`.
std::unique_ptr<Toolchain> plantFault(IrKind kind, Rewrite rewrite);

/// Replaces each match of a regular expression, as `std::regex_replace` does.
Rewrite replacing(const std::string &pattern, const std::string &replacement);

/// Runs a campaign up to the first finding whose case passes on the toolchain
/// without the planted fault.
std::optional<Finding> huntFor(const PartialConfig &flags, IrKind kind,
                               const Rewrite &rewrite, uint64_t programs = 1500,
                               const ProgramSource *source = nullptr);

} // namespace lanefuzz::test

#endif // LANEFUZZ_TESTS_SUPPORT_PLANTED_H
