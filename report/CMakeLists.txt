lanefuzz_library(report MLIR
  SOURCES Explanation.cpp Fields.cpp HostProgram.cpp LaneTrace.cpp Listing.cpp
          LitTest.cpp Report.cpp ReproFiles.cpp Script.cpp ShellCommands.cpp
          StepOutputs.cpp Suspect.cpp Text.cpp
  DEPENDS triage)
set_source_files_properties(LitTest.cpp Script.cpp PROPERTIES
  COMPILE_DEFINITIONS LANEFUZZ_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
