lanefuzz_test(ptx
  SOURCES Harness.cpp Examples.cpp ExampleTest.cpp LaunchTest.cpp WarpTest.cpp
  DEPENDS ptx)
