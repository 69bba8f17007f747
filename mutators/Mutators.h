// The mutators. Each makes one change that keeps a case valid and is likely to
// keep it defined, or returns false if it finds no place for it.

#ifndef LANEFUZZ_MUTATORS_MUTATORS_H
#define LANEFUZZ_MUTATORS_MUTATORS_H

#include "mutators/CaseEditor.h"

namespace lanefuzz {

bool changeImmediate(CaseEditor &bench);
bool changeOperand(CaseEditor &bench);
bool changeType(CaseEditor &bench);
bool changeOperation(CaseEditor &bench);
bool swapOperands(CaseEditor &bench);
bool makeUniform(CaseEditor &bench);
bool makeConstant(CaseEditor &bench);
bool wrapInBranch(CaseEditor &bench);
bool wrapInLoop(CaseEditor &bench);
bool sinkIntoRegion(CaseEditor &bench);
bool hoistOutOfRegion(CaseEditor &bench);
bool insertIdiom(CaseEditor &bench);
bool spliceDonor(CaseEditor &bench);
bool removeOperation(CaseEditor &bench);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATORS_H
