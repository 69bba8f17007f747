lanefuzz_library(launch SOURCES Backend.cpp ComputeCapability.cpp
  LaunchCheck.cpp Target.cpp)

# Statically if possible, so that lanefuzz-runner needs no library but libc.
find_library(LANEFUZZ_ZSTD NAMES libzstd.a zstd REQUIRED)
find_path(LANEFUZZ_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
lanefuzz_library(bundle SOURCES RecordFile.cpp Bundle.cpp DEPENDS launch)
target_include_directories(lanefuzz_bundle SYSTEM PRIVATE
  ${LANEFUZZ_ZSTD_INCLUDE_DIR})
target_link_libraries(lanefuzz_bundle PRIVATE ${LANEFUZZ_ZSTD})
