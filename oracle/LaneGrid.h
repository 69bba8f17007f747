// Prints values as a grid of lanes, in rows of 16.

#ifndef LANEFUZZ_ORACLE_LANEGRID_H
#define LANEFUZZ_ORACLE_LANEGRID_H

#include "oracle/Outcome.h"

namespace lanefuzz {

/// The first wave that has a wrong lane: expected above actual, and marks below
/// the wrong ones.
void printMismatch(llvm::raw_ostream &stream, const Mismatch &mismatch,
                   unsigned waveSize);

/// All threads of one output of the reference.
void printOutput(llvm::raw_ostream &stream, const Evaluation::Output &output);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLE_LANEGRID_H
