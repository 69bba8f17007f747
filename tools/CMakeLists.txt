lanefuzz_library(commands MLIR
  SOURCES
    Bundle.cpp Check.cpp Devices.cpp Doctor.cpp Fuzz.cpp GenAndLower.cpp JUnit.cpp
    Keep.cpp Reduce.cpp Replay.cpp StatusFile.cpp Sweep.cpp SummaryTables.cpp Toolchains.cpp
    BaselineCheck.cpp Focus.cpp ReviewSummary.cpp
    Eval.cpp UserTriage.cpp KernelSeeds.cpp Trace.cpp UserFile.cpp Verdicts.cpp
    ArgumentText.cpp LaunchFlags.cpp Npy.cpp
    run/Assembly.cpp run/BufferFiles.cpp run/Difference.cpp run/KernelFile.cpp
    run/OnDevices.cpp run/Progress.cpp run/Report.cpp run/Run.cpp
  DEPENDS campaign)

add_executable(lanefuzz Main.cpp)
target_link_libraries(lanefuzz PRIVATE lanefuzz::commands CLI11::CLI11)
target_compile_definitions(lanefuzz PRIVATE LANEFUZZ_VERSION="${PROJECT_VERSION}")
# CLI11 needs these, whichever way LLVM was built.
set_source_files_properties(Main.cpp PROPERTIES COMPILE_OPTIONS "-fexceptions;-frtti")

add_executable(lanefuzz-runner RunnerMain.cpp)
target_link_libraries(lanefuzz-runner PRIVATE lanefuzz::drivers CLI11::CLI11)
target_compile_definitions(lanefuzz-runner PRIVATE
  LANEFUZZ_VERSION="${PROJECT_VERSION}")
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" LANEFUZZ_STATIC_RUNTIME)
if(LANEFUZZ_STATIC_RUNTIME)
  target_link_options(lanefuzz-runner PRIVATE -static-libstdc++ -static-libgcc)
endif()
add_dependencies(lanefuzz lanefuzz-runner)

install(TARGETS lanefuzz lanefuzz-runner COMPONENT programs)
set_target_properties(lanefuzz PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
