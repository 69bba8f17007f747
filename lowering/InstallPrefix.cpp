// Looks at the programs of a prefix.

#include "lowering/InstallPrefix.h"

#include "lowering/ClangCommands.h"
#include "support/Error.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

Command Prefix::commandFor(Command stock) const {
  return clang ? asClangCommand(*clang, std::move(stock)) : stock;
}

std::string Prefix::pathOf(StringRef tool) const {
  return path + "/bin/" + commandFor({tool.str()}).program;
}

bool Prefix::has(StringRef tool) const {
  return sys::fs::can_execute(pathOf(tool));
}

ToolRun Prefix::run(Command stock, StringRef input) const {
  Strings words = {pathOf(stock.program)};
  append_range(words, commandFor(std::move(stock)).arguments);
  ToolRun first = runTool(words, input, {cpuLimit});
  // One kill from outside says nothing about the tool.
  if (first.exitInfo.wasKilled())
    return runTool(words, input, {cpuLimit});
  return first;
}

Error Prefix::readVersion(StringRef tool, std::string &version) {
  if (!has(tool))
    return makeError("the toolchain lacks {0}: there is no program '{1}'{2}",
                     tool, pathOf(tool),
                     tool.starts_with("mlir-") ? ""
                                               : ", and no clang beside it");
  ToolRun asked = runTool({pathOf(tool), "--version"}, "", {cpuLimit});
  if (!asked.succeeded())
    return makeError("'{0} --version' fails ({1}): {2}", pathOf(tool),
                     asked.exitInfo.describe(),
                     StringRef(asked.exitInfo.output).trim());
  SmallVector<StringRef> groups;
  if (Regex("version ([0-9][^ \n]*)").match(asked.output, &groups))
    version = groups[1];
  // A packager's clang can name a commit of the package's own repository.
  if (Regex(clang ? "llvm-project[^)]* ([0-9a-f]{12,40})[)\n]"
                  : "[ (]([0-9a-f]{12,40})[)\n]")
          .match(asked.output, &groups))
    revision = groups[1];
  return Error::success();
}

Expected<Prefix> Prefix::open(StringRef path, unsigned cpuLimit) {
  Prefix prefix;
  prefix.path = path;
  prefix.cpuLimit = cpuLimit;
  if (!prefix.has("opt") || !prefix.has("llc"))
    prefix.clang = findClang(prefix.path + "/bin");
  if (prefix.hasMlir())
    for (StringRef tool : {"mlir-opt", "mlir-translate"})
      if (Error error = prefix.readVersion(tool, prefix.mlirVersion))
        return error;
  for (StringRef tool : {"opt", "llc"})
    if (Error error = prefix.readVersion(tool, prefix.llvmVersion))
      return error;
  return prefix;
}

std::set<std::string> Prefix::binaries() const {
  std::set<std::string> files;
  for (StringRef tool : {"mlir-opt", "mlir-translate", "opt", "llc", "llvm-mc"})
    files.insert(pathOf(tool));
  std::error_code code;
  for (sys::fs::directory_iterator entry(path + "/lib", code), end;
       !code && entry != end; entry.increment(code))
    if (StringRef(entry->path()).contains(".so"))
      files.insert(entry->path());
  return files;
}

std::string Prefix::identity() const {
  std::string text = llvmVersion;
  for (const std::string &file : binaries())
    if (sys::fs::file_status status; !sys::fs::status(file, status))
      text +=
          formatv("\n{0} {1} {2} {3}", file, status.getUniqueID().getFile(),
                  status.getSize(),
                  status.getLastModificationTime().time_since_epoch().count());
  return text;
}

} // namespace lanefuzz
