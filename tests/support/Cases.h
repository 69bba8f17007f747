// Cases for tests, from text.

#ifndef LANEFUZZ_TESTS_SUPPORT_CASES_H
#define LANEFUZZ_TESTS_SUPPORT_CASES_H

#include "ir/Load.h"

namespace lanefuzz::test {

/// One context for a whole test program.
mlir::MLIRContext &context();

const Target &target(llvm::StringRef name);

/// The first function of `text`, in its simplest configuration.
Case parseCase(llvm::StringRef text, llvm::StringRef targetName = "gfx942",
               const PartialConfig &flags = {});

/// Runs MLIR's verifier, but for a case that is known to crash it.
bool isValid(const Case &program);

/// Ends the test program with the message of an error.
template <typename T>
T orDie(llvm::Expected<T> value) {
  return llvm::ExitOnError("unexpected error: ")(std::move(value));
}

/// The message of an error, or nothing.
template <typename T>
std::string errorOf(llvm::Expected<T> value) {
  return toString(value.takeError());
}

} // namespace lanefuzz::test

#endif // LANEFUZZ_TESTS_SUPPORT_CASES_H
