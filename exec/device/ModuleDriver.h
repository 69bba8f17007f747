// What the module APIs of CUDA and HIP have in common: one module at a time, a
// block of device memory, and the steps of a launch.

#ifndef LANEFUZZ_EXEC_DEVICE_MODULEDRIVER_H
#define LANEFUZZ_EXEC_DEVICE_MODULEDRIVER_H

#include "exec/device/ArgumentBlock.h"
#include "exec/device/Driver.h"

#include <bit>
#include <utility>

namespace lanefuzz::device {

/// `Api` holds a vendor's functions and constants under our names, and says
/// what an `Address` on the device is.
template <typename Api>
class ModuleDriver : public Driver {
public:
  void load(const std::string &newImage) final {
    if (void *old = std::exchange(module, nullptr))
      check(api.unloadModule(old), "unloading a module");
    loadedImage = newImage;
    module = loadModule(loadedImage);
  }

  std::vector<Argument> run(const Launch &launch) final {
    void *kernel = nullptr;
    check(api.findKernel(&kernel, module, launch.kernel.c_str()),
          "looking for the kernel");

    if (launch.dynamicSharedBytes != 0)
      allowDynamicShared(kernel, launch.dynamicSharedBytes);

    ArgumentBlock block(launch.arguments);
    reserve(block.size());
    check(api.upload(memory, block.data(), block.size()), "copying the inputs");
    std::vector<void *> parameters =
        block.parametersAt(std::bit_cast<uint64_t>(memory));
    check(api.launch(kernel, launch.grid.x, launch.grid.y, launch.grid.z,
                     launch.threads.x, launch.threads.y, launch.threads.z,
                     launch.dynamicSharedBytes,
                     /*stream=*/nullptr, parameters.data(), nullptr),
          "launching the kernel");
    int result = api.synchronize();
    check(result, "the kernel",
          result == Api::launchTimeout ? Status::Hang : Status::Fault);
    check(api.download(block.data(), memory, block.size()),
          "copying the results");
    return block.unpack();
  }

protected:
  using Status = LaunchResult::Status;

  /// Returns the module's handle. `image` lives as long as the module.
  virtual void *loadModule(const std::string &image) = 0;
  virtual void allowDynamicShared(void *kernel, uint32_t bytes) {}
  /// Null if the library has no name for it.
  virtual const char *errorName(int result) const = 0;

  std::string nameOf(int result) const {
    const char *name = errorName(result);
    return name ? name : "error " + std::to_string(result);
  }

  void check(int result, const std::string &doing,
             Status status = Status::Unsupported) const {
    if (result != Api::success)
      throw DriverError(nameOf(result) + " in " + doing,
                        result == Api::outOfMemory ? Status::Unsupported
                                                   : status);
  }

  Api api{};

private:
  void reserve(size_t size) {
    if (size <= capacity)
      return;
    if (std::exchange(capacity, 0))
      check(api.release(memory), "freeing memory");
    check(api.allocate(&memory, size), "allocating memory");
    capacity = size;
  }

  void *module = nullptr;
  /// HIP may read a module's image as late as its first launch.
  std::string loadedImage;
  typename Api::Address memory{};
  size_t capacity = 0;
};

} // namespace lanefuzz::device

#endif // LANEFUZZ_EXEC_DEVICE_MODULEDRIVER_H
