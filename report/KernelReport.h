// The files to report a kernel's finding with.

#ifndef LANEFUZZ_REPORT_KERNELREPORT_H
#define LANEFUZZ_REPORT_KERNELREPORT_H

#include "triage/KernelTriager.h"

namespace lanefuzz {

/// Adds `report.md`, a lit test, the assembly, and the IR around a wrong pass.
llvm::Error addKernelReport(Finding &finding, const KernelFailure &failure,
                            const KernelBlame &blame, Toolchain &toolchain,
                            llvm::ArrayRef<std::unique_ptr<Toolchain>> others);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_KERNELREPORT_H
