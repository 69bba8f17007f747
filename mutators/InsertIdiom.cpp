// Passes an operand through one of the generator's idioms.

#include "mutators/Mutators.h"

#include "gen/Generator.h"
#include "mutators/CopySlice.h"

using namespace mlir;

namespace lanefuzz {

bool insertIdiom(CaseEditor &editor) {
  Case idiom = generateIdiom(*editor.builder.getContext(), editor.random,
                             editor.program.config, editor.swarm.supported);
  Value result = idiom.function().front().getTerminator()->getOperand(0);
  return isa<OpResult>(result) && editor.isConvertible(result.getType()) &&
         !errorToBool(idiom.checkSupported()) &&
         copySlice(editor, idiom, result, UINT_MAX);
}

} // namespace lanefuzz
