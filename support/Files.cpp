// Files, through LLVM's support library.

#include "support/Files.h"

#include "support/Error.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace lanefuzz {

Error createFolder(const Twine &path) {
  if (std::error_code code = sys::fs::create_directories(path))
    return createFileError(path, code);
  return Error::success();
}

Error writeFile(const std::string &path, StringRef contents) {
  return writeToOutput(path, [&](raw_ostream &stream) {
    stream << contents;
    return Error::success();
  });
}

Error writeJson(const std::string &path, const json::Value &value) {
  return writeFile(path, formatv("{0:2}\n", value).str());
}

Expected<json::Value> readVersionedJson(const std::string &path,
                                        int64_t format) {
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return createFileError(path, buffer.getError());
  Expected<json::Value> value = json::parse((*buffer)->getBuffer());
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
