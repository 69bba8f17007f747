target_sources(lanefuzz_triage PRIVATE
  Dossier.cpp Exhibit.cpp Explanation.cpp Fields.cpp HostProgram.cpp
  LaneTrace.cpp Listing.cpp LitTest.cpp Report.cpp Script.cpp Steps.cpp
  Suspect.cpp Text.cpp)
set_source_files_properties(LitTest.cpp Script.cpp
  TARGET_DIRECTORY lanefuzz_triage PROPERTIES
  COMPILE_DEFINITIONS LANEFUZZ_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
