// Expands configurations, and sums up their outcomes.

#include "triage/CheckCases.h"
#include "triage/KernelBlame.h"
#include "triage/Signature.h"

using namespace llvm;

namespace lanefuzz {

KernelFailure CheckResult::kernelFailure(size_t index) const {
  KernelFailure failure = {kernel->program, {outcomes[index], evidence[index]}};
  failure.program.how = kernel->pipelines[index];
  return failure;
}

std::string CheckResult::describe(size_t index) const {
  return kernel ? kernelFailure(index).program.describe()
                : configs[index].describe();
}

Strings CheckResult::ranOn() const {
  Strings names;
  for (const Outcome &each : outcomes)
    for (const std::string &name : each.ranOn)
      if (each.verdict == outcome().verdict && !is_contained(names, name))
        names.push_back(name);
  return names;
}

std::map<std::string, std::string> CheckResult::declinedBy() const {
  std::map<std::string, std::string> reasons = outcome().declinedBy;
  for (const std::string &name : ranOn())
    reasons.erase(name);
  return reasons;
}

Expected<std::vector<Failure>> distinctFailures(const CheckResult &checked,
                                                Verdict verdict, Oracle &oracle,
                                                Toolchain &toolchain) {
  Judge judge = [&](ArrayRef<Case> programs) {
    return oracle.judge(programs, quickOptionsFor(verdict));
  };
  std::vector<Failure> failures;
  std::set<std::string> blamed;
  // The other levels, and the other sizes, go through much the same passes.
  std::set<std::tuple<bool, Selector, Strings>> tried;
  for (auto [config, outcome] : zip_equal(checked.configs, checked.outcomes)) {
    const Pipeline &pipeline = config.pipeline;
    if (outcome.verdict != verdict ||
        (!outcome.compileFailure &&
         !tried.emplace(pipeline.opt == 0, pipeline.selector, pipeline.passes)
              .second))
      continue;
    Failure failure = {checked.source->in(config), outcome};
    std::optional<Blame> blame;
    if (!outcome.compileFailure && checked.configs.size() > 1)
      if (Error error = findBlame(failure, judge, toolchain).moveInto(blame))
        return error;
    if (blamed.insert(blame ? blame->name : unreducedSignatureOf(failure))
            .second)
      failures.push_back(std::move(failure));
  }
  return failures;
}

Error checkAll(ArrayRef<LoadedCase> cases, Oracle &oracle,
               function_ref<Error(const CheckResult &)> onChecked) {
  // Enough for the saved batch of a finding to be one module again.
  constexpr size_t leastFunctions = 16, leastPrograms = 64;
  while (!cases.empty()) {
    std::vector<CheckResult> all;
    std::vector<Case> programs;
    for (size_t taken = 0; !cases.empty() && (taken < leastFunctions ||
                                              programs.size() < leastPrograms);
         ++taken) {
      const LoadedCase &source = cases.consume_front();
      for (const Target *target : source.config.targetsOrAll()) {
        all.push_back({&source, target, source.config.expand(*target)});
        for (const Config &config : all.back().configs)
          programs.push_back(source.in(config));
      }
    }
    Expected<std::vector<Outcome>> outcomes = oracle.judge(programs);
    if (!outcomes)
      return outcomes.takeError();
    auto next = outcomes->begin();
    for (CheckResult &checked : all) {
      unsigned wave = checked.target->waveSize;
      for (Config &config : std::exchange(checked.configs, {})) {
        Outcome &outcome = *next++;
        // Many cases need whole waves, and nobody has asked for a partial one.
        if (outcome.verdict == Verdict::Undefined && config.threads % wave &&
            !checked.source->config.threads)
          continue;
        checked.configs.push_back(std::move(config));
        checked.outcomes.push_back(std::move(outcome));
      }
      if (Error error = onChecked(checked))
        return error;
    }
  }
  return Error::success();
}

Expected<CheckResult> checkKernel(const LoadedKernel &kernel,
                                  Toolchain &toolchain, bool eachPass) {
  KernelCase program = kernel.program;
  std::vector<KernelOutcome> outcomes(
      kernel.pipelines.size(), {{Verdict::Unsupported, kernel.unsupported}});
  if (kernel.unsupported.empty())
    if (Error error = KernelOracle(program, toolchain)
                          .judge(kernel.pipelines)
                          .moveInto(outcomes))
      return error;

  CheckResult checked = {.target = &program.target(), .kernel = &kernel};
  for (auto [pipeline, outcome] : zip_equal(kernel.pipelines, outcomes)) {
    program.how = pipeline;
    std::optional<WrongPass> wrong;
    if (eachPass && outcome.verdict == Verdict::Agree)
      if (Error error = findWrongPass(program, toolchain).moveInto(wrong))
        return error;
    if (wrong) {
      outcome = wrong->outcome;
      outcome.reason = formatv("the final code is correct, but after {0} {1}",
                               wrong->blame.name, outcome.reason);
    }
    checked.configs.push_back(program.config());
    checked.evidence.push_back(std::move(outcome.evidence));
    checked.outcomes.push_back(outcome);
  }
  return checked;
}

Error checkAll(const CaseFile &file, Oracle &oracle, Toolchain &toolchain,
               function_ref<Error(const CheckResult &)> onChecked,
               bool eachPass) {
  if (Error error = checkAll(file.functions, oracle, onChecked))
    return error;
  for (const LoadedKernel &kernel : file.kernels) {
    Expected<CheckResult> checked = checkKernel(kernel, toolchain, eachPass);
    if (Error error = checked ? onChecked(*checked) : checked.takeError())
      return error;
  }
  return Error::success();
}

std::vector<KernelFailure> distinctKernelFailures(const CheckResult &checked,
                                                  Verdict verdict) {
  std::vector<KernelFailure> failures;
  std::set<Selector> seen;
  for (auto [index, config, outcome] :
       enumerate(checked.configs, checked.outcomes))
    if (outcome.verdict == verdict &&
        seen.insert(config.pipeline.selector).second)
      failures.push_back(checked.kernelFailure(index));
  return failures;
}

} // namespace lanefuzz
