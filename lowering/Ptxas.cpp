// Runs `ptxas`.

#include "lowering/Ptxas.h"

#include "lowering/Tool.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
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
  SmallString<128> input;
  if (!findPtxas() || sys::fs::createTemporaryFile("lanefuzz", "ptx", input))
    return std::nullopt;
  FileRemover removeInput(input);
  if (errorToBool(writeFile(std::string(input), ptx)))
    return std::nullopt;
  ToolRun run = runTool({*findPtxas(), "-O0", "--gpu-name", chip.str(), "-o",
                         "/dev/null", std::string(input)},
                        "", {.seconds = 60});

  // The name of the file is random, and some messages repeat it.
  std::string log = run.output + run.exitInfo.output;
  for (StringRef name : {input.str(), sys::path::filename(input)})
    log = join(split(log, name), "kernel.ptx");
  SmallVector<StringRef> groups;
  if (!Regex(", line [0-9]+; (error|fatal) *: (.*)", Regex::Newline)
           .match(log, &groups) ||
      groups[2].starts_with("Unsupported ."))
    return std::nullopt;
  return groups[2].str();
}

} // namespace lanefuzz
