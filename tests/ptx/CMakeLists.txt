lanefuzz_test(ptx
  SOURCES Bench.cpp Examples.cpp ExampleTest.cpp LaunchTest.cpp WarpTest.cpp
  DEPENDS ptx)
