// Takes the quick way first, and checks that it has led to the same bug.

#include "triage/Triager.h"

#include "triage/Known.h"

using namespace llvm;

namespace lanefuzz {

Judge Triager::judgeWith(JudgeOptions judgeOptions) {
  return [this, judgeOptions](ArrayRef<Case> programs) {
    return oracle.judge(programs, judgeOptions);
  };
}

/// Nothing if the result does not fail alone as it did among other candidates.
Expected<std::optional<Triager::Reduction>>
Triager::reduceAndBlame(const Failure &failure, const Judge &steps,
                        const Judge &experiments) {
  ReduceOptions watched = options.reduce;
  if (watched.onProgress)
    watched.onProgress = [&](const Failure &best, bool improved) {
      stopped = stopped || !options.reduce.onProgress(best, improved);
      return !stopped;
    };
  Expected<Failure> reduced = reduce(failure, steps, watched);
  if (!reduced)
    return reduced.takeError();
  if (stopped)
    return Reduction{std::move(*reduced)};

  Expected<std::vector<Outcome>> alone = oracle.judge(reduced->program);
  if (!alone)
    return alone.takeError();
  if (!isSameFailure(alone->front(), failure.outcome))
    return std::nullopt;
  reduced->outcome = alone->front();
  auto blame = findBlame(*reduced, experiments, toolchain);
  if (!blame)
    return blame.takeError();
  return Reduction{std::move(*reduced), std::move(*blame)};
}

/// A judge for which a failure counts only if this part has a share in it.
static Judge insistOn(const Blame &wanted, const Judge &judge,
                      Toolchain &toolchain) {
  return [&](ArrayRef<Case> programs) -> Expected<std::vector<Outcome>> {
    Expected<std::vector<Outcome>> outcomes = judge(programs);
    if (!outcomes)
      return outcomes;
    for (auto [program, outcome] : zip_equal(programs, *outcomes)) {
      if (outcome.verdict >= Verdict::Agree)
        continue;
      Expected<bool> same =
          accountsFor(wanted, {program.clone(), outcome}, judge, toolchain);
      if (!same)
        return same.takeError();
      if (!*same)
        outcome = {Verdict::Unsupported, "another bug"};
    }
    return outcomes;
  };
}

Expected<std::optional<Triager::Reduction>>
Triager::reduceFaithfully(const Failure &failure) {
  // Devices are slow, and take part from the start only if the failure needs
  // one.
  Judge quick = judgeWith({failure.outcome.verdict == Verdict::InvalidOutput,
                           false, failure.outcome.device.has_value()});
  // Quick steps can stray to code that a verifier would reject.
  auto reduceHeldTo = [&](const std::optional<Blame> &wanted) {
    auto attempt = [&](const Judge &steps) {
      return reduceAndBlame(
          failure, wanted ? insistOn(*wanted, steps, toolchain) : steps, quick);
    };
    auto result = attempt(quick);
    return result && !*result ? attempt(judgeWith(JudgeOptions()))
                              : std::move(result);
  };
  auto result = reduceHeldTo(std::nullopt);
  // The message of a compiler shows by itself that the bug is the same.
  if (!result || !*result || !(*result)->blame ||
      failure.outcome.compileFailure)
    return result;

  Expected<bool> same =
      accountsFor(*(*result)->blame, failure, quick, toolchain);
  if (!same)
    return same.takeError();
  if (*same)
    return result;
  auto wanted = findBlame(failure, quick, toolchain);
  if (!wanted)
    return wanted.takeError();
  if ((*wanted)->name == (*result)->blame->name)
    return result;
  return reduceHeldTo(*wanted);
}

Error Triager::compareToolchains(const Failure &failure, Finding &finding) {
  for (const std::unique_ptr<Toolchain> &other : options.others) {
    Expected<std::vector<Outcome>> there =
        Oracle(*other).judge(failure.program);
    if (!there)
      return there.takeError();
    finding.toolchains[other->describe()] = verdictName(there->front().verdict);
  }
  if (!options.others.empty())
    finding.toolchains[toolchain.describe()] = verdictName(finding.verdict);
  return Error::success();
}

bool Triager::isKnown(const Finding &finding) const {
  return options.known && options.known->contains(finding.signature);
}

Finding Triager::describe(const Failure &failure) const {
  Finding finding = describeFailure(failure);
  finding.known = isKnown(finding);
  return finding;
}

Expected<Finding> Triager::examine(const Failure &failure) {
  Finding finding = describe(failure);
  bool hangs = failure.outcome.verdict == Verdict::Hang;
  if (!options.reduces || (failure.outcome.compileFailure &&
                           (finding.known || (hangs && !options.reducesHangs) ||
                            smallest.contains(finding.signature))))
    return finding;

  Expected<std::optional<Reduction>> result = reduceFaithfully(failure);
  if (!result)
    return result.takeError();
  if (!*result)
    return finding;
  const auto &[reduced, blame] = **result;
  if (stopped) {
    std::string original = finding.caseText();
    finding = describeFailure(reduced);
    finding.files["original.mlir"] = original;
    return finding;
  }

  finding = describeReduced(reduced, failure, blame);
  finding.known = isKnown(finding);
  auto [best, isNew] =
      smallest.try_emplace(finding.signature, finding.operations);
  if (finding.known || !options.addReport ||
      (!isNew && best->second <= finding.operations))
    return finding;
  best->second = finding.operations;
  finding.exported = true;
  if (Error error = compareToolchains(reduced, finding))
    return error;
  if (Error error = options.addReport(finding, reduced, blame, toolchain))
    return error;
  return finding;
}

} // namespace lanefuzz
