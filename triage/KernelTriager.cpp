// Names a finding of a kernel, and looks for evidence that it is known.

#include "triage/KernelTriager.h"

#include "ir/Context.h"
#include "ir/LlvmText.h"
#include "triage/SignatureParts.h"

#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Intrinsics.h"

using namespace llvm;

namespace lanefuzz {

/// The cross-lane and other target intrinsics that it calls, without their
/// backend and their types.
static Strings intrinsicsOf(const Module &module) {
  std::set<std::string> names;
  for (const Function &function : module)
    if (function.isTargetIntrinsic() && !function.arg_empty() &&
        function.getIntrinsicID())
      names.insert(Intrinsic::getBaseName(function.getIntrinsicID())
                       .split('.')
                       .second.split('.')
                       .second.str());
  return {names.begin(), names.end()};
}

std::string signatureOf(const KernelFailure &failure, const Blame &blame) {
  const auto &[program, outcome] = failure;
  if (outcome.compileFailure)
    return sign(outcome, {blame.name}, plainMessage(*outcome.compileFailure));
  LLVMContext context;
  std::unique_ptr<Module> module = parseOwnLlvm(program.llvmIr, context);
  Strings words = intrinsicsOf(*module);
  words.resize(std::min<size_t>(words.size(), 2));
  words.insert(words.begin(), blame.name);
  bool loops = false, branches = false;
  for (Function &function : *module) {
    if (function.size() < 2)
      continue;
    CycleInfo cycles;
    cycles.compute(function);
    branches = true;
    loops |= !cycles.toplevel_cycles().empty();
  }
  if (branches)
    words.push_back(loops ? "loop" : "branch");
  return sign(outcome, std::move(words),
              std::to_string(program.target().backend().number));
}

static Expected<bool> fails(const KernelCase &program, Verdict verdict,
                            Toolchain &toolchain) {
  Expected<KernelOutcome> outcome =
      KernelOracle(program, toolchain).judgeOne(program.how);
  if (!outcome)
    return outcome.takeError();
  return outcome->verdict == verdict;
}

/// Why a failure with the signature of a known case is not that bug. Empty if
/// it is.
static Expected<std::string>
differenceFrom(const KernelCase &known, const KernelFailure &failure,
               Toolchain &toolchain, const KernelTriageOptions &options) {
  Verdict verdict = failure.outcome.verdict;
  Expected<bool> stillFails = fails(known, verdict, toolchain);
  if (!stillFails)
    return stillFails.takeError();
  if (!*stillFails)
    return "the known bug's saved case passes on this toolchain";

  std::unique_ptr<Toolchain> linked = createLinkedToolchain();
  SmallVector<Toolchain *> others(
      map_range(options.others, [](const auto &each) { return each.get(); }));
  if (toolchain.toolFolder())
    others.push_back(linked.get());
  for (Toolchain *other : others) {
    bool hasBug = false, failsToo = false;
    if (Error error = fails(known, verdict, *other).moveInto(hasBug))
      return error;
    if (!hasBug)
      continue;
    if (Error error =
            fails(failure.program, verdict, *other).moveInto(failsToo))
      return error;
    return failsToo ? ""
                    : "it does not fail on " + other->describe() +
                          ", which has the bug";
  }
  return "";
}

static Error recognize(Finding &finding, const KernelFailure &failure,
                       Toolchain &toolchain,
                       const KernelTriageOptions &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  Expected<Strings> files = listCorpora(options.known);
  if (!files)
    return files.takeError();
  for (const std::string &file : *files) {
    Expected<CorpusFile> loaded = loadCorpusFile(file, *context, &toolchain);
    if (!loaded)
      return loaded.takeError();
    for (auto [known, expectation] :
         zip_equal(loaded->kernels, loaded->kernelExpectations)) {
      if (!known.unsupported.empty() || !expectation.failsOn(toolchain) ||
          !is_contained(expectation.signatures, finding.signature))
        continue;
      if (Error error =
              differenceFrom(known.program, failure, toolchain, options)
                  .moveInto(finding.difference))
        return error;
      finding.bug = {nameOfCorpusFile(file), expectation.title,
                     expectation.link};
      finding.known = finding.difference.empty();
      if (finding.known)
        return Error::success();
    }
  }
  if (finding.bug)
    finding.signature = signatureUnlike(finding.signature, finding.bug->name);
  return Error::success();
}

static Finding describe(const KernelFailure &failure,
                        const KernelCase &original, const Blame &blame) {
  const auto &[program, outcome] = failure;
  Finding finding = {signatureOf(failure, blame),
                     outcome.verdict,
                     program.config(),
                     outcome.reason,
                     blame.name,
                     kindName(blame.kind).str()};
  LLVMContext context;
  finding.rows = intrinsicsOf(*parseOwnLlvm(program.llvmIr, context));
  finding.operations = countInstructions(program);
  append_range(finding.rules, outcome.rules);
  finding.ranOn = outcome.ranOn;
  finding.hitsByTarget[std::string(program.target().name)] = 1;
  finding.evidence["no_opt"] = !program.how.runsOpt;
  finding.evidence["case_file"] = ("case" + program.fileEnding()).str();
  finding.files[("case" + program.fileEnding()).str()] = program.print();
  finding.files[("original" + original.fileEnding()).str()] = original.print();
  if (outcome.compileFailure && !outcome.compileFailure->log.empty())
    finding.files["compiler.log"] = json::fixUTF8(outcome.compileFailure->log);
  return finding;
}

Expected<Finding> examineKernel(const KernelFailure &original,
                                Toolchain &toolchain,
                                const KernelTriageOptions &options) {
  KernelFailure failure = original;
  // Each attempt at a hang of the compiler costs the whole time limit.
  bool reduces = options.reduces && !failure.outcome.isCompilerHang(),
       finished = true;
  auto onProgress = [&](const KernelFailure &best, bool improved) {
    return finished = !options.onProgress || options.onProgress(best, improved);
  };
  if (reduces)
    if (Error error =
            reduceKernel(original, toolchain, onProgress).moveInto(failure))
      return error;
  Expected<KernelBlame> blame = findBlame(failure, toolchain);
  if (!blame)
    return blame.takeError();

  Finding finding = describe(failure, original.program, blame->blame);
  finding.reduced = reduces && finished && failure.program.mlir.empty();
  if (Error error = recognize(finding, failure, toolchain, options))
    return error;
  for (const std::unique_ptr<Toolchain> &other : options.others) {
    Expected<KernelOutcome> there =
        KernelOracle(failure.program, *other).judgeOne(failure.program.how);
    if (!there)
      return there.takeError();
    finding.toolchains[other->describe()] = verdictName(there->verdict);
  }
  if (options.addReport)
    if (Error error = options.addReport(finding, failure, *blame, toolchain,
                                        options.others))
      return error;
  return finding;
}

} // namespace lanefuzz
