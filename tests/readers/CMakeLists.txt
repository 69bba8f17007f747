# scripts/fuzz-readers builds these with the sanitizers. Here they have none,
# and get a short run from tests/commands/readers.test.

add_executable(readers_seeds Seeds.cpp)
target_link_libraries(readers_seeds PUBLIC lanefuzz::bundle)

add_executable(readers_fuzzer Fuzzer.cpp)
target_link_libraries(readers_fuzzer PUBLIC
  lanefuzz::amdgpu lanefuzz::ptx lanefuzz::spirv lanefuzz::drivers)
target_include_directories(readers_fuzzer SYSTEM PRIVATE
  ${LANEFUZZ_ZSTD_INCLUDE_DIR})
target_link_options(readers_fuzzer PRIVATE -fsanitize=fuzzer)
