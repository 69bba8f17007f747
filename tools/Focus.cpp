// Looks a name up in the table of operations, and then among the passes.

#include "tools/Focus.h"

#include "campaign/ChangedCode.h"
#include "ir/Context.h"
#include "ir/OpTable.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz {

/// The passes of a backend are those that run on a few of its programs.
static Expected<bool> hasPass(const std::string &name, Toolchain &toolchain,
                              const ProbedTargets &probed,
                              const Target &target) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  for (Selector selector : selectorsFor(probed.flags, target))
    for (uint64_t number : seq(4)) {
      PartialConfig flags = probed.flags;
      flags.selector = selector;
      auto names = optionalPassesOf(
          toolchain,
          generateCase(*context, flags, target, number, probed.supportedOps()));
      if (!names)
        return names.takeError();
      if (names->contains(name))
        return true;
    }
  return false;
}

Expected<Focus> findFocus(const std::string &name, Toolchain &toolchain,
                          ProbedTargets &probed) {
  Focus focus;
  for (const OpRow &row : opTable())
    if (row.opName == name || row.name() == name)
      focus.rows.push_back(&row);
  std::vector<const Target *> &targets = probed.flags.targets;
  if (!focus.rows.empty()) {
    erase_if(targets, [&](const Target *target) {
      const SupportedOps &supported =
          probed.probes
              .at({target, *selectorsFor(probed.flags, *target).begin()})
              .supported;
      return none_of(focus.rows, [&](const OpRow *row) {
        return row->runsOn(*target) && supported.has(*row);
      });
    });
    if (targets.empty())
      return makeError("--focus: none of these targets has {0}", name);
    return focus;
  }

  std::map<const Backend *, bool> runsIn;
  for (const Target *target : targets)
    if (auto [entry, isNew] = runsIn.try_emplace(&target->backend()); isNew)
      if (Error error =
              hasPass(name, toolchain, probed, *target).moveInto(entry->second))
        return error;
  erase_if(targets,
           [&](const Target *target) { return !runsIn[&target->backend()]; });
  if (targets.empty())
    return makeError(
        "--focus: '{0}' is no operation, and no pass that can be left out for "
        "these targets; `lanefuzz doctor --operations` lists the operations, "
        "and `llc -opt-bisect-limit=-1` the passes, from LLVM 22 on",
        name);
  focus.pass = name;
  return focus;
}

} // namespace lanefuzz
