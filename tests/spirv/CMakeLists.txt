lanefuzz_test(spirv
  SOURCES Harness.cpp Examples.cpp ExampleTest.cpp LaunchTest.cpp SubgroupTest.cpp
  DEPENDS spirv)
