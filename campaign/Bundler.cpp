// Feeds programs to the packer, and its modules to the archive.

#include "campaign/Bundler.h"

#include "ir/Context.h"
#include "oracle/SelfTest.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz {

static Error toError(const MaybeError &problem) {
  return problem ? createStringError(*problem) : Error::success();
}

Bundler::Bundler(const std::string &path, Toolchain &toolchain,
                 std::optional<unsigned> inputSets)
    : archive(path, bundleKind),
      packer(toolchain, inputSets, [this](const PackedModule &module) {
        archive.add(wire::encode(module));
      }) {}

Error Bundler::add(const Target &target, ArrayRef<Case> programs) {
  if (Error error = toError(archive.problem()))
    return error;
  if (!programs.empty() && withSelfTest.insert(&target).second) {
    PackedModule selfTest;
    if (Error error = toError(packSelfTest(
            target, programs.front().config.pipeline.llcArgs, selfTest)))
      return error;
    archive.add(wire::encode(selfTest));
  }
  // A driver that compiles a module takes or refuses it whole, and the runner
  // cannot split one. So only machine code shares modules.
  return packer.pack(
      programs, target.backend().emitsMachineCode ? programsPerPipeline : 1);
}

Error Bundler::addGenerated(const PartialConfig &flags, uint64_t programs,
                            const SupportedOpsSource &supportedOps) {
  // An MLIR context never frees its attributes.
  constexpr uint64_t programsPerContext = 16 * programsPerPipeline;
  std::vector<const Target *> targets = flags.targetsOrAll();
  for (auto [position, target] : enumerate(targets)) {
    uint64_t share = shareOfPrograms(programs, position, targets.size());
    for (uint64_t next = 0; next < share;) {
      std::unique_ptr<mlir::MLIRContext> context = createContext();
      std::vector<Case> cases;
      while (next < share && cases.size() < programsPerContext)
        cases.push_back(
            generateCase(*context, flags, *target, next++, supportedOps));
      if (Error error = add(*target, cases))
        return error;
    }
  }
  return Error::success();
}

Error Bundler::addCases(ArrayRef<LoadedCase> cases) {
  for (const Target &target : allTargets()) {
    std::vector<Case> programs;
    for (const LoadedCase &source : cases)
      if (is_contained(source.config.targetsOrAll(), &target))
        for (const Config &config : source.config.expand(target))
          programs.push_back(source.in(config));
    if (!programs.empty())
      if (Error error = add(target, programs))
        return error;
  }
  return Error::success();
}

Error Bundler::finish() {
  if (packer.packed == 0)
    return makeError("there is no program to put in the bundle");
  return toError(archive.finish());
}

} // namespace lanefuzz
