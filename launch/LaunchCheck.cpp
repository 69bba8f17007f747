// Compares a launch's sizes and arguments with a kernel's signature.

#include "launch/LaunchCheck.h"

#include <bit>

namespace lanefuzz {

using std::to_string;

std::string formatSize(Dim3 size) {
  std::string text = to_string(size.x);
  if (size.y != 1 || size.z != 1)
    text += "," + to_string(size.y);
  return size.z != 1 ? text + "," + to_string(size.z) : text;
}

std::string formatIndex(Index3 index) {
  if (index[1] == 0 && index[2] == 0)
    return to_string(index[0]);
  return "(" + to_string(index[0]) + "," + to_string(index[1]) + "," +
         to_string(index[2]) + ")";
}

std::string formatLocation(const CodeLocation &location) {
  std::string text = "`" + location.instruction + "` at " + location.position;
  return location.source.empty() ? text : text + " (" + location.source + ")";
}

static MaybeError checkArgument(KernelSignature::Parameter parameter,
                                const Argument &argument) {
  using Kind = KernelSignature::Parameter::Kind;
  std::string scalar =
      parameter.size == 0 ? "a scalar"
      : parameter.size == 1
          ? "a scalar of 1 byte"
          : "a scalar of " + to_string(parameter.size) + " bytes";
  std::string wanted = parameter.kind == Kind::Pointer ? "a pointer"
                       : parameter.kind == Kind::Scalar
                           ? scalar
                           : "a pointer or " + scalar;
  std::string given;
  if (argument.kind != Argument::Kind::Scalar) {
    if (parameter.kind != Kind::Scalar)
      return std::nullopt;
    given =
        argument.kind == Argument::Kind::Null ? "a null pointer" : "a buffer";
  } else {
    // A vector of three elements is padded to four.
    size_t size = argument.bytes.size();
    bool fits = parameter.size == 0 ||
                (size <= parameter.size &&
                 std::bit_ceil(size) == std::bit_ceil(parameter.size));
    if (parameter.kind != Kind::Pointer && fits)
      return std::nullopt;
    given = "a scalar of " + to_string(size) + (size == 1 ? " byte" : " bytes");
  }
  return "is " + given + ", but the kernel takes " + wanted + " there";
}

/// Whether it has at least one place and at most `limit`.
static bool isWithin(Dim3 size, unsigned limit) {
  return uint64_t(size.x) * size.y <= limit && size.count() != 0 &&
         size.count() <= limit;
}

static MaybeError checkSizes(const KernelSignature &kernel,
                             const Launch &launch) {
  std::string given = ", not " + formatSize(launch.threads);
  if (kernel.requiredThreads && *kernel.requiredThreads != launch.threads)
    return "the kernel needs a workgroup size of " +
           formatSize(*kernel.requiredThreads) + given;
  unsigned limit = std::min(kernel.maxThreads, maxWorkgroupThreads);
  if (!isWithin(launch.threads, limit))
    return "the kernel allows a workgroup size of 1 to " + to_string(limit) +
           " threads" + given;
  if (!isWithin(launch.grid, maxWorkgroups))
    return "a grid has 1 to " + to_string(maxWorkgroups) + " workgroups, not " +
           formatSize(launch.grid);
  return std::nullopt;
}

MaybeError checkLaunch(const KernelSignature &kernel, const Launch &launch) {
  size_t wanted = kernel.parameters.size(), given = launch.arguments.size();
  if (wanted != given)
    return "argument " + to_string(std::min(wanted, given)) +
           (given < wanted ? " is missing" : " is one too many") +
           ": the kernel takes " + to_string(wanted) +
           (wanted == 1 ? " argument" : " arguments") + ", and got " +
           to_string(given);
  for (size_t index = 0; index < wanted; ++index)
    if (MaybeError error =
            checkArgument(kernel.parameters[index], launch.arguments[index]))
      return "argument " + to_string(index) + " " + *error;
  return checkSizes(kernel, launch);
}

} // namespace lanefuzz
