// Wraps a few lines of PTX in a kernel, and runs it.

#ifndef LANEFUZZ_TESTS_PTX_HARNESS_H
#define LANEFUZZ_TESTS_PTX_HARNESS_H

#include "launch/Launch.h"
#include "launch/Target.h"

#include "llvm/ADT/StringRef.h"

namespace lanefuzz::ptx {

constexpr Target sm100{"sm_100", {"sm_100", nvptxBackend}, 32};

using Values = std::vector<uint64_t>;

/// A module in which the .const `table` holds the words 7, 8 and 0,
/// and the .global `wide` the words 1 to 8. It also has the .shared `tile` of
/// 8192 bytes, and the function `twice`, which doubles a word.
std::string moduleHeader(llvm::StringRef architecture = "sm_100a");

/// `body` has the registers %p0-7, %h0-7, %r0-7 and %d0-7, of 1, 16, 32 and 64
/// bits. The one with number 0 that it names is its result. %t holds the
/// thread's index, and %data the address of the 16 bytes 0x80, 0x81 and so on.
/// The parameter `scalar` is 0x1234abcd, and `depot` is 16 bytes of .local.
std::string kernelAround(llvm::StringRef body, llvm::StringRef name = "k");

/// Fits kernelAround. The results of threads that exit early are 0.
Launch launchOf(unsigned threads);

/// `definitions` come before the kernel.
LaunchResult runBody(llvm::StringRef body, const Launch &launch,
                     llvm::StringRef definitions = "");

/// One for each thread.
Values resultsOf(const LaunchResult &result);

struct Example {
  std::string body;
  /// As many threads run as there are results.
  Values results;
};

using Examples = std::vector<Example>;

// The expected results come from the PTX ISA's descriptions, not from the
// interpreter's output or from a GPU.
Examples basicExamples();
Examples arithmeticExamples();
Examples memoryExamples();
Examples matrixExamples();

const Examples &allExamples();

} // namespace lanefuzz::ptx

#endif // LANEFUZZ_TESTS_PTX_HARNESS_H
