// Lets a command finish its files after Ctrl-C.

#ifndef LANEFUZZ_TOOLS_INTERRUPT_H
#define LANEFUZZ_TOOLS_INTERRUPT_H

#include <csignal>
#include <initializer_list>

namespace lanefuzz {

inline volatile std::sig_atomic_t interrupted = 0;

/// From now on SIGINT and SIGTERM only set `interrupted`.
inline void catchInterrupts() {
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { interrupted = 1; });
}

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_INTERRUPT_H
