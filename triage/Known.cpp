// Reads known findings, and matches programs against them.

#include "triage/Known.h"

#include "ir/Context.h"
#include "triage/CheckResult.h"
#include "triage/Corpus.h"
#include "triage/Triager.h"

using namespace llvm;

namespace lanefuzz {

/// One in this many of the programs that match a trigger is run all the same.
static constexpr uint64_t matchesPerRun = 24;

/// A finding on this many targets of a backend is taken to be on all of them.
static constexpr long targetsForAll = 4;

void KnownFindings::add(const Expectation &expectation) {
  signatures.insert(expectation.signatures.begin(),
                    expectation.signatures.end());
  for (const Target &target : allTargets()) {
    auto isKin = [&](const std::string &name) {
      const Target *other = findTarget(name);
      return other && other->backend() == target.backend();
    };
    if (is_contained(expectation.seenOn, target.name) ||
        count_if(expectation.seenOn, isKin) >= targetsForAll)
      for (const Trigger &trigger : expectation.triggers)
        addTrigger(triggers[&target], trigger);
  }
}

bool KnownFindings::avoids(const Case &program) const {
  return program.config.seed % matchesPerRun != 0 && matches(program);
}

bool KnownFindings::matches(const Case &program) const {
  auto found = triggers.find(program.config.pipeline.target);
  if (found == triggers.end())
    return false;
  Trigger statements = statementsAbout(program);
  return any_of(found->second, [&](const Trigger &trigger) {
    return std::ranges::includes(statements, trigger);
  });
}

static bool isSigned(const Expectation &expectation) {
  return !expectation.signatures.empty() &&
         expectation.signedIn == signatureVersion;
}

/// Gives the expectation the signatures and triggers that the case has today.
static Error sign(const LoadedCase &source, Expectation &expectation,
                  Toolchain &toolchain) {
  expectation.signatures.clear();
  expectation.triggers.clear();
  Oracle oracle(toolchain);
  return checkAll(source, oracle, [&](const CheckResult &checked) -> Error {
    if (checked.outcome().verdict != expectation.recordedFor(toolchain))
      return Error::success();
    Expected<Finding> finding =
        Triager(oracle, toolchain).examine(checked.failure());
    if (!finding)
      return finding.takeError();
    expectation.signatures.push_back(finding->signature);
    append_range(expectation.triggers, finding->triggers);
    expectation.seenOn.emplace_back(checked.target->name);
    return Error::success();
  });
}

static Error addFile(StringRef file, KnownFindings &known, Toolchain &toolchain,
                     mlir::MLIRContext &context) {
  // This spares the parsing of most files.
  std::optional<Expectation> ofFinding;
  if (Error error = expectationOfFinding(file).moveInto(ofFinding))
    return error;
  if (ofFinding && isSigned(*ofFinding)) {
    known.add(*ofFinding);
    return Error::success();
  }

  Expected<CorpusFile> loaded = loadCorpusFile(file, context);
  if (!loaded)
    return loaded.takeError();
  for (auto [source, expectation] :
       zip_equal(loaded->cases, loaded->expectations)) {
    if (!expectation.failsOn(toolchain))
      continue;
    if (!isSigned(expectation))
      if (Error error = sign(source, expectation, toolchain))
        return error;
    known.add(expectation);
  }
  return Error::success();
}

Expected<KnownFindings> KnownFindings::load(const Strings &paths,
                                            Toolchain &toolchain) {
  KnownFindings known;
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  for (const std::string &path : paths) {
    Expected<Strings> files = listCorpus(path);
    if (!files)
      return files.takeError();
    for (const std::string &file : *files)
      if (Error error = addFile(file, known, toolchain, *context))
        return error;
  }
  return known;
}

} // namespace lanefuzz
