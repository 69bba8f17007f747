// The mutators. Each makes one change that keeps a case valid and is likely to
// keep it defined, or returns false if it finds no place for it.

#ifndef LANEFUZZ_MUTATORS_MUTATORS_H
#define LANEFUZZ_MUTATORS_MUTATORS_H

#include "mutators/CaseEditor.h"

namespace lanefuzz {

bool changeImmediate(CaseEditor &editor);
bool changeOperand(CaseEditor &editor);
bool changeType(CaseEditor &editor);
bool changeOperation(CaseEditor &editor);
bool swapOperands(CaseEditor &editor);
bool makeUniform(CaseEditor &editor);
bool makeConstant(CaseEditor &editor);
bool wrapInBranch(CaseEditor &editor);
bool wrapInLoop(CaseEditor &editor);
bool sinkIntoRegion(CaseEditor &editor);
bool hoistOutOfRegion(CaseEditor &editor);
bool insertIdiom(CaseEditor &editor);
bool spliceDonor(CaseEditor &editor);
bool removeOperation(CaseEditor &editor);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATORS_H
