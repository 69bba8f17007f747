// The findings in an output folder, each in a folder of its own.

#ifndef LANEFUZZ_TRIAGE_FINDINGSTORE_H
#define LANEFUZZ_TRIAGE_FINDINGSTORE_H

#include "support/Files.h"
#include "triage/Finding.h"

namespace lanefuzz {

class KnownFindings;

class FindingStore {
public:
  /// Creates the folder if need be, locks it, and reads what it holds.
  static llvm::Expected<FindingStore> open(llvm::StringRef root);

  /// Counts a hit. The smaller case is kept. Returns whether it is new.
  llvm::Expected<bool> add(Finding finding);

  /// Brings the findings of earlier runs up to date. `known` may be null.
  llvm::Error markKnown(const KnownFindings *known);

  /// By signature, without their files.
  const std::map<std::string, Finding> &all() const { return findings; }

  /// Under `findings/`, or under `spec-gaps/` for those.
  std::string folderOf(const Finding &finding) const;

private:
  FindingStore(llvm::StringRef root, FolderLock lock)
      : root(root), lock(std::move(lock)) {}

  std::string root;
  FolderLock lock;
  std::map<std::string, Finding> findings;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_FINDINGSTORE_H
