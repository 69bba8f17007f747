// Wraps a few lines of SPIR-V assembly in a compute shader, and runs it.

#ifndef LANEFUZZ_TESTS_SPIRV_HARNESS_H
#define LANEFUZZ_TESTS_SPIRV_HARNESS_H

#include "launch/Launch.h"
#include "launch/Target.h"

#include "llvm/ADT/StringRef.h"

namespace lanefuzz::spvm {

using Values = std::vector<uint64_t>;

/// Statements end at a semicolon or a line's end. Those that belong among the
/// execution modes, annotations, declarations or functions are moved there.
///
/// The body leaves each invocation's result in %r, a scalar of 32 bits or a
/// Boolean. It has:
///   %bool, %u8, %u16, %u32, %u64, %f16, %f32, %f64, %v2, %v4   types
///   %vf2, %vf3, %vf4   vectors of %f32
///   %pair, %word, %cell   two %u32; pointers to a buffer's and a local %u32
///   %u32_7, %u8_0xff, %f32_1.5, %u32_-1   any constant, by its name
///   %true, %false, %sg   constants, the last of them the scope Subgroup
///   %t, %odd   the invocation's index, and whether it is odd
///   %data   binding 1: {u8 at 0, [2 x u32] at 8 with stride 8}, which holds
///           the 24 bytes 0x80, 0x81 and so on
///   %scalar   binding 2: {u32}, the scalar argument 0x1234abcd
std::string assemble(llvm::StringRef body, unsigned threads);

/// Assembles a whole module.
std::string assembleModule(const std::string &text);

/// Fits `assemble`. The results of invocations that return early are 0.
Launch launchOf(unsigned threads);

constexpr Target targetOf(unsigned subgroupSize) {
  return {"spirv", {"", spirvBackend}, subgroupSize};
}

LaunchResult runBody(llvm::StringRef body, const Launch &launch,
                     unsigned subgroupSize = 4);

/// One for each invocation.
Values resultsOf(const LaunchResult &result);

struct Example {
  std::string body;
  /// As many invocations run as there are results, in subgroups of four.
  Values results;
};

/// The expected results come from the descriptions in the specifications of
/// SPIR-V and GLSL.std.450, not from the interpreter's output or a driver.
const std::vector<Example> &allExamples();
/// A part of those.
std::vector<Example> shaderExamples();

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_TESTS_SPIRV_HARNESS_H
