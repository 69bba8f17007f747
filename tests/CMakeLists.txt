# Unit tests, in one folder for each library, and tests of the commands.

include(GoogleTest)

# lanefuzz_test(NAME SOURCES ... [DEPENDS ...] [MLIR]) defines the GoogleTest
# program NAME_test.
function(lanefuzz_test name)
  cmake_parse_arguments(ARG "MLIR" "" "SOURCES;DEPENDS" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  set_target_properties(${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  list(TRANSFORM ARG_DEPENDS PREPEND lanefuzz::)
  target_link_libraries(${name}_test PUBLIC ${ARG_DEPENDS} GTest::gmock_main)
  if(ARG_MLIR)
    lanefuzz_use_mlir(${name}_test)
  else()
    # Tests take longer to optimize than to run. Those with MLIR must keep the
    # level of the precompiled header.
    target_compile_options(${name}_test PRIVATE -O0)
  endif()
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT LANEFUZZ_SHARED=${LANEFUZZ_SHARED})
endfunction()

set(LANEFUZZ_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
  "Hardware captures and sample cases. Tests that read them skip without them.")

add_subdirectory(common)
add_subdirectory(amdgpu)
add_subdirectory(ptx)
add_subdirectory(spirv)
add_subdirectory(support)

file(GLOB core_tests CONFIGURE_DEPENDS
  campaign/*.cpp gen/*.cpp guidance/*.cpp ir/*.cpp libfuzzer/*.cpp
  lowering/*.cpp mutators/*.cpp oracle/*.cpp reference/*.cpp report/*.cpp
  triage/*.cpp)
lanefuzz_test(core MLIR DEPENDS edges testing SOURCES ${core_tests})

add_subdirectory(device)
if(LANEFUZZ_HAS_LIBFUZZER)
  add_subdirectory(readers)
endif()
add_subdirectory(commands)
