add_executable(lanefuzz-bench Faults.cpp Main.cpp Rehearsal.cpp Saboteur.cpp)
target_link_libraries(lanefuzz-bench PUBLIC lanefuzz::campaign)
lanefuzz_use_mlir(lanefuzz-bench)
