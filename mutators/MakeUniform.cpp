// Replaces an operand by a value that the backend knows to be uniform.

#include "mutators/Mutators.h"

using namespace mlir;

namespace lanefuzz {

bool makeUniform(CaseEditor &bench) {
  OpOperand *use = bench.chooseOperand(
      [&](OpOperand &use) { return !bench.pool.factsOf(use.get()).uniform; });
  if (use)
    use->set(bench.pool.takeVariable(use->get().getType(), uniformValue));
  return use;
}

} // namespace lanefuzz
