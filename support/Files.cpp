// Files, through LLVM's support library.

#include "support/Files.h"

#include "support/Error.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

Expected<std::string> readFileUpTo(const Twine &path, size_t maxBytes) {
  bool isStdin = path.str() == "-";
  Expected<sys::fs::file_t> file = isStdin
                                       ? sys::fs::getStdinHandle()
                                       : sys::fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  scope_exit closer([&] {
    if (!isStdin)
      std::ignore = sys::fs::closeFile(*file);
  });
  std::string text;
  std::array<char, 65536> buffer;
  for (size_t count = 1; count && text.size() <= maxBytes;
       text.append(buffer.data(), count))
    if (Error error = sys::fs::readNativeFile(*file, buffer).moveInto(count))
      return error;
  return text;
}

std::string hashFiles(const std::set<std::string> &paths) {
  // A library has several names.
  std::set<sys::fs::UniqueID> seen;
  std::set<std::string> hashes;
  for (const std::string &path : paths)
    if (sys::fs::UniqueID file;
        !sys::fs::getUniqueID(path, file) && seen.insert(file).second)
      if (auto buffer = MemoryBuffer::getFile(path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/false))
        hashes.insert(utohexstr(xxh3_64bits((*buffer)->getBuffer())));
  return utohexstr(xxh3_64bits(join(hashes, " ")), /*LowerCase=*/true);
}

Error createFolder(const Twine &path) {
  if (std::error_code code = sys::fs::create_directories(path))
    return createFileError(path, code);
  return Error::success();
}

/// The file gets its name once it is whole, so that not even a kill leaves half
/// of it. Some file systems, such as NFS, have no files without a name.
static std::error_code createWhole(const std::string &folder,
                                   const std::string &path,
                                   StringRef contents) {
  int file = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  bool nameless = file >= 0;
  if (!nameless)
    file = open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (file < 0)
    return errnoAsErrorCode();

  raw_fd_ostream stream(file, /*shouldClose=*/true, /*unbuffered=*/true);
  stream << contents;
  std::error_code code;
  if (nameless && !stream.has_error() &&
      linkat(AT_FDCWD, ("/proc/self/fd/" + std::to_string(file)).c_str(),
             AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) != 0)
    code = errnoAsErrorCode();
  stream.close();
  if (stream.has_error())
    code = stream.error();
  stream.clear_error();
  return code;
}

static Error writeInPlace(const std::string &path, StringRef contents) {
  std::error_code code;
  raw_fd_ostream stream(path, code);
  if (!code) {
    stream << contents;
    stream.flush();
    code = stream.error();
    stream.clear_error();
  }
  return code ? createFileError(path, code) : Error::success();
}

// LLVM's writeToOutput renames the file even if the disk was full.
Error writeFile(const std::string &path, StringRef contents) {
  // A rename would replace a device or a link, such as /dev/stdout.
  sys::fs::file_status status;
  if (path == "-" || (!sys::fs::status(path, status, /*follow=*/false) &&
                      !is_regular_file(status)))
    return writeInPlace(path, contents);

  std::string folder = sys::path::has_parent_path(path)
                           ? sys::path::parent_path(path).str()
                           : ".";
  // Always the same name, so that the next run removes what a kill has left.
  std::string staged =
      formatv("{0}/.{1}.new", folder, sys::path::filename(path));
  std::ignore = sys::fs::remove(staged);
  std::error_code code = createWhole(folder, staged, contents);
  if (!code)
    code = sys::fs::rename(staged, path);
  if (!code)
    return Error::success();
  std::ignore = sys::fs::remove(staged);
  return createFileError(path, code);
}

Error writeJson(const std::string &path, const json::Value &value) {
  return writeFile(path, formatv("{0:2}\n", value).str());
}

Expected<json::Value> readVersionedJson(const std::string &path,
                                        int64_t format) {
  Expected<std::string> text = readFileUpTo(path, /*maxBytes=*/256 << 20);
  if (!text)
    return createFileError(path, text.takeError());
  Expected<json::Value> value = json::parse(*text);
  if (!value)
    return createFileError(path, value.takeError());
  const json::Object *object = value->getAsObject();
  if (!object || object->getInteger("format") != format)
    return makeError("'{0}': not format {1}, the one that this lanefuzz reads",
                     path, format);
  return value;
}

Expected<FolderLock> FolderLock::acquire(StringRef folder) {
  std::string path = (folder + "/.lock").str();
  int descriptor = -1;
  if (std::error_code code = sys::fs::openFileForWrite(path, descriptor))
    return createFileError(path, code);
  FolderLock lock;
  lock.file =
      std::make_unique<raw_fd_ostream>(descriptor, /*shouldClose=*/true);
  if (sys::fs::tryLockFile(descriptor))
    return makeError("another lanefuzz is writing to '{0}'", folder);
  return lock;
}

} // namespace lanefuzz
