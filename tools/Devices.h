// How the commands come by devices.

#ifndef LANEFUZZ_TOOLS_DEVICES_H
#define LANEFUZZ_TOOLS_DEVICES_H

#include "exec/device/DevicePool.h"
#include "tools/Commands.h"

namespace lanefuzz {

/// Null with --no-devices. Unless `quiet`, a device that fits a target and yet
/// cannot be used gets a warning.
std::unique_ptr<device::DevicePool> openDevices(const Options &options,
                                                bool quiet = false);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_DEVICES_H
