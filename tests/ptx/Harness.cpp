// The kernel around a test's PTX.

#include "tests/ptx/Harness.h"

#include "exec/ptx/Interpreter.h"

#include "llvm/ADT/STLExtras.h"

#include <gtest/gtest.h>

#include <cstring>

using namespace llvm;

namespace lanefuzz::ptx {

std::string moduleHeader(StringRef architecture) {
  return ".version 8.8\n.target " + architecture.str() + R"(
    .address_size 64
    .const .align 4 .u32 table[3] = {7, 8}; // The rest is zero.
    .global .align 32 .u32 wide[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    .shared .align 1024 .b8 tile[8192];
    .func (.param .b32 result) twice(.param .b32 value) {
      .reg .b32 x;
      ld.param.b32 x, [value]; add.s32 x, x, x; st.param.b32 [result], x;
      ret;
    }
  )";
}

static StringRef widenResult(StringRef body) {
  if (body.contains("%p0"))
    return "selp.b64 %d0, 1, 0, %p0;";
  if (body.contains("%h0"))
    return "cvt.u64.u16 %d0, %h0;";
  return body.contains("%r0") ? "cvt.u64.u32 %d0, %r0;" : "";
}

std::string kernelAround(StringRef body, StringRef name) {
  return (".visible .entry " + name + R"((
      .param .u64 .ptr .global .align 16 results, .param .u64 data,
      .param .align 4 .b8 scalar[4]) {
    .local .align 8 .b8 depot[16];
    .reg .pred %p<8>;
    .reg .b16 %h<8>;
    .reg .b32 %r<8>, %t;
    .reg .b64 %d<8>, %data, %out;
    mov.u32 %t, %tid.x;
    ld.param.b64 %data, [data];
    ld.param.b64 %out, [results];
    )" + body +
          "\n" + widenResult(body) + R"(
    mad.wide.u32 %out, %t, 8, %out;
    st.global.b64 [%out], %d0; /* The kernel ends without ret. */
  }
  )")
      .str();
}

Launch launchOf(unsigned threads) {
  Argument data{Argument::Kind::Buffer, {}};
  for (unsigned index = 0; index < 16; ++index)
    data.bytes.push_back(0x80 + index);
  return {
      .kernel = "k",
      .threads = threads,
      .arguments = {{Argument::Kind::Buffer, std::vector<uint8_t>(8 * threads)},
                    data,
                    {Argument::Kind::Scalar, {0xcd, 0xab, 0x34, 0x12}}},
      .instructionBudget = 1000,
      .checksRaces = true};
}

LaunchResult runBody(StringRef body, const Launch &launch,
                     StringRef definitions) {
  auto interpreter = createInterpreter(
      sm100, moduleHeader() + definitions.str() + kernelAround(body));
  if (interpreter)
    return (*interpreter)->run(launch);
  ADD_FAILURE() << toString(interpreter.takeError());
  return {.arguments = launch.arguments};
}

Values resultsOf(const LaunchResult &result) {
  EXPECT_EQ(result.status, LaunchResult::Status::Finished)
      << result.reason << ": " << result.detail;
  const std::vector<uint8_t> &bytes = result.arguments[0].bytes;
  Values values(bytes.size() / 8);
  std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

const Examples &allExamples() {
  static const Examples all = [] {
    Examples examples;
    for (auto family :
         {basicExamples, arithmeticExamples, memoryExamples, matrixExamples})
      append_range(examples, family());
    return examples;
  }();
  return all;
}

} // namespace lanefuzz::ptx
