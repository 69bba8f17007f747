// Fits a seed to the targets of a campaign.

#include "guidance/SeedFiles.h"

using namespace llvm;

namespace lanefuzz {

Error addSeed(SeedFiles &seeds, const LoadedCase &source,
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
  return taken ? Error::success() : createStringError(reason);
}

} // namespace lanefuzz
