// The runner's serving process: the only one that loads a driver.

#ifndef LANEFUZZ_EXEC_DEVICE_SERVER_H
#define LANEFUZZ_EXEC_DEVICE_SERVER_H

#include "launch/Target.h"
#include "support/Child.h"

namespace lanefuzz::device {

/// Answers each `Request` with a `Reply`, until the other end is gone.
void serve(const Target &target, const Channel &client);

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_SERVER_H
