// Finds and loads seeds.

#include "guidance/SeedFiles.h"

#include "ir/Context.h"
#include "ir/Load.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz {

/// Returns why no target takes the case, if none does.
static std::optional<std::string> addSeed(SeedFiles &seeds,
                                          const LoadedCase &source,
                                          const PartialConfig &flags) {
  std::string reason;
  bool taken = false;
  for (const Target *target : flags.targetsOrAll()) {
    Case program = source.in(source.config.simplest(*target));
    if (Error error = program.checkSupported()) {
      reason = toString(std::move(error));
      continue;
    }
    seeds[target].push_back(program.print());
    taken = true;
  }
  return taken ? std::nullopt : std::optional(reason);
}

Expected<SeedFiles> loadSeeds(const Strings &files, const PartialConfig &flags,
                              function_ref<void(const Twine &)> warn) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  SeedFiles seeds;
  for (const std::string &file : files) {
    auto cases = loadFile(file, flags, *context);
    if (!cases)
      return cases.takeError();
    for (const LoadedCase &source : *cases)
      if (std::optional<std::string> reason = addSeed(seeds, source, flags))
        warn(formatv("{0}: @{1} is left out as unsupported: {2}", file,
                     source.name(), *reason));
  }
  if (seeds.empty())
    return makeError("there is no seed that these targets support");
  return seeds;
}

} // namespace lanefuzz
