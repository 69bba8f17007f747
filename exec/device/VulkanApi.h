// The functions of the Vulkan loader that lanefuzz calls.

#ifndef LANEFUZZ_EXEC_DEVICE_VULKANAPI_H
#define LANEFUZZ_EXEC_DEVICE_VULKANAPI_H

#include "exec/device/Driver.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

namespace lanefuzz::device::vulkan {

#define LANEFUZZ_VULKAN_FUNCTIONS(X)                                           \
  X(vkAllocateCommandBuffers)                                                  \
  X(vkAllocateDescriptorSets)                                                  \
  X(vkAllocateMemory)                                                          \
  X(vkBeginCommandBuffer)                                                      \
  X(vkBindBufferMemory)                                                        \
  X(vkCmdBindDescriptorSets)                                                   \
  X(vkCmdBindPipeline)                                                         \
  X(vkCmdDispatch)                                                             \
  X(vkCmdPipelineBarrier)                                                      \
  X(vkCmdPushConstants)                                                        \
  X(vkCreateBuffer)                                                            \
  X(vkCreateCommandPool)                                                       \
  X(vkCreateComputePipelines)                                                  \
  X(vkCreateDescriptorPool)                                                    \
  X(vkCreateDescriptorSetLayout)                                               \
  X(vkCreateDevice)                                                            \
  X(vkCreateInstance)                                                          \
  X(vkCreatePipelineLayout)                                                    \
  X(vkCreateShaderModule)                                                      \
  X(vkDestroyBuffer)                                                           \
  X(vkDestroyDescriptorPool)                                                   \
  X(vkDestroyDescriptorSetLayout)                                              \
  X(vkDestroyPipeline)                                                         \
  X(vkDestroyPipelineLayout)                                                   \
  X(vkDestroyShaderModule)                                                     \
  X(vkEndCommandBuffer)                                                        \
  X(vkEnumerateDeviceExtensionProperties)                                      \
  X(vkEnumeratePhysicalDevices)                                                \
  X(vkFreeMemory)                                                              \
  X(vkGetBufferMemoryRequirements)                                             \
  X(vkGetDeviceQueue)                                                          \
  X(vkGetPhysicalDeviceFeatures2)                                              \
  X(vkGetPhysicalDeviceMemoryProperties)                                       \
  X(vkGetPhysicalDeviceProperties)                                             \
  X(vkGetPhysicalDeviceProperties2)                                            \
  X(vkGetPhysicalDeviceQueueFamilyProperties)                                  \
  X(vkMapMemory)                                                               \
  X(vkQueueSubmit)                                                             \
  X(vkQueueWaitIdle)                                                           \
  X(vkResetCommandPool)                                                        \
  X(vkUpdateDescriptorSets)

struct Api {
#define LANEFUZZ_DECLARE(name) PFN_##name name;
  LANEFUZZ_VULKAN_FUNCTIONS(LANEFUZZ_DECLARE)
#undef LANEFUZZ_DECLARE
};

inline void
check(VkResult result, const std::string &doing,
      LaunchResult::Status status = LaunchResult::Status::Unsupported) {
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY ||
      result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
    throw DriverError("out of memory in " + doing);
  if (result < VK_SUCCESS)
    throw DriverError((result == VK_ERROR_DEVICE_LOST
                           ? "VK_ERROR_DEVICE_LOST"
                           : "Vulkan error " + std::to_string(result)) +
                          " in " + doing,
                      status);
}

/// Calls one of the functions that first give a count and then fill an array.
template <typename T>
std::vector<T> listOf(auto function, auto... leading) {
  uint32_t count = 0;
  function(leading..., &count, nullptr);
  std::vector<T> items(count);
  function(leading..., &count, items.data());
  items.resize(count);
  return items;
}

} // namespace lanefuzz::device::vulkan

#endif // LANEFUZZ_EXEC_DEVICE_VULKANAPI_H
