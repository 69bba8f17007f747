// A vendor's driver, loaded at run time. It may crash or hang, so only the
// runner's serving process holds one. That process ends after a fault, which is
// why a driver need not tidy up after an error.

#ifndef LANEFUZZ_EXEC_DEVICE_DRIVER_H
#define LANEFUZZ_EXEC_DEVICE_DRIVER_H

#include "exec/device/Protocol.h"
#include "launch/Target.h"

#include <memory>
#include <stdexcept>

namespace lanefuzz::device {

/// Thrown by a driver, and caught by the server. The status is `Unsupported`
/// unless the binary is to blame.
struct DriverError : std::runtime_error {
  explicit DriverError(
      const std::string &reason,
      LaunchResult::Status status = LaunchResult::Status::Unsupported)
      : std::runtime_error(reason), status(status) {}
  DriverError(const std::string &reason, FailureCause cause)
      : std::runtime_error(reason), cause(cause) {}

  LaunchResult::Status status = LaunchResult::Status::Unsupported;
  FailureCause cause = FailureCause::None;
};

class Driver {
public:
  virtual ~Driver() = default;

  virtual std::vector<DeviceInfo> list() = 0;
  /// Called once, before any `load`.
  virtual void open(uint32_t index) = 0;
  /// Takes the place of the module before it.
  virtual void load(const std::string &image) = 0;
  /// Returns the arguments, with the final contents of the buffers.
  virtual std::vector<Argument> run(const Launch &launch) = 0;
};

std::unique_ptr<Driver> createCudaDriver(const Target &target);
std::unique_ptr<Driver> createHipDriver(const Target &target);
std::unique_ptr<Driver> createVulkanDriver(const Target &target);

/// A shared library that stays loaded.
class Library {
public:
  /// Loads the first of `names` that the system has. `what` and `remedy` are
  /// for the message if it has none.
  Library(std::initializer_list<const char *> names, const std::string &what,
          const std::string &remedy);

  template <typename Function>
  void bind(Function *&function, const char *symbol) const {
    function = reinterpret_cast<Function *>(find(symbol));
  }

private:
  void *find(const char *symbol) const;

  void *handle = nullptr;
  std::string name;
};

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_DRIVER_H
