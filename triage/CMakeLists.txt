lanefuzz_library(triage MLIR
  SOURCES Cleanup.cpp Edits.cpp Finding.cpp FindingStore.cpp Reducer.cpp
          Signature.cpp
  DEPENDS oracle)
