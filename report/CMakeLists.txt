lanefuzz_library(report MLIR
  SOURCES Explanation.cpp InstructionFields.cpp HostProgram.cpp LaneTrace.cpp Listing.cpp
          LitTest.cpp Report.cpp ReproFiles.cpp ReproScript.cpp ShellCommands.cpp
          StepOutputs.cpp FaultLocation.cpp Text.cpp Assumptions.cpp KernelReport.cpp
          FullOutputTest.cpp Markdown.cpp MinimalIr.cpp
  DEPENDS triage)
set_source_files_properties(LitTest.cpp ReproScript.cpp PROPERTIES
  COMPILE_DEFINITIONS LANEFUZZ_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
