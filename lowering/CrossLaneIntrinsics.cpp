// No tool of LLVM lists its intrinsics, so their names are read from the string
// table in its binaries.

#include "lowering/CrossLaneIntrinsics.h"

#include "ir/LlvmConventions.h"
#include "ir/OpTable.h"
#include "lowering/InstallPrefix.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

using Names = std::set<std::string>;

/// The table lists them in order, so a name that stands alone is something
/// else, such as the text of a message.
static void addNamesIn(StringRef binary, Names &names) {
  for (const LlvmConventions &conventions : allLlvmConventions()) {
    StringRef prefix = conventions.intrinsicPrefix;
    for (size_t at = binary.find(prefix); at != StringRef::npos;
         at = binary.find(prefix, at + 1)) {
      auto [name, rest] = binary.drop_front(at).split('\0');
      if (rest.starts_with("llvm.") && name < rest.split('\0').first)
        names.insert(name.str());
    }
  }
}

static Expected<Names> intrinsicsOf(const Toolchain &toolchain) {
  Names names;
  std::optional<std::string> folder = toolchain.toolFolder();
  if (!folder) {
    for (Intrinsic::ID id : seq<Intrinsic::ID>(1, Intrinsic::num_intrinsics))
      names.insert(Intrinsic::getBaseName(id).str());
    return names;
  }
  Expected<Prefix> prefix = Prefix::open(sys::path::parent_path(*folder), 30);
  if (!prefix)
    return prefix.takeError();
  for (const std::string &path : prefix->binaries()) {
    auto file = MemoryBuffer::getFile(path);
    // A prefix need not have every tool.
    if (file)
      addNamesIn((*file)->getBuffer(), names);
    else if (file.getError() != std::errc::no_such_file_or_directory)
      return createFileError(path, file.getError());
  }
  return names;
}

static bool isCrossLane(StringRef name, LLVMContext &context) {
  static const Regex byName("lane|dpp|shfl|shuffle|swizzle|permute|ballot|vote|"
                            "wave\\.|redux|match|elect|wqm|wwm|quad");
  // These are convergent for another reason: they multiply matrices,
  // synchronize, access memory, or belong to graphics or to llc itself.
  static const Regex otherFamily(
      "mma|mfma|mac\\.|matrix|bar[.r]|tcgen05|cluster|async|load|read\\.ptx|"
      "\\.ds\\.(read|gws|append|consume)|sched|iglp|fence|setmaxnreg|exit|"
      "image\\.|cvt\\.|nanosleep|pm\\.event|call\\.|"
      "endpgm|chain|init\\.|interp|pops|bvh|tensor|cooperative|prefetch|"
      "\\.(if|if\\.break|else|loop|end\\.cf|unreachable|s\\.sendmsg.*)$");
  if (otherFamily.match(name))
    return false;
  Intrinsic::ID id = Intrinsic::lookupIntrinsicID(name);
  if (id == Intrinsic::not_intrinsic || Intrinsic::getBaseName(id) != name)
    return byName.match(name);
  return Intrinsic::getFnAttributes(context, id)
      .hasAttribute(Attribute::Convergent);
}

static bool hasRow(StringRef name) {
  return any_of(opTable(), [&](const OpRow &row) {
    if (name.split('.').second == row.opName)
      return true;
    auto [start, end] = row.llvmName().split("{0}");
    return start.size() == row.llvmName().size()
               ? name == start
               : name.starts_with(start) && name.ends_with(end);
  });
}

Expected<Strings> crossLaneIntrinsicsWithoutRow(const Toolchain &toolchain) {
  Expected<Names> names = intrinsicsOf(toolchain);
  if (!names)
    return names.takeError();
  LLVMContext context;
  Strings missing;
  for (StringRef name : *names)
    if (any_of(allLlvmConventions(),
               [&](const LlvmConventions &each) {
                 return name.starts_with(each.intrinsicPrefix);
               }) &&
        isCrossLane(name, context) && !hasRow(name))
      missing.push_back(name.str());
  return missing;
}

} // namespace lanefuzz
