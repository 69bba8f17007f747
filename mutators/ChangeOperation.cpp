// Replaces an operation by another that takes the same operands.

#include "mutators/Mutators.h"

#include "ir/OpTable.h"

using namespace mlir;

namespace lanefuzz {

/// The ways to name a source lane that any operand satisfies are alike.
static Precondition kindOf(const OperandRule &rule) {
  using enum Precondition;
  return llvm::is_contained({SourceXor, DistanceUp, DistanceDown},
                            rule.precondition)
             ? SourceLane
             : rule.precondition;
}

static bool canReplace(const OpRow &other, const OpRow &row) {
  return other.category == row.category && other.results == row.results &&
         other.allowsImmediates == row.allowsImmediates &&
         (!other.needsConvergence || row.needsConvergence) &&
         std::ranges::equal(other.operands, row.operands,
                            [](const OperandRule &a, const OperandRule &b) {
                              return a.slot == b.slot && kindOf(a) == kindOf(b);
                            });
}

bool changeOperation(CaseEditor &editor) {
  Operation *op = editor.chooseOperation(
      [&](Operation *op) { return editor.mayChange(op); });
  if (!op)
    return false;
  const OpRow &row = *editor.constraints.rowOf(op);
  bool converts = llvm::is_contained(row.results, Slot::U);
  Type t = row.typeOf(Slot::T, op), u = converts ? row.typeOf(Slot::U, op) : t;
  // The table's rules for conversions do not look at shapes or at `index`.
  if (converts && !(t.isSignlessInteger() && u.isSignlessInteger()))
    return false;

  SmallVector<const OpRow *> others;
  for (const OpRow &other : opTable())
    if (&other != &row && canReplace(other, row) && editor.swarm.has(other) &&
        other.hasTypes(editor.swarm.target, t, u))
      others.push_back(&other);
  if (others.empty())
    return false;
  const OpRow &other = *editor.random.pick(others);
  editor.rebuild(op, other,
                 editor.swarm.drawImmediates(editor.random, other,
                                             editor.swarm.usualImmediates));
  return true;
}

} // namespace lanefuzz
