// Reads and writes the folders of findings.

#include "triage/FindingStore.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

static constexpr StringLiteral findingsFolder = "/findings";
static constexpr StringLiteral gapsFolder = "/spec-gaps";

std::string FindingStore::folderOf(const Finding &finding) const {
  return (root + (isFinding(finding.verdict) ? findingsFolder : gapsFolder) +
          "/" + finding.signature)
      .str();
}

Expected<FindingStore> FindingStore::open(StringRef root) {
  if (Error error = createFolder(root + findingsFolder))
    return error;
  Expected<FolderLock> lock = FolderLock::acquire(root);
  if (!lock)
    return lock.takeError();

  FindingStore store(root, std::move(*lock));
  for (StringRef kind : {findingsFolder, gapsFolder}) {
    std::error_code code;
    for (sys::fs::directory_iterator entry(root + kind, code), end;
         !code && entry != end; entry.increment(code)) {
      std::string path = entry->path() + "/finding.json";
      if (!sys::fs::exists(path))
        continue;
      Expected<Finding> finding = readJson<Finding>(path, findingFormat);
      if (!finding)
        return finding.takeError();
      finding->signature = sys::path::filename(entry->path());
      store.findings[finding->signature] = *finding;
    }
  }
  return store;
}

static Error writeTexts(const std::string &folder, const Finding &finding) {
  if (Error error = writeFile(folder + "/original.mlir", finding.originalText))
    return error;
  if (!finding.log.empty())
    if (Error error = writeFile(folder + "/compiler.log", finding.log))
      return error;
  return writeFile(folder + "/case.mlir", finding.caseText);
}

Expected<bool> FindingStore::add(Finding finding) {
  std::string folder = folderOf(finding);
  auto known = findings.find(finding.signature);
  bool isNew = known == findings.end();
  auto rank = [](const Finding &each) {
    return std::pair(!each.reduced, each.operations);
  };
  bool isBetter = isNew || rank(finding) < rank(known->second);
  if (!isNew) {
    Finding other = known->second;
    if (!isBetter)
      std::swap(finding, other);
    finding.hits += other.hits;
    finding.confirmedOn.merge(other.confirmedOn);
    for (const auto &[target, hits] : other.hitsByTarget)
      finding.hitsByTarget[target] += hits;
  }

  // A new folder is filled out of sight, and appears whole.
  bool staged = !sys::fs::exists(folder);
  std::string into = staged ? root + "/.incoming" : folder;
  if (staged) {
    std::ignore = sys::fs::remove_directories(into);
    if (Error error = createFolder(into))
      return error;
  }
  if (isBetter)
    if (Error error = writeTexts(into, finding))
      return error;
  if (Error error = writeJson(into + "/finding.json", toJSON(finding)))
    return error;
  if (staged) {
    if (Error error = createFolder(sys::path::parent_path(folder)))
      return error;
    if (std::error_code code = sys::fs::rename(into, folder))
      return createFileError(folder, code);
  }

  finding.caseText = finding.originalText = finding.log = "";
  findings[finding.signature] = finding;
  return isNew;
}

} // namespace lanefuzz
