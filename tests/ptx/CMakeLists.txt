lanefuzz_test(ptx
  SOURCES
    Harness.cpp Examples.cpp ArithmeticExamples.cpp MatrixExamples.cpp
    MemoryExamples.cpp
    ExampleTest.cpp FloatTest.cpp LaunchTest.cpp ModuleTest.cpp WarpTest.cpp
    WorkgroupTest.cpp
  DEPENDS ptx)
