// Asks a Vulkan device for its features, and checks modules and launches
// against them.

#include "exec/device/VulkanFeatures.h"

#include <algorithm>
#include <utility>

namespace lanefuzz::device::vulkan {

VulkanFeatures::VulkanFeatures(const Api &api, VkPhysicalDevice device) {
  api.vkGetPhysicalDeviceProperties(device, &properties.properties);
  uint32_t version = properties.properties.apiVersion;
  if (version < VK_API_VERSION_1_2)
    return;

  auto offered = listOf<VkExtensionProperties>(
      api.vkEnumerateDeviceExtensionProperties, device, nullptr);
  auto take = [&](const char *name) {
    bool found = std::ranges::any_of(offered, [&](const auto &extension) {
      return std::strcmp(extension.extensionName, name) == 0;
    });
    if (found)
      extensions.push_back(name);
    return found;
  };

  properties.pNext = &subgroups;
  core.pNext = &storage16;
  storage16.pNext = &core12;
  if (take(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME) ||
      version >= VK_API_VERSION_1_3) {
    subgroups.pNext = &sizes;
    sizeControl.pNext = std::exchange(core.pNext, &sizeControl);
  }
  if (take("VK_KHR_shader_maximal_reconvergence"))
    reconvergence.next = std::exchange(core.pNext, &reconvergence);
  if (take("VK_KHR_shader_subgroup_rotate"))
    rotate.next = std::exchange(core.pNext, &rotate);
  hasKhrBallot = take(VK_EXT_SHADER_SUBGROUP_BALLOT_EXTENSION_NAME);
  hasKhrVote = take(VK_EXT_SHADER_SUBGROUP_VOTE_EXTENSION_NAME);
  api.vkGetPhysicalDeviceProperties2(device, &properties);
  api.vkGetPhysicalDeviceFeatures2(device, &core);

  // It would hide a write that strays from its buffer.
  core.features.robustBufferAccess = VK_FALSE;
}

void VulkanFeatures::enableIn(VkDeviceCreateInfo &info) const {
  info.pNext = &core;
  info.enabledExtensionCount = extensions.size();
  info.ppEnabledExtensionNames = extensions.data();
}

bool VulkanFeatures::canRequireSize() const {
  return sizeControl.subgroupSizeControl &&
         (sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT);
}

std::string VulkanFeatures::whyIncompatible(unsigned subgroupSize) const {
  if (properties.properties.apiVersion < VK_API_VERSION_1_2)
    return "it lacks Vulkan 1.2";
  if (!(subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT))
    return "it has no subgroups in compute shaders";
  uint32_t least = subgroups.subgroupSize, most = least;
  if (canRequireSize()) {
    least = sizes.minSubgroupSize;
    most = sizes.maxSubgroupSize;
  }
  if (least <= subgroupSize && subgroupSize <= most)
    return "";
  return "its subgroups have " + std::to_string(least) +
         (least == most ? "" : " to " + std::to_string(most)) + " lanes";
}

void VulkanFeatures::checkCapability(spv::Capability capability) const {
  auto has = [&](VkSubgroupFeatureFlags operations) {
    return (subgroups.supportedOperations & operations) != 0;
  };
  struct Row {
    spv::Capability capability;
    const char *name;
    bool offered;
  };
  // Vulkan 1.2 has subgroup operations on each type that the device has.
#define ROW(name, offered)                                                     \
  {                                                                            \
    spv::Capability::name, #name, bool(offered)                                \
  }
  const Row rows[] = {
      ROW(Matrix, true),
      ROW(Shader, true),
      ROW(Int8, core12.shaderInt8),
      ROW(Int16, core.features.shaderInt16),
      ROW(Int64, core.features.shaderInt64),
      ROW(Float16, core12.shaderFloat16),
      ROW(Float64, core.features.shaderFloat64),
      ROW(StorageBuffer8BitAccess, core12.storageBuffer8BitAccess),
      ROW(StorageBuffer16BitAccess, storage16.storageBuffer16BitAccess),
      ROW(UniformAndStorageBuffer8BitAccess,
          core12.uniformAndStorageBuffer8BitAccess),
      ROW(UniformAndStorageBuffer16BitAccess,
          storage16.uniformAndStorageBuffer16BitAccess),
      ROW(GroupNonUniform, has(VK_SUBGROUP_FEATURE_BASIC_BIT)),
      ROW(GroupNonUniformVote, has(VK_SUBGROUP_FEATURE_VOTE_BIT)),
      ROW(GroupNonUniformArithmetic, has(VK_SUBGROUP_FEATURE_ARITHMETIC_BIT)),
      ROW(GroupNonUniformBallot, has(VK_SUBGROUP_FEATURE_BALLOT_BIT)),
      ROW(GroupNonUniformShuffle, has(VK_SUBGROUP_FEATURE_SHUFFLE_BIT)),
      ROW(GroupNonUniformShuffleRelative,
          has(VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT)),
      ROW(GroupNonUniformClustered, has(VK_SUBGROUP_FEATURE_CLUSTERED_BIT)),
      ROW(GroupNonUniformQuad, has(VK_SUBGROUP_FEATURE_QUAD_BIT)),
      ROW(GroupNonUniformRotateKHR, rotate.enabled && rotate.clustered),
      ROW(SubgroupBallotKHR, hasKhrBallot),
      ROW(SubgroupVoteKHR, hasKhrVote)};
#undef ROW
  const Row *row = std::ranges::find(rows, capability, &Row::capability);
  if (row == std::end(rows))
    throw DriverError("the runner does not know SPIR-V capability " +
                      std::to_string(unsigned(capability)));
  if (!row->offered)
    throw DriverError(std::string("the device lacks ") + row->name);
}

void VulkanFeatures::checkLaunch(const Launch &launch,
                                 unsigned subgroupSize) const {
  const VkPhysicalDeviceLimits &limits = properties.properties.limits;
  if (launch.threads.x % subgroupSize != 0)
    throw DriverError(
        "Vulkan does not promise which lanes a partial subgroup has");
  if (launch.threads.x > std::min(limits.maxComputeWorkGroupInvocations,
                                  limits.maxComputeWorkGroupSize[0]) ||
      (canRequireSize() &&
       launch.threads.x / subgroupSize > sizes.maxComputeWorkgroupSubgroups))
    throw DriverError("the workgroup is too large for the device");
  if (launch.arguments.size() > limits.maxPerStageDescriptorStorageBuffers)
    throw DriverError("the kernel has too many buffers for the device");
}

} // namespace lanefuzz::device::vulkan
