// Seed to case, in the manner of Csmith.
//
// A generated case is valid, terminates, and is never undefined. Each value
// that it computes is used, so each reaches an output. The same arguments give
// the same case on every machine.

#ifndef LANEFUZZ_GEN_GENERATOR_H
#define LANEFUZZ_GEN_GENERATOR_H

#include "gen/SupportedOps.h"
#include "support/Random.h"

namespace lanefuzz {

/// This many programs in a row, from a multiple of it, have the same pipeline,
/// so that they can be compiled as one module.
inline constexpr unsigned programsPerPipeline = 64;

/// Null stands for the linked toolchain.
using SupportedOpsSource =
    std::function<const SupportedOps &(const Pipeline &)>;
const SupportedOps &supportedOpsFor(const SupportedOpsSource &source,
                                    const Pipeline &pipeline);

/// The program with this number in the stream of `flags.seed` and `target`.
/// What `flags` leave open of its configuration is drawn too. It is about
/// `scale` times as long as usual.
Case generateCase(mlir::MLIRContext &context, const PartialConfig &flags,
                  const Target &target, uint64_t number,
                  const SupportedOpsSource &supportedOps = nullptr,
                  unsigned scale = 1);

/// The pipeline of that program.
Pipeline generatePipeline(const PartialConfig &flags, const Target &target,
                          uint64_t number);

/// A case of one idiom, whose value is the first result.
Case generateIdiom(mlir::MLIRContext &context, Random &random,
                   const Config &config, const SupportedOps &supported);

/// The random numbers for a mutant that replaces that program.
Random randomForMutants(const PartialConfig &flags, const Target &target,
                        uint64_t number);

/// How many of `total` programs go to the target at `position` among `targets`.
/// The targets take turns.
inline uint64_t shareOfPrograms(uint64_t total, size_t position,
                                size_t targets) {
  return total / targets + (position < total % targets);
}

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_GENERATOR_H
