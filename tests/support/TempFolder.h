// A folder that is removed at the end of a test.

#ifndef LANEFUZZ_TESTS_SUPPORT_TEMPFOLDER_H
#define LANEFUZZ_TESTS_SUPPORT_TEMPFOLDER_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

namespace lanefuzz::test {

class TempFolder {
public:
  TempFolder() {
    llvm::cantFail(llvm::errorCodeToError(
        llvm::sys::fs::createUniqueDirectory("lanefuzz-test", name)));
  }
  ~TempFolder() { std::ignore = llvm::sys::fs::remove_directories(name); }
  TempFolder(const TempFolder &) = delete;
  TempFolder &operator=(const TempFolder &) = delete;

  std::string path() const { return std::string(name); }

private:
  llvm::SmallString<64> name;
};

} // namespace lanefuzz::test

#endif // LANEFUZZ_TESTS_SUPPORT_TEMPFOLDER_H
