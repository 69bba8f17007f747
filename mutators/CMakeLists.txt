lanefuzz_library(mutators MLIR
  SOURCES
    MutationConstraints.cpp CopySlice.cpp MutationEngine.cpp CaseEditor.cpp
    ChangeImmediate.cpp ChangeOperand.cpp ChangeOperation.cpp ChangeType.cpp
    HoistOutOfRegion.cpp InsertIdiom.cpp MakeConstant.cpp MakeUniform.cpp
    RemoveOperation.cpp SinkIntoRegion.cpp SpliceDonor.cpp SwapOperands.cpp
    WrapInBranch.cpp WrapInLoop.cpp KernelMutator.cpp
  DEPENDS gen reference)
