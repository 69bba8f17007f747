// The report of a compile server that crashes. LLVM's own takes a tenth of a
// second to look up the names on the stack, which is the time for ten programs.
// So the server sends bare addresses, and its parent, which has the same code
// at the same place, remembers their names from one crash to the next.

#ifndef LANEFUZZ_LOWERING_CRASHREPORT_H
#define LANEFUZZ_LOWERING_CRASHREPORT_H

#include "support/Child.h"

namespace lanefuzz {

/// If the calling child crashes, it writes what LLVM was doing to standard
/// error, and sends its stack as a message that starts with `tag`.
void sendStackOnCrash(const Channel &parent, char tag);

/// A line for each frame of such a message, which has lost its tag.
std::string describeStack(std::string_view addresses);

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_CRASHREPORT_H
