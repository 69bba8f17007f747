// How the ports of a case lie in the arguments of its kernel. The kernel has
// one argument for each port: a scalar for a uniform one, and for the others a
// buffer with an entry for each thread.

#ifndef LANEFUZZ_LOWERING_PORTLAYOUT_H
#define LANEFUZZ_LOWERING_PORTLAYOUT_H

#include "ir/Inputs.h"
#include "launch/Launch.h"

namespace lanefuzz {

/// The width in memory of an element of `bits` bits.
unsigned storedBits(unsigned bits);

/// The buffers of the results start as garbage, so that a missing store shows.
std::vector<Argument> packArguments(const Case &program, const Inputs &inputs,
                                    uint64_t garbageSeed);

PortValues unpackArgument(const Port &port, const Argument &argument);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_PORTLAYOUT_H
