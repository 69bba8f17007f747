lanefuzz_test(device
  SOURCES BundleTest.cpp CudaHeaderTest.cpp DriverTest.cpp HipHeaderTest.cpp
  DEPENDS drivers llvm)
target_link_libraries(device_test PRIVATE SPIRV-Tools-static)

# The vendors' headers. A test skips without its header.
find_path(LANEFUZZ_CUDA_INCLUDE_DIR cuda.h
  PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES include)
find_path(LANEFUZZ_HIP_INCLUDE_DIR hip/hip_runtime_api.h
  PATHS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES include)
foreach(folder IN ITEMS ${LANEFUZZ_CUDA_INCLUDE_DIR} ${LANEFUZZ_HIP_INCLUDE_DIR})
  if(folder)
    target_include_directories(device_test SYSTEM PRIVATE ${folder})
  endif()
endforeach()
set_source_files_properties(HipHeaderTest.cpp PROPERTIES
  COMPILE_DEFINITIONS "__HIP_PLATFORM_AMD__;__HIP_DISABLE_CPP_FUNCTIONS__")

# Libraries with the names of the vendors' drivers, for the tests of the
# commands. They hold the emulators, which must therefore be fit for that.
function(lanefuzz_make_position_independent target)
  get_target_property(aliased ${target} ALIASED_TARGET)
  if(aliased)
    set_target_properties(${aliased} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    get_target_property(dependencies ${aliased} INTERFACE_LINK_LIBRARIES)
    foreach(dependency IN LISTS dependencies)
      if(TARGET ${dependency})
        lanefuzz_make_position_independent(${dependency})
      endif()
    endforeach()
  endif()
endfunction()
lanefuzz_library(stand_in SOURCES StandIn.cpp DEPENDS amdgpu ptx)
lanefuzz_make_position_independent(lanefuzz::stand_in)

function(lanefuzz_stand_in name source suffix)
  add_library(stand_in_${name} MODULE ${source})
  target_link_libraries(stand_in_${name} PRIVATE lanefuzz::stand_in)
  set_target_properties(stand_in_${name} PROPERTIES
    OUTPUT_NAME ${name}
    SUFFIX ${suffix}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/stand-ins)
endfunction()
lanefuzz_stand_in(cuda StandInCuda.cpp .so.1)
lanefuzz_stand_in(amdhip64 StandInHip.cpp .so)
