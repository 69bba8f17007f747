// What the execution modes of an entry point say.

#ifndef LANEFUZZ_EXEC_SPIRV_EXECUTIONMODES_H
#define LANEFUZZ_EXEC_SPIRV_EXECUTIONMODES_H

#include "exec/spirv/Module.h"
#include "exec/spirv/Real.h"
#include "launch/Launch.h"

namespace lanefuzz::spvm {

struct ExecutionModes {
  NumberFormat formatOf(unsigned bits) const {
    return bits < 16 ? NumberFormat{bits} : floats[bits / 32];
  }

  Dim3 threads = 0;
  /// For each axis of `threads` that is a specialization constant, its SpecId.
  std::map<unsigned, uint32_t> sizeConstants;
  std::array<NumberFormat, 3> floats = {{{16}, {32}, {64}}};
  /// Why the entry point cannot be run.
  std::string unknown;
};

ExecutionModes readExecutionModes(const Module &module,
                                  const EntryPoint &entry);

} // namespace lanefuzz::spvm

#endif // LANEFUZZ_EXEC_SPIRV_EXECUTIONMODES_H
