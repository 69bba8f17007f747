// A Vulkan buffer that the host sees without flushing.

#ifndef LANEFUZZ_EXEC_DEVICE_VULKANBUFFER_H
#define LANEFUZZ_EXEC_DEVICE_VULKANBUFFER_H

#include "exec/device/VulkanApi.h"

namespace lanefuzz::device::vulkan {

struct HostBuffer {
  /// Its contents are lost if it must grow.
  void reserve(const Api &api, VkPhysicalDevice physical, VkDevice device,
               size_t size);

  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceMemory memory = VK_NULL_HANDLE;
  void *mapped = nullptr;
  size_t capacity = 0;
};

} // namespace lanefuzz::device::vulkan

#endif // LANEFUZZ_EXEC_DEVICE_VULKANBUFFER_H
