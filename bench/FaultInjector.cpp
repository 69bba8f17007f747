// Compiles a batch to assembly once, and rewrites that for each fault.

#include "bench/FaultInjector.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz::bench {

/// Most lines are directives, comments, metadata or repeats, and `std::regex`
/// is slow.
static std::string distinctInstructions(const StringMap<Compilation> &modules) {
  DenseSet<StringRef> seen;
  std::string code;
  for (const auto &module : modules)
    for (StringRef line : split(module.second.output, '\n'))
      if (StringRef text = line.ltrim(); !text.starts_with(".") &&
                                         !text.starts_with(";") &&
                                         seen.insert(text).second)
        code.append(line).push_back('\n');
  return code;
}

FaultInjector::FaultInjector(const Target &target) {
  for (const Fault &fault : allFaults())
    if (fault.target == StringRef(target.name))
      undetected.push_back({&fault, std::regex(fault.pattern)});
}

Expected<Compilation> FaultInjector::compile(const CompileRequest &request) {
  auto [entry, isNew] = assemblies.try_emplace(request.input);
  Compilation &assembly = entry->second;
  if (isNew)
    if (Error error = linked
                          ->compile({request.input, request.pipeline,
                                     kinds::kernels, kinds::assembly})
                          .moveInto(assembly))
      return error;
  if (assembly.failure)
    return assembly;
  return linked->compile(
      {active ? std::regex_replace(assembly.output, active->pattern,
                                   active->fault->replacement)
              : assembly.output,
       request.pipeline, kinds::assembly});
}

std::vector<Outcome> FaultInjector::judge(ArrayRef<Case> programs,
                                          const PlantedFault *with) {
  active = with;
  return ExitOnError("lanefuzz-bench: error: ")(
      oracle.judge(programs, {.verify = false, .confirm = false}));
}

std::optional<Verdict> FaultInjector::tryFault(const PlantedFault &planted,
                                               ArrayRef<Case> programs,
                                               ArrayRef<Outcome> without) {
  if (!std::regex_search(code, planted.pattern))
    return std::nullopt;
  std::vector<Outcome> with = judge(programs, &planted);
  for (auto [program, before, after] : zip_equal(programs, without, with))
    if (before.verdict == Verdict::Agree && isFinding(after.verdict) &&
        isFinding(judge(program, &planted).front().verdict))
      return after.verdict;
  return std::nullopt;
}

std::vector<std::pair<const Fault *, Verdict>>
FaultInjector::tryFaults(ArrayRef<Case> programs) {
  assemblies.clear();
  std::vector<Outcome> without = judge(programs, nullptr);
  code = distinctInstructions(assemblies);

  std::vector<std::pair<const Fault *, Verdict>> detected;
  undetected.remove_if([&](const PlantedFault &planted) {
    std::optional<Verdict> verdict = tryFault(planted, programs, without);
    if (verdict)
      detected.emplace_back(planted.fault, *verdict);
    return verdict.has_value();
  });
  return detected;
}

} // namespace lanefuzz::bench
