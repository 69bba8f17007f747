// Runs `ptxas`.

#include "lowering/Ptxas.h"

#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

const std::optional<std::string> &findPtxas() {
  static const std::optional<std::string> path =
      expectedToOptional(errorOrToExpected(sys::findProgramByName("ptxas")));
  return path;
}

std::optional<std::string> ptxasComplaint(StringRef ptx, StringRef chip) {
  SmallString<128> input, log;
  if (!findPtxas() || sys::fs::createTemporaryFile("lanefuzz", "ptx", input) ||
      sys::fs::createTemporaryFile("lanefuzz", "log", log))
    return std::nullopt;
  FileRemover removeInput(input), removeLog(log);
  if (errorToBool(writeFile(std::string(input), ptx)))
    return std::nullopt;
  sys::ExecuteAndWait(
      *findPtxas(),
      {"ptxas", "-O0", "--gpu-name", chip, "-o", "/dev/null", input},
      std::nullopt, {StringRef(), log.str(), log.str()},
      /*SecondsToWait=*/60);

  auto written = MemoryBuffer::getFile(log);
  SmallVector<StringRef> groups;
  if (!written ||
      !Regex(", line [0-9]+; (error|fatal) *: (.*)", Regex::Newline)
           .match((*written)->getBuffer(), &groups) ||
      groups[2].starts_with("Unsupported ."))
    return std::nullopt;
  return groups[2].str();
}

} // namespace lanefuzz
