// Replaces an operand by another value.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool changeOperand(CaseEditor &bench) {
  OpOperand *use = bench.chooseOperand();
  if (!use)
    return false;
  Value old = use->get();
  use->set(bench.pool.takeVariable(old.getType(), bench.demandOn(*use)));
  return use->get() != old;
}

} // namespace lanefuzz
