add_executable(lanefuzz-bench Faults.cpp Main.cpp InProcessCampaign.cpp FaultInjector.cpp)
target_link_libraries(lanefuzz-bench PUBLIC lanefuzz::campaign)
lanefuzz_use_mlir(lanefuzz-bench)
