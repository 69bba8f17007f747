// Swarm testing: the small subset of types, operations and statements that one
// program uses. Such programs often hit combinations that an even mix makes
// rare, and one frequent bug cannot mask the others in all of them.

#ifndef LANEFUZZ_GEN_SWARMCONFIG_H
#define LANEFUZZ_GEN_SWARMCONFIG_H

#include "gen/SupportedOps.h"
#include "support/Random.h"

namespace lanefuzz {

enum class Statement {
  Scalar,
  CrossLane,
  /// A DPP move in a form that a backend can fuse into its one user.
  FusableDpp,
  Scan,
  BallotOfBallot,
  /// One operation in both arms of a branch, or ahead of it and inside.
  AroundBranch,
  Load,
  Store,
  If,
  For,
  While,
};

struct SwarmConfig {
  const Target &target;
  const SupportedOps &supported;

  /// In these lists a choice is repeated to make it more likely.
  std::vector<mlir::Type> types;
  std::vector<const OpRow *> scalarRows, crossLaneRows, identityRows;
  std::vector<Statement> statements;

  /// About how many operations to write, constants aside.
  unsigned size;
  /// How often an operand is a constant, a uniform value, or derived from the
  /// lane's number, in percent.
  unsigned constantOperands, uniformOperands, identityOperands;
  /// How often an immediate takes its usual value, in percent.
  unsigned usualImmediates;
  /// Whether the program asks a shuffle which lanes are valid, or works it out.
  bool asksForValidity;
  bool highRegisterPressure;

  bool has(const OpRow &row) const {
    return row.runsOn(target) && supported.has(row);
  }

  /// `usual` is the chance of each usual value, in percent.
  llvm::SmallVector<int64_t> drawImmediates(Random &random, const OpRow &row,
                                            unsigned usual) const;
};

/// The vectors that programs move.
std::array<mlir::Type, 4> vectorTypes(mlir::MLIRContext &context);

SwarmConfig drawSwarmConfig(Random &random, const Target &target,
                            const SupportedOps &supported,
                            mlir::MLIRContext &context);

} // namespace lanefuzz

#endif // LANEFUZZ_GEN_SWARMCONFIG_H
