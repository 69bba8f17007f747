// What a case of a corpus expects: agreement, or a known failure on certain
// versions of LLVM. It is saved as the attribute `lanefuzz.expect`.

#ifndef LANEFUZZ_TRIAGE_EXPECTATION_H
#define LANEFUZZ_TRIAGE_EXPECTATION_H

#include "lowering/Toolchain.h"
#include "oracle/Verdict.h"
#include "triage/Signature.h"
#include "triage/Trigger.h"

namespace lanefuzz {

inline constexpr int64_t expectationFormat = 1;

struct Expectation {
  /// For each verdict its versions, such as "19", "22.1.8", or "22+" for that
  /// and all later ones. On any other version the case must not fail.
  std::map<Verdict, Strings> verdicts;
  /// Whether those are versions of MLIR. A toolchain's LLVM can be of another.
  bool inMlir = false;

  /// The names that findings of the failure had. With triggers, the case is
  /// taken to be reduced.
  Strings signatures;
  int64_t signedIn = signatureVersion;
  std::vector<Trigger> triggers;
  /// The targets on which campaigns have hit it.
  Strings seenOn;

  /// Of the bug. They hold for all cases of the file.
  std::optional<std::string> title, link;
  /// A reduced failure can be this bug only if all statements of one of these
  /// hold for it. Without any, it must look like the case or hit a trigger.
  /// A case without them takes them, and all that follows, from the first case
  /// of its file.
  std::vector<Trigger> needs;
  /// A regular expression that the failure's assembly must match.
  std::optional<std::string> emits;
  /// The confirming experiment: a change of configuration, or the removal of
  /// some families of operations, that makes the bug go away. Without either,
  /// blame must fall where it falls for the case.
  std::optional<PartialConfig> passesWith;
  Strings passesWithout;

  /// Whether the case is only there to be compiled with another.
  bool fillsBatch = false;

  /// Nothing if no verdict is recorded for the version.
  std::optional<Verdict> recordedFor(llvm::StringRef version) const;
  std::optional<Verdict> recordedFor(const Toolchain &toolchain) const {
    return recordedFor(inMlir ? toolchain.mlirVersion() : toolchain.version());
  }
  bool failsOn(const Toolchain &toolchain) const {
    return recordedFor(toolchain).value_or(Verdict::Agree) < Verdict::Agree;
  }
};

/// The numbers that a version starts with, such as 23.0.0 of "23.0.0git".
std::vector<unsigned> numbersOf(llvm::StringRef version);

llvm::Expected<Expectation> parseExpectation(mlir::Attribute attribute);
llvm::Expected<Expectation> parseExpectation(const llvm::json::Value &value);
llvm::json::Value toJSON(const Expectation &expectation);
mlir::Attribute toAttribute(const Expectation &expectation,
                            mlir::MLIRContext *context);

/// How a verdict stands to the expected one.
enum class Status { Pass, Known, Fixed, New, Skipped };

/// With `strict`, a gap in the specification is a failure too.
Status statusOf(Verdict verdict, std::optional<Verdict> recorded, bool strict);
llvm::StringRef statusName(Status status);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_EXPECTATION_H
