lanefuzz_library(commands MLIR
  SOURCES Check.cpp Doctor.cpp Fuzz.cpp Inspect.cpp
  DEPENDS campaign)

add_executable(lanefuzz Main.cpp)
target_link_libraries(lanefuzz PRIVATE lanefuzz::commands CLI11::CLI11)
target_compile_definitions(lanefuzz PRIVATE LANEFUZZ_VERSION="${PROJECT_VERSION}")
# CLI11 needs these, whichever way LLVM was built.
set_source_files_properties(Main.cpp PROPERTIES COMPILE_OPTIONS "-fexceptions;-frtti")
