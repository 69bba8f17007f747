// Repeats a launch on the GPUs of this machine.

#ifndef LANEFUZZ_TOOLS_RUN_ONDEVICES_H
#define LANEFUZZ_TOOLS_RUN_ONDEVICES_H

#include "tools/run/BufferFiles.h"
#include "tools/run/KernelFile.h"
#include "tools/run/Report.h"

namespace lanefuzz {

/// For a launch that the emulator has finished, with the buffers `emulated`.
/// Adds each device's outcome to the report.
///
/// A device that faults, hangs or misses an expectation fails the run. One that
/// only differs from the emulator does not, since a correct kernel's result may
/// depend on the order of its atomics.
void runOnDevices(const KernelFile &file, const TypedLaunch &typed,
                  llvm::ArrayRef<Argument> emulated,
                  const ExpectedBuffers &expected, const Options &options,
                  RunReport &report);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_RUN_ONDEVICES_H
