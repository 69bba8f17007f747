// Which NVIDIA chips run the PTX of which `.target`.

#ifndef LANEFUZZ_LAUNCH_COMPUTECAPABILITY_H
#define LANEFUZZ_LAUNCH_COMPUTECAPABILITY_H

#include <string_view>

namespace lanefuzz {

/// Both are names such as "sm_90" or "sm_100f", and any other name gives false.
/// Plain PTX runs on its own compute capability and on all later ones. With the
/// suffix `f` it runs only on those of the same major version, and with `a`
/// only on its own.
bool ptxRunsOn(std::string_view ptxTarget, std::string_view chip);

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_COMPUTECAPABILITY_H
