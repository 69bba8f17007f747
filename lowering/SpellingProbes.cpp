// Each probe runs one tool on a few lines, or on nothing.

#include "lowering/SpellingProbes.h"

#include "ir/TrunkSyntax.h"
#include "lowering/backends/Descriptor.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz {

MlirSpelling probeMlirSpelling(const Prefix &prefix) {
  auto accepts = [&](StringRef operation) {
    return prefix
        .run({"mlir-opt"}, formatv("func.func @probe(%x: i32, %p: i1) {{\n"
                                   "  %result = {0}\n  return\n}\n",
                                   operation)
                               .str())
        .succeeded();
  };
  MlirSpelling spelling = {accepts("gpu.ballot %p : i32")};
  for (const OpWithClauses &op : opsWithClauses())
    if (accepts(op.example))
      spelling.opsWithClauses.insert(op.name.str());
  return spelling;
}

/// Whether each tool that has a triple takes it, with the chip.
static bool takesMachine(const Prefix &prefix, const Recipe &recipe) {
  return all_of(std::array{"llc", "opt"}, [&](const char *tool) {
    ToolRun tried = prefix.run({tool, machineArguments(recipe)});
    // The tools only warn about a chip or an architecture that they lack.
    StringRef log = tried.exitInfo.output;
    // A crash is no lack, and the first compilation will report it.
    bool crashed = tried.exitInfo.signal && !log.contains("LLVM ERROR") &&
                   !log.contains("Assertion") && !log.contains("UNREACHABLE");
    return (tried.succeeded() || crashed) &&
           !log.contains("not a recognized processor") &&
           !log.contains("unrecognized architecture");
  });
}

Expected<TargetSpelling> probeTargetSpelling(const Prefix &prefix,
                                             const Target &target) {
  const BackendDescriptor &backend = descriptorOf(target);
  TargetSpelling spelling;
  auto recipe = [&] { return makeRecipe({&target}, "", spelling); };

  if (target.backend().usesLlvm &&
      none_of(backend.triples(target), [&](const std::string &triple) {
        spelling.triple = triple;
        return takesMachine(prefix, recipe());
      }))
    return makeError("'{0}' lacks the target {1}", prefix.pathOf("llc"),
                     target.name);

  if (!prefix.hasMlir()) {
    if (target.backend().usesLlvm)
      return spelling;
    return makeError("'{0}' has no mlir-opt, and so lacks the target {1}",
                     prefix.path, target.name);
  }
  // The last needs no trial, since there is nothing else to turn to.
  Strings candidates = backend.conversionOptions(target);
  for (const std::string &options : candidates) {
    spelling.conversionOptions = options;
    if (&options == &candidates.back() ||
        prefix.run({"mlir-opt", recipe().steps.front().arguments}).succeeded())
      break;
  }
  return spelling;
}

} // namespace lanefuzz
