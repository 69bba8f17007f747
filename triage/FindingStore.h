// The findings in an output folder, each in a folder of its own.

#ifndef LANEFUZZ_TRIAGE_FINDINGSTORE_H
#define LANEFUZZ_TRIAGE_FINDINGSTORE_H

#include "support/Files.h"
#include "triage/Finding.h"

namespace lanefuzz {

class FindingStore {
public:
  /// Creates the folder if need be, locks it, and reads what it holds.
  static llvm::Expected<FindingStore> open(llvm::StringRef root);

  /// Counts a hit. The smaller case is kept. Returns whether it is new. A
  /// campaign numbers its batches from 1, and gives the number.
  llvm::Expected<bool> add(Finding finding, uint64_t batch = 0);

  /// Takes back the hits of a batch that the campaign's summary never counted,
  /// and that will therefore run again.
  llvm::Error forgetHitsAfter(uint64_t batch);

  /// Lets `change` bring each finding up to date, given its folder.
  llvm::Error
  update(llvm::function_ref<llvm::Error(Finding &, llvm::StringRef)> change);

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
