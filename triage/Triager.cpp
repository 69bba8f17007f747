// Takes the quick way first, and checks that it has led to the same bug.

#include "triage/Triager.h"

#include "ir/Context.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz {

/// How often a failure that does not always show is tried again.
static constexpr unsigned repeatsOfUnsteady = 4;

/// One in this many repeats of a known bug is reduced all the same. If it turns
/// out to be new, every later one is.
static constexpr unsigned repeatsPerAudit = 32;

/// A case this small that passes the experiment of a known bug is reduced no
/// further, since nobody will report it.
static constexpr unsigned operationsOfSmallCase = 8;

Triager::Triager(Oracle &oracle, Toolchain &toolchain, TriageOptions given)
    : oracle(oracle), toolchain(toolchain), options(std::move(given)) {
  if (options.known && !options.known->all().empty())
    recognizer.emplace(*options.known, oracle, toolchain, options.others);
  if (!toolchain.toolFolder())
    return;
  // Starting the tools costs more than compiling small cases.
  options.reduce.batchSize = 16;
  if (!options.baseline && toolchain.mlirMajorVersion() == LLVM_VERSION_MAJOR)
    linked.emplace(options);
}

Triager::OnLinked::OnLinked(const TriageOptions &options)
    : toolchain(createLinkedToolchain()), oracle(*toolchain),
      triager(std::make_unique<Triager>(
          oracle, *toolchain,
          TriageOptions{.reduce = {options.reduce.fixed},
                        .known = options.known,
                        .deadline = options.deadline})) {}

/// Whether the linked toolchain gives the very same wrong values or message.
Expected<bool> Triager::failsAlikeOnLinked(const Failure &failure) {
  const auto &[program, here] = failure;
  if (!linked || here.device || here.intermittent || here.isCompilerHang() ||
      program.config.pipeline.hasUserArguments())
    return false;
  Expected<std::vector<Outcome>> outcomes =
      linked->oracle.judge(program, quickOptionsFor(here.verdict));
  if (!outcomes)
    return outcomes.takeError();
  const Outcome &there = outcomes->front();
  return isSameFailure(here, there) && here.reason == there.reason &&
         hasSameWrongLanes(here, there);
}

Expected<bool> Triager::isKnownHere(const Finding &onLinked) {
  if (!onLinked.known || !onLinked.bug)
    return false;
  return recognizer->stillFails(onLinked.bug->name);
}

Expected<bool> Triager::isRegression(const Failure &failure) {
  Expected<std::vector<Outcome>> there =
      Oracle(*options.baseline).judge(failure.program);
  if (!there)
    return there.takeError();
  return !baselineFailsToo(failure.outcome, there->front());
}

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
  watched.onProgress = [&](const Failure &best, bool improved) {
    stopped = stopped || isOutOfTime() ||
              (options.reduce.onProgress &&
               !options.reduce.onProgress(best, improved));
    return !stopped;
  };
  if (stopsAtKnownBug)
    watched.isSmallEnough = [&](const Failure &best) -> Expected<bool> {
      if (best.program.countOperations() > operationsOfSmallCase)
        return false;
      Expected<Recognition> recognition =
          recognizer->recognizeByExperiment(best, /*onlyTrusted=*/false);
      if (!recognition)
        return recognition.takeError();
      return recognition->isKnown();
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
  if (options.baseline && *blame)
    if (Error error = keepBlameWithinPatch(**blame, reduced->program, toolchain,
                                           *options.baseline))
      return error;
  return Reduction{std::move(*reduced), std::move(*blame)};
}

/// A judge for which a failure counts only if `filter` accepts it.
static Judge
filtered(Judge judge,
         const std::function<Expected<bool>(const Failure &)> &filter) {
  if (!filter)
    return judge;
  return [=](ArrayRef<Case> programs) -> Expected<std::vector<Outcome>> {
    Expected<std::vector<Outcome>> outcomes = judge(programs);
    if (!outcomes)
      return outcomes;
    for (auto [program, outcome] : zip_equal(programs, *outcomes)) {
      if (outcome.verdict >= Verdict::Agree)
        continue;
      Expected<bool> same = filter({program.clone(), outcome});
      if (!same)
        return same.takeError();
      if (!*same)
        outcome = {Verdict::Unsupported, "another bug"};
    }
    return outcomes;
  };
}

Expected<std::optional<Triager::Reduction>>
Triager::reduceKeepingBlame(const Failure &failure, const Filter &filter) {
  // Devices are slow, and take part from the start only if the failure needs
  // one.
  Judge quick = judgeWith(quickOptionsFor(failure.outcome.verdict,
                                          failure.outcome.device.has_value()));
  // Quick steps can stray to code that a verifier would reject.
  auto reduceHeldTo = [&](const std::optional<Blame> &wanted) {
    auto attempt = [&](const Judge &steps) {
      Filter keepsBlame;
      if (wanted)
        keepsBlame = [&](const Failure &candidate) {
          return accountsFor(*wanted, candidate, steps, toolchain);
        };
      return reduceAndBlame(
          failure, filtered(filtered(steps, filter), keepsBlame), quick);
    };
    if (reducesOnLinked && !wanted && !filter)
      if (auto result = attempt([&](ArrayRef<Case> programs) {
            return linked->oracle.judge(
                programs, quickOptionsFor(failure.outcome.verdict));
          });
          !result || *result)
        return result;
    auto result = attempt(quick);
    return result && !*result ? attempt(judgeWith(JudgeOptions()))
                              : std::move(result);
  };
  auto result = reduceHeldTo(std::nullopt);
  // A crash names its pass. A verifier's message can come from several.
  if (!result || !*result || !(*result)->blame || options.baseline ||
      (failure.outcome.compileFailure &&
       failure.outcome.verdict != Verdict::InvalidOutput))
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

static void noteRecognition(Finding &finding, const Recognition &recognition) {
  finding.known = recognition.isKnown();
  finding.difference = recognition.difference;
  finding.bug.reset();
  if (recognition.bug)
    finding.bug = recognition.bug->reference;
}

static void renameForRecognition(Finding &finding, const Outcome &outcome,
                                 const Recognition &recognition) {
  noteRecognition(finding, recognition);
  if (const KnownBug *bug = recognition.bug)
    finding.signature =
        finding.known ? bug->signature.value_or(
                            signatureOfKnown(outcome, bug->reference.name))
                      : signatureUnlike(finding.signature, bug->reference.name);
}

/// Reduction can slip from a regression to a known bug beside it. So if the
/// baseline contradicts the original, it must contradict each step too.
Error Triager::recognize(const Failure &original, Reduction &reduction,
                         Recognition &recognition) {
  if (Error error = recognizer->recognize(reduction.failure, reduction.blame)
                        .moveInto(recognition))
    return error;
  if (!recognition.isKnown() || !recognition.baseline)
    return Error::success();
  std::string difference;
  if (Error error = recognizer->compareWithBaseline(recognition, original)
                        .moveInto(difference))
    return error;
  if (difference.empty())
    return Error::success();

  auto differs = [&](const Failure &candidate) -> Expected<bool> {
    Expected<std::string> how =
        recognizer->compareWithBaseline(recognition, candidate);
    if (!how)
      return how.takeError();
    return !how->empty();
  };
  std::optional<Reduction> again;
  if (Error error = reduceKeepingBlame(original, differs).moveInto(again))
    return error;
  reduction = again ? std::move(*again)
                    : Reduction{{original.program.clone(), original.outcome}};
  if (Error error = recognizer->recognize(reduction.failure, reduction.blame)
                        .moveInto(recognition))
    return error;
  if (recognition.isKnown() && recognition.baseline)
    recognition.difference = difference;
  return Error::success();
}

/// Only a compiler's message can be recognized without reduction.
Expected<Finding> Triager::describeUnreduced(const Failure &failure) {
  Finding finding = describeFailure(failure);
  if (!recognizer || options.baseline || !failure.outcome.compileFailure ||
      failure.outcome.intermittent)
    return finding;
  Expected<Recognition> recognition =
      recognizer->recognize(failure, std::nullopt);
  if (!recognition)
    return recognition.takeError();
  renameForRecognition(finding, failure.outcome, *recognition);
  return finding;
}

/// For a failure whose reduced case passed when it was tried again.
Expected<Finding> Triager::describeUnsteady(const Failure &failure) {
  Failure marked = {failure.program.clone(), failure.outcome};
  for (unsigned attempt = 0;
       attempt < repeatsOfUnsteady && !marked.outcome.intermittent; ++attempt) {
    Expected<std::vector<Outcome>> again = oracle.judge(failure.program);
    if (!again)
      return again.takeError();
    if (!isSameFailure(again->front(), failure.outcome))
      markIntermittent(marked.outcome, /*repeatsInBatch=*/false,
                       &failure.program, toolchain.wrap(&failure.program));
  }
  return describeFailure(marked);
}

/// For a failure whose reduction was stopped. A known bug may still show by its
/// experiment.
Expected<Finding> Triager::describeCutShort(const Failure &best,
                                            const Failure &original) {
  Finding finding = describeFailure(best);
  finding.files["original.mlir"] = original.program.print();
  if (!isOutOfTime())
    return finding;
  finding.evidence["out_of_time"] = true;
  if (!recognizer || options.baseline || best.outcome.device)
    return finding;
  Expected<Recognition> recognition =
      recognizer->recognizeByExperiment(best, /*onlyTrusted=*/false);
  if (!recognition)
    return recognition.takeError();
  renameForRecognition(finding, best.outcome, *recognition);
  return finding;
}

Error Triager::completeReport(Finding &finding, Reduction &reduction) {
  auto &[reduced, blame] = reduction;
  finding.exported = true;
  if (blame && !reduced.outcome.compileFailure) {
    // The pass must be at fault for the new case too.
    Judge judge = judgeWith({.useDevices = false});
    Filter keepsCause = [&](const Failure &candidate) -> Expected<bool> {
      Expected<bool> same = accountsFor(*blame, candidate, judge, toolchain);
      return same && *same && options.baseline ? isRegression(candidate)
                                               : std::move(same);
    };
    if (Error error =
            separateOperands(std::move(reduced), filtered(judge, keepsCause))
                .moveInto(reduced))
      return error;
    finding.files["case.mlir"] = reduced.program.print();
    finding.reason = reduced.outcome.reason;
  }
  if (blame) {
    if (Error error = confirmBlame(*blame, reduced,
                                   judgeWith({.useDevices = false}), toolchain))
      return error;
    finding.blameConfirmed = blame->confirmed;
  }
  if (Error error = compareToolchains(reduced, finding))
    return error;
  return options.addReport(finding, reduced, blame, toolchain, options.others);
}

Expected<std::optional<Finding>>
Triager::examineKnownRepeat(const Failure &failure) {
  if (!recognizer || audited || options.baseline ||
      failure.outcome.intermittent || failure.outcome.device ||
      failure.outcome.isCompilerHang())
    return std::nullopt;
  Expected<bool> isAlike = failsAlikeOnLinked(failure);
  if (!isAlike)
    return isAlike.takeError();
  if (*isAlike) {
    auto finding = linked->triager->examineKnownRepeat(failure);
    if (!finding || !*finding)
      return finding;
    Expected<bool> isKnown = isKnownHere(**finding);
    if (!isKnown)
      return isKnown.takeError();
    return *isKnown ? std::move(*finding) : std::nullopt;
  }
  Expected<Recognition> recognition =
      recognizer->recognizeByExperiment(failure, /*onlyTrusted=*/true);
  if (!recognition)
    return recognition.takeError();
  if (!recognition->isKnown())
    return std::nullopt;
  if (++repeats[recognition->bug] % repeatsPerAudit == 0) {
    audited = recognition->bug;
    return std::nullopt;
  }
  Finding finding = describeFailure(failure);
  renameForRecognition(finding, failure.outcome, *recognition);
  return finding;
}

Expected<std::optional<Finding>>
Triager::examineRepeat(const Failure &failure) {
  if (auto known = examineKnownRepeat(failure); !known || *known || audited)
    return known;
  Expected<std::optional<std::string>> signature = newBugs.findRepeated(
      failure, judgeWith(quickOptionsFor(failure.outcome.verdict)), toolchain);
  if (!signature)
    return signature.takeError();
  if (!*signature)
    return std::nullopt;
  Finding finding = describeFailure(failure);
  finding.signature = **signature;
  return finding;
}

/// Asking the baseline at each step would double the cost, so that is done only
/// if the reduction has slipped to a failure that the baseline has.
Expected<std::optional<Triager::Reduction>>
Triager::reduceForFinding(const Failure &failure) {
  SaveAndRestore early(stopsAtKnownBug, recognizer && !options.reportsKnown &&
                                            !options.baseline &&
                                            !reducesOnLinked);
  auto reduction = reduceKeepingBlame(failure);
  if (!reduction || !*reduction || !options.baseline)
    return reduction;
  Expected<bool> isNew = isRegression((*reduction)->failure);
  if (!isNew)
    return isNew.takeError();
  if (*isNew)
    return reduction;
  return reduceKeepingBlame(failure, [&](const Failure &candidate) {
    return isRegression(candidate);
  });
}

Expected<Finding> Triager::examine(const Failure &failure) {
  const KnownBug *guess = std::exchange(audited, nullptr);
  const Outcome &outcome = failure.outcome;
  if (!options.reduces || outcome.intermittent ||
      (outcome.isCompilerHang() && !options.reducesHangs))
    return describeUnreduced(failure);
  // A crash that has been reported as new needs no second reduction.
  if (outcome.verdict == Verdict::Crash && !options.reportsKnown &&
      smallest.contains(unreducedSignatureOf(failure)))
    return describeFailure(failure);

  if (isOutOfTime())
    return describeCutShort(failure, failure);

  if (Error error = failsAlikeOnLinked(failure).moveInto(reducesOnLinked))
    return error;
  if (reducesOnLinked && recognizer && !options.reportsKnown) {
    Expected<Finding> finding = linked->triager->examine(failure);
    Expected<bool> isKnown =
        finding ? isKnownHere(*finding) : finding.takeError();
    if (!isKnown)
      return isKnown.takeError();
    if (*isKnown)
      return finding;
  }
  std::optional<Reduction> reduction;
  if (Error error = reduceForFinding(failure).moveInto(reduction))
    return error;
  if (!reduction)
    return describeUnsteady(failure);
  Recognition recognition;
  if (recognizer && !stopped)
    if (Error error = recognize(failure, *reduction, recognition))
      return error;
  if (stopped)
    return describeCutShort(reduction->failure, failure);
  if (options.baseline && recognition.isKnown())
    recognition.difference = "the baseline does not fail on this case";

  if (recognition.isKnown())
    recognizer->trust(recognition.bug->reference.name);
  else if (guess)
    recognizer->distrust(guess->reference.name);

  Finding finding =
      describeReduced(reduction->failure, failure, reduction->blame);
  renameForRecognition(finding, reduction->failure.outcome, recognition);
  if (!finding.known && reduction->blame)
    newBugs.note(finding, reduction->failure.outcome, *reduction->blame);
  if ((finding.known && !options.reportsKnown) || !options.addReport)
    return finding;
  auto [best, isNew] =
      smallest.try_emplace(finding.signature, finding.operations);
  if (!isNew && best->second <= finding.operations)
    return finding;
  best->second = finding.operations;
  if (Error error = completeReport(finding, *reduction))
    return error;
  return finding;
}

Error Triager::recognizeSaved(Finding &finding, StringRef folder) {
  // A kernel's finding was recognized when it was made.
  if (finding.evidence.get("case_file"))
    return Error::success();
  noteRecognition(finding, {});
  if (!recognizer || finding.reproduces != Reproduces::Always)
    return Error::success();
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto cases = loadFile(folder, {}, *context);
  if (!cases)
    return cases.takeError();
  Failure failure = {cases->front().in(finding.config)};
  Expected<std::vector<Outcome>> now = oracle.judge(failure.program);
  if (!now)
    return now.takeError();
  failure.outcome = now->front();
  if (failure.outcome.verdict != finding.verdict ||
      (!finding.reduced && !failure.outcome.compileFailure))
    return Error::success();

  std::optional<Blame> blame;
  Judge judge = judgeWith(quickOptionsFor(finding.verdict));
  if (finding.reduced)
    if (Error error = findBlame(failure, judge, toolchain).moveInto(blame))
      return error;
  Expected<Recognition> recognition = recognizer->recognize(failure, blame);
  if (!recognition)
    return recognition.takeError();
  noteRecognition(finding, *recognition);
  return Error::success();
}

} // namespace lanefuzz
