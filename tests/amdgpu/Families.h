// Worked examples for the families of rows that differ only in a predicate, a
// type or an address space.

#ifndef LANEFUZZ_TESTS_AMDGPU_FAMILIES_H
#define LANEFUZZ_TESTS_AMDGPU_FAMILIES_H

#include <string>
#include <vector>

namespace lanefuzz::gcn {

/// The inputs and outputs are written as in examples/README.md.
struct Example {
  std::string target, program, inputs, outputs;
};

using Examples = std::vector<Example>;

Examples comparisons();
Examples accesses();
Examples bufferAccesses();
Examples ldsAccessesAndAtomics();
Examples minimaAndMaxima();
Examples floatFunctions();
Examples smallFloatConversions();

} // namespace lanefuzz::gcn

#endif // LANEFUZZ_TESTS_AMDGPU_FAMILIES_H
