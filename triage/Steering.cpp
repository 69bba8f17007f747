// Matches programs against triggers, and keeps count for each row.

#include "triage/Steering.h"

#include "ir/OpTable.h"
#include "triage/KernelStatements.h"

using namespace llvm;

namespace lanefuzz {

/// One in this many programs that match a trigger is kept in any case, since
/// another bug may need the same trigger.
static constexpr uint64_t matchesPerKept = 24;

/// A bug on this many targets of a backend, or on half of them, is taken to be
/// on all.
static constexpr long targetsForAll = 4;

Steering::Steering(const KnownBugs &known) {
  for (const KnownBug &bug : known.all()) {
    for (const KnownCase &each : bug.cases)
      add(each.expectation);
    for (const KnownKernel &each : bug.kernels)
      add(each.expectation);
  }
}

void Steering::add(const Expectation &expectation) {
  for (const Target &target : allTargets()) {
    long siblings = 0, hit = 0;
    for (const Target &other : allTargets())
      if (other.backend() == target.backend()) {
        ++siblings;
        hit += is_contained(expectation.seenOn, other.name);
      }
    if (is_contained(expectation.seenOn, target.name) || hit >= targetsForAll ||
        2 * hit >= siblings)
      for (const Trigger &trigger : expectation.triggers)
        addTrigger(triggers[&target], trigger);
  }
}

bool Steering::removes(const Case &program) {
  const Pipeline &pipeline = program.config.pipeline;
  auto found = triggers.find(pipeline.target);
  if (found == triggers.end())
    return false;
  std::set<const OpRow *> used = rowsUsedBy(program);
  auto countOf = [&](const OpRow *row) -> RowCount & {
    return rows[{pipeline.target, pipeline.selector, row}];
  };
  bool isAllowed = program.config.seed % matchesPerKept != 0;
  for (const OpRow *row : used) {
    RowCount &count = countOf(row);
    isAllowed &= 2 * (count.removed + 1) <= ++count.drawn;
  }
  if (!isAllowed)
    return false;

  Trigger statements = statementsAbout(program);
  if (none_of(found->second, [&](const Trigger &trigger) {
        return std::ranges::includes(statements, trigger);
      }))
    return false;
  ++removed.programs;
  for (const OpRow *row : used) {
    ++countOf(row).removed;
    ++removed.byRow[row->name()];
  }
  return true;
}

bool Steering::removes(const KernelCase &program) {
  auto found = triggers.find(&program.target());
  if (found == triggers.end() || program.seed % 4 == 0)
    return false;
  Trigger statements = statementsAbout(program);
  bool matches = any_of(found->second, [&](const Trigger &trigger) {
    return trigger.contains(llvmIrStatement) && allHold(trigger, statements);
  });
  removed.programs += matches;
  return matches;
}

} // namespace lanefuzz
