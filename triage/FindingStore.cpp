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

Error FindingStore::update(function_ref<Error(Finding &, StringRef)> change) {
  for (Finding &finding : make_second_range(findings)) {
    json::Value before = toJSON(finding);
    if (Error error = change(finding, folderOf(finding)))
      return error;
    if (json::Value after = toJSON(finding); after != before)
      if (Error error = writeJson(folderOf(finding) + "/finding.json", after))
        return error;
  }
  return Error::success();
}

Error FindingStore::forgetHitsAfter(uint64_t batch) {
  return update([&](Finding &finding, StringRef) {
    if (finding.lastBatch <= batch)
      return Error::success();
    for (const auto &[target, hits] :
         std::exchange(finding.hitsOfLastBatch, {})) {
      finding.hits -= hits;
      finding.hitsByTarget[target] -= hits;
    }
    finding.lastBatch = 0;
    return Error::success();
  });
}

static Error writeFiles(const std::string &folder, const Finding &finding) {
  for (const auto &[name, contents] : finding.files) {
    std::string path = (folder + Twine('/') + name).str();
    if (Error error = writeFile(path, contents))
      return error;
    if (StringRef(contents).starts_with("#!"))
      if (std::error_code code = sys::fs::setPermissions(
              path, sys::fs::perms(sys::fs::all_all & ~sys::fs::getUmask())))
        return createFileError(path, code);
  }
  return Error::success();
}

/// Those of a case that has been replaced, such as its host program for
/// another backend. The user's own files stay.
static void removeStaleFiles(const std::string &folder, const Finding &before,
                             const Finding &now) {
  if (const json::Array *names = before.evidence.getArray("files"))
    for (const json::Value &value : *names)
      if (StringRef name =
              sys::path::filename(value.getAsString().value_or(""));
          !name.empty() && !now.files.contains(name.str()))
        std::ignore = sys::fs::remove(folder + "/" + name);
}

/// Adds to `kept` what `other` has counted.
static void mergeCounts(Finding &kept, Finding other) {
  for (const Trigger &trigger : other.triggers)
    addTrigger(kept.triggers, trigger);
  kept.hits += other.hits;
  kept.confirmedOn.merge(other.confirmedOn);
  for (const auto &[target, hits] : other.hitsByTarget)
    kept.hitsByTarget[target] += hits;
  if (other.lastBatch > kept.lastBatch)
    kept.hitsOfLastBatch.clear();
  if (other.lastBatch >= kept.lastBatch)
    for (const auto &[target, hits] : other.hitsOfLastBatch)
      kept.hitsOfLastBatch[target] += hits;
  kept.lastBatch = std::max(kept.lastBatch, other.lastBatch);
}

Expected<bool> FindingStore::add(Finding finding, uint64_t batch) {
  std::string folder = folderOf(finding);
  finding.evidence["files"] = json::Array(make_first_range(finding.files));
  finding.lastBatch = batch;
  if (batch)
    finding.hitsOfLastBatch = finding.hitsByTarget;
  auto saved = findings.find(finding.signature);
  bool isNew = saved == findings.end();
  // A case that is a known bug must never stand for one that is not.
  auto rank = [](const Finding &each) {
    return std::tuple(each.known, !each.reduced, !each.exported,
                      each.operations);
  };
  bool isBetter = isNew || rank(finding) < rank(saved->second);
  if (!isNew) {
    Finding other = saved->second;
    if (!isBetter)
      std::swap(finding, other);
    mergeCounts(finding, std::move(other));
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
    if (Error error = writeFiles(into, finding))
      return error;
  if (isBetter && !isNew)
    removeStaleFiles(into, saved->second, finding);
  if (Error error = writeJson(into + "/finding.json", toJSON(finding)))
    return error;
  if (staged) {
    if (Error error = createFolder(sys::path::parent_path(folder)))
      return error;
    if (std::error_code code = sys::fs::rename(into, folder))
      return createFileError(folder, code);
  }

  finding.files.clear();
  findings[finding.signature] = finding;
  return isNew;
}

} // namespace lanefuzz
