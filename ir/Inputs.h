// The inputs of a case: pinned in the file, or drawn from its seed.

#ifndef LANEFUZZ_IR_INPUTS_H
#define LANEFUZZ_IR_INPUTS_H

#include "ir/ArgsAndResults.h"
#include "ir/Case.h"
#include "support/Random.h"

namespace lanefuzz {

/// The values of each argument. A uniform one repeats for each thread.
using Inputs = std::vector<PortValues>;

/// How many sets of inputs each compilation runs on: one if every argument is
/// pinned.
unsigned countInputSets(const Case &program);

/// A saved case reproduces only while a seed gives the same inputs, so what
/// this returns is part of the case format.
Inputs makeInputs(const Case &program, unsigned set);

/// A value at which integer operations tend to go wrong.
uint64_t edgeValue(Random &random, unsigned bits);

/// Sets `lanefuzz.values` on an argument.
void pinInput(mlir::func::FuncOp function, unsigned position,
              const PortValues &values);

/// Checks the `lanefuzz.*` attributes of the arguments. Returns the number of
/// threads that the pinned ones are for, if any is pinned per thread.
llvm::Expected<std::optional<unsigned>>
checkInputAttributes(mlir::func::FuncOp function);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_INPUTS_H
