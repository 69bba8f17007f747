lanefuzz_library(edges SOURCES EdgeRelay.cpp DEPENDS llvm)

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LINK_OPTIONS -fsanitize=fuzzer)
check_cxx_source_compiles([[
  extern "C" int LLVMFuzzerTestOneInput(const void *, unsigned long) { return 0; }
  ]] LANEFUZZ_HAS_LIBFUZZER)
if(NOT LANEFUZZ_HAS_LIBFUZZER)
  message(STATUS "Without Clang's libFuzzer, lanefuzz-libfuzzer is not built")
  return()
endif()

# Only linked with libFuzzer: the edges of lanefuzz's own code are of no interest.
add_executable(lanefuzz-libfuzzer Flags.cpp Inputs.cpp Target.cpp)
target_link_libraries(lanefuzz-libfuzzer
  PUBLIC lanefuzz::edges lanefuzz::guidance lanefuzz::triage)
target_link_options(lanefuzz-libfuzzer PRIVATE -fsanitize=fuzzer)
lanefuzz_use_mlir(lanefuzz-libfuzzer)
