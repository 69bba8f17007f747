// Translates the options of LLVM's tools to those of `clang -cc1` and `-cc1as`.
// The driver would add options of its own, and look for device libraries.

#include "lowering/ClangCommands.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

std::optional<std::string> findClang(StringRef folder) {
  if (sys::fs::can_execute(folder + "/clang"))
    return "clang";
  unsigned newest = 0;
  std::error_code code;
  for (sys::fs::directory_iterator entry(folder, code), end;
       !code && entry != end; entry.increment(code)) {
    StringRef name = sys::path::filename(entry->path());
    if (unsigned major = 0; name.consume_front("clang-") &&
                            !name.getAsInteger(10, major) &&
                            sys::fs::can_execute(entry->path()))
      newest = std::max(newest, major);
  }
  return newest ? std::optional("clang-" + utostr(newest)) : std::nullopt;
}

/// The options that make clang act as the tool.
static std::optional<Strings> modeFor(const Command &stock) {
  auto has = [&](StringRef option) {
    return is_contained(stock.arguments, option);
  };
  if (stock.program == "llvm-mc")
    return Strings{"-cc1as", "-filetype", "obj"};
  Strings mode = {"-cc1", "-x", "ir", "-Wno-override-module"};
  if (stock.program == "opt")
    // `opt` unrolls and vectorizes loops unasked.
    append_values(mode, has("-S") ? "-emit-llvm" : "-emit-llvm-bc",
                  "-funroll-loops", "-vectorize-loops");
  else if (stock.program == "llc")
    append_values(mode, has("-filetype=obj") ? "-emit-obj" : "-S",
                  "-disable-llvm-passes");
  else
    return std::nullopt;
  return mode;
}

Command asClangCommand(StringRef clang, Command stock) {
  std::optional<Strings> arguments = modeFor(stock);
  if (!arguments)
    return stock;
  for (StringRef argument : stock.arguments) {
    auto [name, value] = argument.split('=');
    if (name == "-mtriple" || name == "-triple")
      append_values(*arguments, "-triple", value.str());
    else if (name == "-mcpu")
      append_values(*arguments, "-target-cpu", value.str());
    else if (name == "-mattr" || name == "--mattr")
      for (StringRef feature : split(value, ','))
        append_values(*arguments, "-target-feature", feature.str());
    else if (is_contained({"-O0", "-O1", "-O2", "-O3"}, argument))
      arguments->push_back(argument.str());
    else if (argument != "-S" && argument != "-filetype=obj")
      append_values(*arguments, "-mllvm", argument.str());
  }
  return {clang.str(), std::move(*arguments)};
}

} // namespace lanefuzz
