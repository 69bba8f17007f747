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

  /// How a campaign knows the failure again. Without them it reduces the case.
  Strings signatures;
  int64_t signedIn = signatureVersion;
  std::vector<Trigger> triggers;
  /// The targets on which campaigns have hit it.
  Strings seenOn;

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
mlir::Attribute toAttribute(const Expectation &expectation,
                            mlir::MLIRContext *context);

/// How a verdict stands to the expected one.
enum class Status { Pass, Known, Fixed, New, Skipped };

/// With `strict`, a gap in the specification is a failure too.
Status statusOf(Verdict verdict, std::optional<Verdict> recorded, bool strict);
llvm::StringRef statusName(Status status);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_EXPECTATION_H
