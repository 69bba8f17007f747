// What --trace prints: each value in each lane, by the reference.

#ifndef LANEFUZZ_TOOLS_TRACE_H
#define LANEFUZZ_TOOLS_TRACE_H

#include "oracle/KernelOracle.h"
#include "tools/Commands.h"

namespace lanefuzz {

/// Null without --trace. With --json it is standard error.
llvm::raw_ostream *traceStream(const Options &options);

/// In a loop, a value is that of the last iteration.
void printTrace(llvm::raw_ostream &stream, const Case &program, unsigned set);
void printTrace(llvm::raw_ostream &stream, const KernelCase &program,
                KernelOracle &oracle, unsigned set);

/// The first set of inputs on which the kernel is defined, or else 0.
unsigned firstDefinedSet(const KernelCase &program, KernelOracle &oracle);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_TRACE_H
