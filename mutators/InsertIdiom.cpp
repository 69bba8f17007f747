// Passes an operand through one of the generator's idioms.

#include "mutators/Mutators.h"

#include "gen/Generator.h"
#include "mutators/Graft.h"

using namespace mlir;

namespace lanefuzz {

bool insertIdiom(CaseEditor &bench) {
  Case idiom = generateIdiom(*bench.builder.getContext(), bench.random,
                             bench.program.config, bench.features.supported);
  Value result = idiom.function().front().getTerminator()->getOperand(0);
  return isa<OpResult>(result) && bench.isPlain(result.getType()) &&
         !errorToBool(idiom.checkSupported()) &&
         graft(bench, idiom, result, UINT_MAX);
}

} // namespace lanefuzz
