// A corpus: a folder of cases that say what they expect. The folder of a
// finding counts as a case that expects its failure on every version.

#ifndef LANEFUZZ_TRIAGE_CORPUS_H
#define LANEFUZZ_TRIAGE_CORPUS_H

#include "lowering/CaseFile.h"
#include "triage/Expectation.h"
#include "triage/Finding.h"

namespace lanefuzz {

/// The files of the cases at a path, in order of name. A folder is searched at
/// any depth, less what is hidden. A file stands for itself.
llvm::Expected<Strings> listCorpus(llvm::StringRef path);

llvm::Expected<Strings> listCorpora(const Strings &paths);

/// The path of the case in a finding's folder.
std::string caseFileIn(llvm::StringRef folder);

/// Whether it ends as a file of MLIR, LLVM IR, HIP or CUDA does, in any letter
/// case.
bool isCaseFileName(llvm::StringRef path);

/// The file's name less its ending. A finding's case is named for its folder.
std::string nameOfCorpusFile(llvm::StringRef file);

struct CorpusFile {
  std::vector<LoadedCase> cases;
  /// One for each case.
  std::vector<Expectation> expectations;
  std::vector<LoadedKernel> kernels;
  std::vector<Expectation> kernelExpectations;
  /// If the file belongs to one.
  std::optional<Finding> finding;
};

/// Without a toolchain the kernels are left out. `flags` narrow what a kernel's
/// file leaves open.
llvm::Expected<CorpusFile> loadCorpusFile(llvm::StringRef file,
                                          mlir::MLIRContext &context,
                                          const Toolchain *toolchain = nullptr,
                                          const PartialConfig &flags = {});

/// The text of a file for a corpus.
std::string printWith(const Case &program, const Expectation &expectation);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_CORPUS_H
