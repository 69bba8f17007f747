// Runs lld on temporary files.

#include "lowering/Lld.h"

#include "support/Error.h"
#include "support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace lanefuzz {

static Expected<std::string> findLinker() {
  if (const char *chosen = std::getenv("LANEFUZZ_LLD")) {
    if (sys::fs::can_execute(chosen))
      return chosen;
    return makeError("LANEFUZZ_LLD names '{0}', which is not a program",
                     chosen);
  }
  // An older lld may not know the version of the code object.
  for (const ErrorOr<std::string> &path :
       {sys::findProgramByName("ld.lld", {LANEFUZZ_LLVM_TOOLS}),
        sys::findProgramByName("ld.lld-22"), sys::findProgramByName("ld.lld")})
    if (path)
      return *path;
  return makeError("HIP loads only linked code, and ld.lld is missing; install "
                   "lld-22, or set LANEFUZZ_LLD to the path of an ld.lld");
}

Expected<std::string> linkCodeObject(StringRef binary) {
  Expected<std::string> linker = findLinker();
  if (!linker)
    return linker.takeError();

  SmallString<64> folder;
  if (std::error_code code = sys::fs::createUniqueDirectory("lanefuzz", folder))
    return makeError("cannot create a temporary folder: {0}", code.message());
  scope_exit tidy([&] { std::ignore = sys::fs::remove_directories(folder); });
  std::string object = (folder + "/kernels.o").str();
  std::string linked = (folder + "/kernels.hsaco").str();
  std::string log = (folder + "/log").str();
  if (Error error = writeFile(object, binary))
    return error;

  int status = sys::ExecuteAndWait(
      *linker,
      {*linker, "-shared", "--no-undefined", "--threads=1", object, "-o",
       linked},
      std::nullopt, {StringRef(), StringRef(log), StringRef(log)});
  auto output = MemoryBuffer::getFile(status == 0 ? linked : log);
  StringRef contents = output ? (*output)->getBuffer() : "";
  if (status != 0 || !output)
    return makeError("{0} failed: {1}", *linker, contents.split('\n').first);
  return contents.str();
}

} // namespace lanefuzz
