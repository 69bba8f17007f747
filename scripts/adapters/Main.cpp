// One program stands in for five tools of LLVM. Its file name says which.

#include "Library.h"
#include "Tool.h"

#include <cstdio>
#include <unistd.h>

using namespace lanefuzz::adapters;

namespace {

struct Adapter {
  std::string_view name;
  int (*run)(CommandLine &);
  std::vector<std::string_view> libraries;
  std::string_view options;
};

} // namespace

static const Adapter adapters[] = {
    {"mlir-opt",
     runMlirOpt,
     {"mlir"},
     "--pass-pipeline --split-input-file --allow-unregistered-dialect\n"
     "--no-implicit-module --verify-each --mlir-disable-threading\n"
     "--mlir-print-local-scope --mlir-print-op-generic --mlir-print-debuginfo\n"
     "--mlir-print-ir-before-all --mlir-print-ir-after-all"},
    {"mlir-translate",
     runMlirTranslate,
     {"mlir"},
     "--mlir-to-llvmir --serialize-spirv --no-implicit-module\n"
     "--allow-unregistered-dialect --mlir-disable-threading"},
    {"opt",
     runOpt,
     {"llvm"},
     "-mtriple -mcpu -mattr -O0 -O1 -O2 -O3 -passes -S -disable-output\n"
     "-verify-each -debug-pass-manager, and the options of LLVM's libraries"},
    {"llc",
     runLlc,
     {"amdgpu", "llvm"},
     "-mtriple -mcpu -mattr -O0 -O1 -O2 -O3 -filetype -asm-verbose\n"
     "-disable-verify, and the options of LLVM's libraries"},
    {"llvm-mc", runLlvmMc, {"amdgpu"}, "-triple -mcpu -mattr -filetype=obj"},
};

static int run(const Adapter &adapter, CommandLine &line) {
  if (line.takeFlag("version")) {
    for (std::string_view library : adapter.libraries)
      writeFile("-", readFile(libraryFile(library, "version")));
    return 0;
  }
  if (line.takeFlag("help") || line.takeFlag("h")) {
    writeFile("-", "USAGE: " + toolName() +
                       " [OPTIONS] [INPUT] [-o OUTPUT]\n\n" +
                       "This adapter of lanefuzz takes these options:\n" +
                       std::string(adapter.options) + "\n");
    return 0;
  }
  return adapter.run(line);
}

int main(int argc, char **argv) {
  CommandLine line({argv + 1, argv + argc});
  for (const Adapter &adapter : adapters)
    // The libraries' destructors would only cost time.
    if (adapter.name == toolName())
      _exit(run(adapter, line));
  fail("there is no adapter of this name");
}
