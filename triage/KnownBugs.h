// The bugs that `--known` names: files of a corpus, and earlier findings.

#ifndef LANEFUZZ_TRIAGE_KNOWNBUGS_H
#define LANEFUZZ_TRIAGE_KNOWNBUGS_H

#include "triage/Corpus.h"

namespace lanefuzz {

struct KnownCase {
  LoadedCase source;
  Expectation expectation;
};

struct KnownKernel {
  KernelCase program;
  Expectation expectation;
};

struct KnownBug {
  BugReference reference;
  /// If it has one of today's version, its failures keep it.
  std::optional<std::string> signature;
  /// Those that are expected to fail on the toolchain under test.
  std::vector<KnownCase> cases;
  std::vector<KnownKernel> kernels;
};

class KnownBugs {
public:
  /// Leaves out a bug that the toolchain's version should not have, so that it
  /// is new if it comes back. It compiles nothing.
  static llvm::Expected<KnownBugs> load(const Strings &paths,
                                        const Toolchain &toolchain);

  llvm::ArrayRef<KnownBug> all() const { return bugs; }

private:
  llvm::Error addFile(llvm::StringRef file, const Toolchain &toolchain);

  /// Declared first, since it must outlive the cases.
  std::shared_ptr<mlir::MLIRContext> context;
  std::vector<KnownBug> bugs;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KNOWNBUGS_H
