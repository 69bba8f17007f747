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

  auto chainIf = [&](bool isOffered, auto &features) {
    if (isOffered)
      features.pNext = std::exchange(core.pNext, &features);
    return isOffered;
  };
  bool is13 = version >= VK_API_VERSION_1_3;

  properties.pNext = &floats;
  floats.pNext = &subgroups;
  core.pNext = &core11;
  core11.pNext = &core12;
  if (chainIf(take(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME) || is13,
              sizeControl))
    subgroups.pNext = &sizes;
  chainIf(is13, dotProduct);
  chainIf(is13, maintenance4);
  chainIf(is13, zeroedShared);
  chainIf(take(VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME), atomicAdd);
  chainIf(take(VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME), atomicMinMax);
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
      ROW(Matrix, true), ROW(Shader, true), ROW(Int8, core12.shaderInt8),
      ROW(Int16, core.features.shaderInt16),
      ROW(Int64, core.features.shaderInt64), ROW(Float16, core12.shaderFloat16),
      ROW(Float64, core.features.shaderFloat64),
      ROW(StorageBuffer8BitAccess, core12.storageBuffer8BitAccess),
      ROW(StorageBuffer16BitAccess, core11.storageBuffer16BitAccess),
      ROW(UniformAndStorageBuffer8BitAccess,
          core12.uniformAndStorageBuffer8BitAccess),
      ROW(UniformAndStorageBuffer16BitAccess,
          core11.uniformAndStorageBuffer16BitAccess),
      ROW(StoragePushConstant8, core12.storagePushConstant8),
      ROW(StoragePushConstant16, core11.storagePushConstant16),
      ROW(VariablePointers, core11.variablePointers),
      ROW(VariablePointersStorageBuffer, core11.variablePointersStorageBuffer),
      ROW(VulkanMemoryModel, core12.vulkanMemoryModel),
      ROW(VulkanMemoryModelDeviceScope, core12.vulkanMemoryModelDeviceScope),
      ROW(Int64Atomics, core12.shaderBufferInt64Atomics),
      ROW(AtomicFloat16AddEXT, atomicMinMax.shaderBufferFloat16AtomicAdd),
      ROW(AtomicFloat32AddEXT, atomicAdd.shaderBufferFloat32AtomicAdd),
      ROW(AtomicFloat64AddEXT, atomicAdd.shaderBufferFloat64AtomicAdd),
      ROW(AtomicFloat16MinMaxEXT, atomicMinMax.shaderBufferFloat16AtomicMinMax),
      ROW(AtomicFloat32MinMaxEXT, atomicMinMax.shaderBufferFloat32AtomicMinMax),
      ROW(AtomicFloat64MinMaxEXT, atomicMinMax.shaderBufferFloat64AtomicMinMax),
      ROW(DotProduct, dotProduct.shaderIntegerDotProduct),
      ROW(DotProductInputAll, dotProduct.shaderIntegerDotProduct),
      ROW(DotProductInput4x8Bit, dotProduct.shaderIntegerDotProduct),
      ROW(DotProductInput4x8BitPacked, dotProduct.shaderIntegerDotProduct),
      // `checkFloatControl` has these, for each width.
      ROW(DenormPreserve, true), ROW(DenormFlushToZero, true),
      ROW(SignedZeroInfNanPreserve, true), ROW(RoundingModeRTE, true),
      ROW(RoundingModeRTZ, true),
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
      ROW(SubgroupBallotKHR, hasKhrBallot), ROW(SubgroupVoteKHR, hasKhrVote)};
#undef ROW
  const Row *row = std::ranges::find(rows, capability, &Row::capability);
  if (row == std::end(rows))
    throw DriverError("the runner does not know SPIR-V capability " +
                      std::to_string(unsigned(capability)));
  if (!row->offered)
    throw DriverError(std::string("the device lacks ") + row->name);
}

void VulkanFeatures::checkFloatControl(spv::ExecutionMode mode,
                                       uint32_t bits) const {
#define CHECK(name)                                                            \
  if (mode == spv::ExecutionMode::name &&                                      \
      !(bits == 16   ? floats.shader##name##Float16                            \
        : bits == 32 ? floats.shader##name##Float32                            \
                     : floats.shader##name##Float64))                          \
    throw DriverError("the device lacks " #name " for floats of " +            \
                      std::to_string(bits) + " bits");
  CHECK(DenormPreserve)
  CHECK(DenormFlushToZero)
  CHECK(SignedZeroInfNanPreserve)
  CHECK(RoundingModeRTE)
  CHECK(RoundingModeRTZ)
#undef CHECK
}

void VulkanFeatures::checkModule(const SpirvBinary &binary) const {
  for (spv::Capability capability : binary.capabilities())
    checkCapability(capability);
  for (auto [mode, operand] : binary.executionModes())
    checkFloatControl(mode, operand);
}

void VulkanFeatures::checkLaunch(const Launch &launch,
                                 const KernelInterface &interface,
                                 unsigned subgroupSize) const {
  const VkPhysicalDeviceLimits &limits = properties.properties.limits;
  bool fits = launch.threads.count() <= limits.maxComputeWorkGroupInvocations &&
              (!canRequireSize() || launch.threads.count() / subgroupSize <=
                                        sizes.maxComputeWorkgroupSubgroups);
  for (unsigned axis = 0; axis < 3; ++axis) {
    fits &= launch.threads[axis] <= limits.maxComputeWorkGroupSize[axis];
    if (launch.grid[axis] > limits.maxComputeWorkGroupCount[axis])
      throw DriverError("the grid is too large for the device");
  }
  if (!fits)
    throw DriverError("the workgroup is too large for the device");
  if (launch.dynamicSharedBytes != 0)
    throw DriverError("Vulkan has no dynamic shared memory");

  size_t count = launch.arguments.size();
  if (interface.hasPushConstants && count == 0)
    throw DriverError("the argument for the push constants is missing");
  size_t buffers = count - interface.hasPushConstants;
  if (buffers > limits.maxPerStageDescriptorStorageBuffers)
    throw DriverError("the kernel has too many buffers for the device");
  for (uint32_t index = 0; index < count; ++index) {
    uint32_t limit = index == buffers
                         ? limits.maxPushConstantsSize
                         : maxSizeOf(descriptorTypeOf(interface, index));
    if (launch.arguments[index].bytes.size() > limit)
      throw DriverError("argument " + std::to_string(index) +
                        " is too large for the device, which takes " +
                        std::to_string(limit) + " bytes there");
  }
}

} // namespace lanefuzz::device::vulkan
