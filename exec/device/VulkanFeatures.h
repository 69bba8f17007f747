// What a Vulkan device offers and promises.

#ifndef LANEFUZZ_EXEC_DEVICE_VULKANFEATURES_H
#define LANEFUZZ_EXEC_DEVICE_VULKANFEATURES_H

#include "exec/device/SpirvBinary.h"
#include "exec/device/VulkanApi.h"

namespace lanefuzz::device::vulkan {

inline VkDescriptorType descriptorTypeOf(const KernelInterface &interface,
                                         uint32_t binding) {
  return interface.uniformBindings.contains(binding)
             ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
             : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

class VulkanFeatures {
public:
  VulkanFeatures(const Api &api, VkPhysicalDevice device);
  /// Its structures point to each other.
  VulkanFeatures(const VulkanFeatures &) = delete;
  VulkanFeatures &operator=(const VulkanFeatures &) = delete;

  std::string name() const { return properties.properties.deviceName; }
  /// Why it cannot have subgroups of this size. Empty if it claims that it can.
  std::string whyIncompatible(unsigned subgroupSize) const;

  bool hasMaximalReconvergence() const { return reconvergence.enabled; }
  const VkPhysicalDeviceLimits &limits() const {
    return properties.properties.limits;
  }
  uint32_t maxSizeOf(VkDescriptorType buffer) const {
    return buffer == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
               ? limits().maxUniformBufferRange
               : limits().maxStorageBufferRange;
  }
  bool canRequireSize() const;
  bool canRequireFullSubgroups() const {
    return sizeControl.computeFullSubgroups;
  }

  /// These throw a `DriverError` that says what the device lacks.
  void checkModule(const SpirvBinary &binary) const;
  void checkLaunch(const Launch &launch, const KernelInterface &interface,
                   unsigned subgroupSize) const;

  /// Has `info` turn on what the device offers. It then points into this.
  void enableIn(VkDeviceCreateInfo &info) const;

private:
  void checkCapability(spv::Capability capability) const;
  void checkFloatControl(spv::ExecutionMode mode, uint32_t bits) const;

  /// The layout of the features of VK_KHR_shader_maximal_reconvergence and of
  /// VK_KHR_shader_subgroup_rotate, which headers from before 2024 lack.
  struct Extension {
    uint32_t type;
    void *next = nullptr;
    VkBool32 enabled = VK_FALSE;
    VkBool32 clustered = VK_FALSE;
  };

  VkPhysicalDeviceProperties2 properties = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  VkPhysicalDeviceSubgroupProperties subgroups = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceSubgroupSizeControlProperties sizes = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
  VkPhysicalDeviceFloatControlsProperties floats = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};

  VkPhysicalDeviceFeatures2 core = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan11Features core11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features core12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceSubgroupSizeControlFeatures sizeControl = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES};
  VkPhysicalDeviceShaderIntegerDotProductFeatures dotProduct = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES};
  /// For LocalSizeId.
  VkPhysicalDeviceMaintenance4Features maintenance4 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_FEATURES};
  VkPhysicalDeviceZeroInitializeWorkgroupMemoryFeatures zeroedShared = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES};
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomicAdd = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT};
  VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT atomicMinMax = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT};
  Extension reconvergence = {1000434000};
  Extension rotate = {1000416000};
  bool hasKhrBallot = false, hasKhrVote = false;
  std::vector<const char *> extensions;
};

} // namespace lanefuzz::device::vulkan

#endif // LANEFUZZ_EXEC_DEVICE_VULKANFEATURES_H
