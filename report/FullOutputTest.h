// A lit test that checks a function's whole output, in the form that LLVM's
// update_llc_test_checks.py and update_test_checks.py write.

#ifndef LANEFUZZ_REPORT_FULLOUTPUTTEST_H
#define LANEFUZZ_REPORT_FULLOUTPUTTEST_H

#include "report/MinimalIr.h"

namespace lanefuzz {

/// The command that runs the blamed tool on the IR, as a filter.
std::string commandOf(const MinimalIr &ir, Toolchain &toolchain);

/// The checks are the output of a compiler on which the case agrees: one of
/// `others`, the linked one, or else `toolchain` without the blamed pass.
/// FileCheck has rejected the faulty output with them. An error says why there
/// is no test.
llvm::Expected<std::string>
writeFullOutputTest(const MinimalIr &ir, const Blame &blame,
                    llvm::StringRef summary, Toolchain &toolchain,
                    llvm::ArrayRef<std::unique_ptr<Toolchain>> others);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_FULLOUTPUTTEST_H
