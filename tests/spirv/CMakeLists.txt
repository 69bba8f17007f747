lanefuzz_test(spirv
  SOURCES Bench.cpp Examples.cpp ExampleTest.cpp LaunchTest.cpp SubgroupTest.cpp
  DEPENDS spirv)
