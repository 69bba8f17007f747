// Finds and loads seeds.

#include "guidance/Seeds.h"

#include "ir/Context.h"
#include "ir/Load.h"
#include "support/Error.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

static Expected<Strings> filesIn(const std::string &path) {
  if (!sys::fs::is_directory(path))
    return Strings{path};
  Strings files;
  std::error_code code;
  for (sys::fs::recursive_directory_iterator entry(path, code), end;
       !code && entry != end; entry.increment(code))
    if (entry->path().ends_with(".mlir"))
      files.push_back(entry->path());
  if (code)
    return createFileError(path, code);
  if (files.empty())
    return makeError("there is no .mlir file in '{0}'", path);
  sort(files);
  return files;
}

/// Returns why no target takes the case, if none does.
static std::optional<std::string>
addSeed(Seeds &seeds, const LoadedCase &source, const PartialConfig &flags) {
  std::string reason;
  bool taken = false;
  for (const Target *target : flags.targetsOrAll()) {
    Case program = source.in(source.config.plainest(*target));
    if (Error error = program.checkSupported()) {
      reason = toString(std::move(error));
      continue;
    }
    seeds[target].push_back(program.print());
    taken = true;
  }
  return taken ? std::nullopt : std::optional(reason);
}

Expected<Seeds> loadSeeds(const Strings &paths, const PartialConfig &flags,
                          function_ref<void(const Twine &)> warn) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  Seeds seeds;
  for (const std::string &path : paths) {
    Expected<Strings> files = filesIn(path);
    if (!files)
      return files.takeError();
    for (const std::string &file : *files) {
      auto cases = loadFile(file, flags, *context);
      if (!cases)
        return cases.takeError();
      for (const LoadedCase &source : *cases)
        if (std::optional<std::string> reason = addSeed(seeds, source, flags))
          warn(formatv("{0}: @{1} is left out as unsupported: {2}", file,
                       source.name(), *reason));
    }
  }
  if (seeds.empty() && !paths.empty())
    return makeError("none of the seeds is supported on these targets");
  return seeds;
}

} // namespace lanefuzz
