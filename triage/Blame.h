// Finds the pass at which a case first goes wrong, by leaving passes out.

#ifndef LANEFUZZ_TRIAGE_BLAME_H
#define LANEFUZZ_TRIAGE_BLAME_H

#include "triage/Failure.h"

namespace lanefuzz {

struct Blame {
  enum class Kind {
    /// An optional pass ahead of the conversions.
    MlirPass,
    /// Every configuration is wrong alike.
    Conversion,
    /// A pass on LLVM IR, in `opt` or in `llc`.
    LlvmPass,
    MachinePass,
    Selector,
    /// No part of the tool can be singled out.
    Tool,
  };

  Kind kind;
  /// As the toolchain names it, such as "gcn-dpp-combine".
  std::string name;
  /// The program that it is part of, such as "llc".
  std::string tool;

  /// Two pipelines that differ in the blamed part alone. The case fails in the
  /// first and not in the second. There is no such pair for a crash, or if no
  /// configuration is right.
  struct Bracket {
    Pipeline bad, good;
  };
  std::optional<Bracket> bracket;
  /// Whether the case is right with only this pass left out. If it is not, the
  /// pass may only set the stage. Nothing if that has not been tried.
  std::optional<bool> confirmed;
};

/// Such as "machine-pass".
llvm::StringRef kindName(Blame::Kind kind);

/// Nothing if the failure needs a device, whose driver has no passes to leave
/// out. `judge` must use `toolchain`.
llvm::Expected<std::optional<Blame>>
findBlame(const Failure &failure, const Judge &judge, Toolchain &toolchain);

/// A tool whose output is the baseline's only sets the stage for a patch. If
/// the blame is on one, it moves to the first tool whose output differs.
llvm::Error keepBlameWithinPatch(Blame &blame, const Case &program,
                                 Toolchain &toolchain, Toolchain &baseline);

/// Tries to fill in `blame.confirmed`. LLVM can leave out a single pass from
/// version 22 on.
llvm::Error confirmBlame(Blame &blame, const Failure &failure,
                         const Judge &judge, Toolchain &toolchain);

/// Whether the blamed part has a share in another failure too: that one changes
/// without it.
llvm::Expected<bool> accountsFor(const Blame &blame, const Failure &other,
                                 const Judge &judge, Toolchain &toolchain);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_H
