// The mutators. Each makes one change that keeps a case valid and is likely to
// keep it defined, or returns false if it finds no place for it.

#ifndef LANEFUZZ_MUTATORS_MUTATORS_H
#define LANEFUZZ_MUTATORS_MUTATORS_H

#include "mutators/Workbench.h"

namespace lanefuzz {

bool changeImmediate(Workbench &bench);
bool changeOperand(Workbench &bench);
bool changeType(Workbench &bench);
bool changeOperation(Workbench &bench);
bool swapOperands(Workbench &bench);
bool makeUniform(Workbench &bench);
bool makeConstant(Workbench &bench);
bool wrapInBranch(Workbench &bench);
bool wrapInLoop(Workbench &bench);
bool sinkIntoRegion(Workbench &bench);
bool hoistOutOfRegion(Workbench &bench);
bool insertIdiom(Workbench &bench);
bool spliceDonor(Workbench &bench);
bool removeOperation(Workbench &bench);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATORS_H
