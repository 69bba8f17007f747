// Picks lanefuzz's flags out of libFuzzer's command line.

#include "tools/libfuzzer/Flags.h"

#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static Error addTargets(StringRef names, std::vector<const Target *> &targets) {
  for (StringRef name : split(names, ',')) {
    const Target *target = findTarget(name);
    if (!target)
      return makeError("unknown target '{0}'; the targets are {1}", name,
                       targetNames());
    if (!is_contained(targets, target))
      targets.push_back(target);
  }
  return Error::success();
}

Expected<FuzzerFlags> readFuzzerFlags(ArrayRef<char *> arguments) {
  FuzzerFlags flags;
  for (StringRef argument : arguments) {
    if (!argument.starts_with("--"))
      continue;
    auto [name, value] = argument.split('=');
    unsigned level = 0;
    if (name == "--target" && !value.empty()) {
      if (Error error = addTargets(value, flags.config.targets))
        return error;
    } else if (name == "--opt" && to_integer(value, level, 10) && level <= 3) {
      flags.config.opt = level;
    } else if (name == "--isel" && parseSelector(value)) {
      flags.config.selector = parseSelector(value);
    } else if (name == "--known" && !value.empty()) {
      flags.known.push_back(value.str());
    } else {
      return makeError("'{0}' is none of --target=T, --opt=0..3, "
                       "--isel=dag|global and --known=DIR; -help=1 lists the "
                       "flags of libFuzzer, which have one dash",
                       argument);
    }
  }
  return flags;
}

} // namespace lanefuzz
