find_package(Threads REQUIRED)
lanefuzz_library(common
  SOURCES
    FeatureTracer.cpp HappensBefore.cpp LaunchState.cpp Memory.cpp Scheduler.cpp
    ShadowMemory.cpp SyncGraph.cpp Workgroup.cpp
  DEPENDS launch llvm)
target_link_libraries(lanefuzz_common PUBLIC Threads::Threads)
