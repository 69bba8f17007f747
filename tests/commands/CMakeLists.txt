# Each file here is a lit test of the commands, and one test of CTest's.

find_package(Python3 COMPONENTS Interpreter)
find_file(LANEFUZZ_LIT NAMES lit llvm-lit
  HINTS ${LLVM_TOOLS_BINARY_DIR}
  PATHS ENV PATH)
if(NOT LANEFUZZ_LIT OR NOT Python3_FOUND)
  message(WARNING "Without lit and Python, the commands are not tested")
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS *.mlir *.test)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME commands.${name}
    COMMAND Python3::Interpreter ${LANEFUZZ_LIT} --verbose ${file}
      --param bin=${PROJECT_BINARY_DIR}/bin
      --param llvm=${LLVM_TOOLS_BINARY_DIR}
      --param scratch=${CMAKE_CURRENT_BINARY_DIR}/${name}
      --param stand_ins=${PROJECT_BINARY_DIR}/tests/stand-ins
      --param shared=${LANEFUZZ_SHARED})
  set_tests_properties(commands.${name} PROPERTIES
    SKIP_REGULAR_EXPRESSION "UNSUPPORTED: lanefuzz")
endforeach()
