// Runs a bundle on the devices of this machine.

#ifndef LANEFUZZ_EXEC_DEVICE_BUNDLERUN_H
#define LANEFUZZ_EXEC_DEVICE_BUNDLERUN_H

#include "exec/device/Runner.h"
#include "support/ExitStatus.h"

namespace lanefuzz::device {

/// Writes a results file, a report to standard output, and errors to standard
/// error.
ExitStatus runBundle(const std::string &bundlePath,
                     const std::string &resultsPath,
                     const RunnerOptions &options);

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_BUNDLERUN_H
