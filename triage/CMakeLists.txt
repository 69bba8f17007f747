lanefuzz_library(triage MLIR
  SOURCES
    Blame.cpp CheckCases.cpp Cleanup.cpp Corpus.cpp Edits.cpp Expectation.cpp
    Finding.cpp FindingStore.cpp KnownBugs.cpp Recognizer.cpp Reducer.cpp Retype.cpp Signature.cpp Steering.cpp
    CaseTraits.cpp Triager.cpp Trigger.cpp Uniformity.cpp
    RepeatCounter.cpp KernelBlame.cpp KernelEdits.cpp KernelReducer.cpp KernelTriager.cpp
    KernelRecognizer.cpp KernelStatements.cpp GpuKernelEdits.cpp
  DEPENDS oracle)
