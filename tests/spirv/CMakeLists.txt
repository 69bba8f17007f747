lanefuzz_test(spirv
  SOURCES
    Harness.cpp Examples.cpp ShaderExamples.cpp ExampleTest.cpp LaunchTest.cpp
    LavapipeTest.cpp SubgroupTest.cpp WorkgroupTest.cpp
  DEPENDS spirv drivers)
