// Reading and writing the files of an output folder. A file appears by rename,
// whole or not at all, and each error names its file.

#ifndef LANEFUZZ_SUPPORT_FILES_H
#define LANEFUZZ_SUPPORT_FILES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

#include <set>

namespace lanefuzz {

/// The path "-" is standard input. It stops reading just past `maxBytes`, so a
/// longer result means that the file is too long.
llvm::Expected<std::string> readFileUpTo(const llvm::Twine &path,
                                         size_t maxBytes);
/// A hash of the contents of the files that can be read.
std::string hashFiles(const std::set<std::string> &paths);

llvm::Error createFolder(const llvm::Twine &path);
llvm::Error writeFile(const std::string &path, llvm::StringRef contents);
llvm::Error writeJson(const std::string &path, const llvm::json::Value &value);

template <typename T>
llvm::json::Object toObject(const std::map<std::string, T> &map) {
  llvm::json::Object object;
  for (const auto &[key, value] : map)
    object[key] = value;
  return object;
}

/// Reads an object whose `format` must be the given one.
llvm::Expected<llvm::json::Value> readVersionedJson(const std::string &path,
                                                    int64_t format);

template <typename T>
llvm::Expected<T> readJson(const std::string &path, int64_t format) {
  llvm::Expected<llvm::json::Value> value = readVersionedJson(path, format);
  if (!value)
    return value.takeError();
  T result;
  llvm::json::Path::Root root;
  if (!fromJSON(*value, result, root))
    return llvm::createFileError(path, root.getError());
  return result;
}

/// Keeps other processes of lanefuzz out of a folder.
class FolderLock {
public:
  static llvm::Expected<FolderLock> acquire(llvm::StringRef folder);

private:
  std::unique_ptr<llvm::raw_fd_ostream> file;
};

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_FILES_H
