// Allocates and maps the memory of a buffer.

#include "exec/device/VulkanBuffer.h"

namespace lanefuzz::device::vulkan {

static uint32_t findMemoryType(const Api &api, VkPhysicalDevice physical,
                               uint32_t allowed) {
  constexpr VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkPhysicalDeviceMemoryProperties memory;
  api.vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type)
    if ((allowed >> type & 1) &&
        (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
      return type;
  throw DriverError("the device has no host-visible memory");
}

void HostBuffer::reserve(const Api &api, VkPhysicalDevice physical,
                         VkDevice device, size_t size) {
  if (size <= capacity)
    return;
  api.vkDestroyBuffer(device, buffer, nullptr);
  api.vkFreeMemory(device, memory, nullptr);
  *this = {};

  VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO};
  info.size = size;
  info.usage =
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
  check(api.vkCreateBuffer(device, &info, nullptr, &buffer),
        "creating a buffer");
  VkMemoryRequirements needs;
  api.vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkMemoryAllocateInfo allocation = {
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
      findMemoryType(api, physical, needs.memoryTypeBits)};
  check(api.vkAllocateMemory(device, &allocation, nullptr, &memory),
        "allocating memory");
  check(api.vkBindBufferMemory(device, buffer, memory, 0), "binding memory");
  check(api.vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped),
        "mapping memory");
  capacity = size;
}

} // namespace lanefuzz::device::vulkan
