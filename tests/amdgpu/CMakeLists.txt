find_package(ZLIB REQUIRED)

lanefuzz_test(amdgpu
  SOURCES Harness.cpp CaptureTest.cpp ExampleTest.cpp Families.cpp LaunchTest.cpp
    FloatFamilies.cpp FloatTest.cpp MatrixTest.cpp MemoryFamilies.cpp
    MnemonicsTest.cpp
  DEPENDS amdgpu)
target_link_libraries(amdgpu_test PRIVATE ZLIB::ZLIB)
target_compile_definitions(amdgpu_test PRIVATE
  LANEFUZZ_EXAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/examples")
