// The rule of the PTX ISA for the directive `.target`.

#include "launch/ComputeCapability.h"

#include <charconv>
#include <optional>

namespace lanefuzz {
namespace {

struct Architecture {
  /// 86 for compute capability 8.6.
  unsigned number;
  std::string_view suffix;
};

} // namespace

static std::optional<Architecture> parseArchitecture(std::string_view name) {
  if (!name.starts_with("sm_"))
    return std::nullopt;
  unsigned number = 0;
  const char *end = name.data() + name.size();
  auto [rest, error] = std::from_chars(name.data() + 3, end, number);
  if (error != std::errc())
    return std::nullopt;
  // PTX 9.0 renamed sm_101, which is not of the family of sm_100.
  return Architecture{number == 101 ? 110 : number, {rest, end}};
}

bool ptxRunsOn(std::string_view ptxTarget, std::string_view chip) {
  std::optional<Architecture> code = parseArchitecture(ptxTarget);
  std::optional<Architecture> device = parseArchitecture(chip);
  if (!code || !device || device->number < code->number)
    return false;
  if (code->suffix == "a")
    return device->number == code->number;
  if (code->suffix == "f")
    return device->number / 10 == code->number / 10;
  return code->suffix.empty();
}

} // namespace lanefuzz
