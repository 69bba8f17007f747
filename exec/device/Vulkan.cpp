// Runs SPIR-V through the Vulkan loader. Argument i of a kernel, buffer or
// scalar, is the buffer at binding i of set 0. Push constants are the last
// argument.

#include "exec/device/ArgumentBlock.h"
#include "exec/device/VulkanBuffer.h"
#include "exec/device/VulkanFeatures.h"

#include <algorithm>
#include <utility>

namespace lanefuzz::device::vulkan {
namespace {

using Status = LaunchResult::Status;

/// What one entry point needs. It is reused for each set of inputs.
struct Kernel {
  /// Empty unless all the rest is there.
  std::string name;
  uint32_t arguments = 0;
  Dim3 threads;
  KernelInterface interface;

  uint32_t bindings() const { return arguments - interface.hasPushConstants; }
  VkDescriptorType typeOf(uint32_t binding) const {
    return descriptorTypeOf(interface, binding);
  }

  VkDescriptorSetLayout setLayout = VK_NULL_HANDLE;
  VkPipelineLayout layout = VK_NULL_HANDLE;
  VkPipeline pipeline = VK_NULL_HANDLE;
  VkDescriptorPool pool = VK_NULL_HANDLE;
  VkDescriptorSet set = VK_NULL_HANDLE;
};

class VulkanDriver : public Driver {
public:
  explicit VulkanDriver(const Target &target);

  std::vector<DeviceInfo> list() override;
  void open(uint32_t index) override;
  void load(const std::string &image) override;
  std::vector<Argument> run(const Launch &launch) override;

private:
  void dropKernel();
  void selectKernel(const Launch &launch);
  void createDescriptorSet();
  void createPipeline(const std::string &entryPoint);
  void bindArguments(const Launch &launch, const ArgumentBlock &block);
  void dispatch(const Launch &launch);

  const Target &target;
  Api api{};
  std::vector<VkPhysicalDevice> physicalDevices;

  VkPhysicalDevice physical = VK_NULL_HANDLE;
  std::optional<VulkanFeatures> features;
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  VkCommandPool commandPool = VK_NULL_HANDLE;
  VkCommandBuffer commands = VK_NULL_HANDLE;

  std::optional<SpirvBinary> binary;
  bool usesSubgroups = false, readsArrayLengths = false;
  VkShaderModule module = VK_NULL_HANDLE;
  Kernel kernel;
  HostBuffer storage;
};

} // namespace

/// Other drivers ignore these variables.
static void configureMesa(const Target &target) {
  // lavapipe's subgroup is one vector of 32-bit lanes, and its vectors have up
  // to 512 bits.
  if (unsigned bits = target.waveSize * 32; bits <= 512)
    setenv("LP_NATIVE_VECTOR_WIDTH", std::to_string(bits).c_str(),
           /*overwrite=*/1);
  // The one workgroup of a campaign gains nothing from threads.
  setenv("LP_NUM_THREADS", "0", /*overwrite=*/0);
  // No module is loaded twice, so a cache would only push out the user's own.
  setenv("MESA_SHADER_CACHE_DISABLE", "true", /*overwrite=*/0);
}

VulkanDriver::VulkanDriver(const Target &target) : target(target) {
  configureMesa(target);
  Library library({"libvulkan.so.1"}, "the Vulkan loader",
                  "Debian has it in libvulkan1");
#define LANEFUZZ_BIND(name) library.bind(api.name, #name);
  LANEFUZZ_VULKAN_FUNCTIONS(LANEFUZZ_BIND)
#undef LANEFUZZ_BIND

  VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO};
  application.pApplicationName = "lanefuzz";
  application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  info.pApplicationInfo = &application;
  VkInstance instance = VK_NULL_HANDLE;
  VkResult result = api.vkCreateInstance(&info, nullptr, &instance);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
    throw DriverError("the Vulkan loader finds no driver; Debian's "
                      "mesa-vulkan-drivers has one that needs no GPU");
  check(result, "starting Vulkan");
  physicalDevices =
      listOf<VkPhysicalDevice>(api.vkEnumeratePhysicalDevices, instance);
}

std::vector<DeviceInfo> VulkanDriver::list() {
  std::vector<DeviceInfo> devices;
  for (uint32_t index = 0; index < physicalDevices.size(); ++index) {
    VulkanFeatures offered(api, physicalDevices[index]);
    devices.push_back({index,
                       "vulkan:" + std::to_string(index) + " " + offered.name(),
                       offered.whyIncompatible(target.waveSize),
                       offered.hasMaximalReconvergence()});
  }
  return devices;
}

void VulkanDriver::open(uint32_t index) {
  if (index >= physicalDevices.size())
    throw DriverError("the driver no longer lists the device");
  physical = physicalDevices[index];
  features.emplace(api, physical);

  auto families = listOf<VkQueueFamilyProperties>(
      api.vkGetPhysicalDeviceQueueFamilyProperties, physical);
  auto family = std::ranges::find_if(families, [](const auto &candidate) {
    return candidate.queueFlags & VK_QUEUE_COMPUTE_BIT;
  });
  if (family == families.end())
    throw DriverError("the device has no compute queue");

  float priority = 0;
  VkDeviceQueueCreateInfo queues = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO};
  queues.queueFamilyIndex = family - families.begin();
  queues.queueCount = 1;
  queues.pQueuePriorities = &priority;
  VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO};
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queues;
  features->enableIn(info);
  check(api.vkCreateDevice(physical, &info, nullptr, &device),
        "opening the device");
  api.vkGetDeviceQueue(device, queues.queueFamilyIndex, 0, &queue);

  VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  pool.queueFamilyIndex = queues.queueFamilyIndex;
  check(api.vkCreateCommandPool(device, &pool, nullptr, &commandPool),
        "creating a command pool");
  VkCommandBufferAllocateInfo buffers = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, commandPool,
      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  check(api.vkAllocateCommandBuffers(device, &buffers, &commands),
        "creating a command buffer");
}

void VulkanDriver::dropKernel() {
  api.vkDestroyPipeline(device, kernel.pipeline, nullptr);
  api.vkDestroyPipelineLayout(device, kernel.layout, nullptr);
  api.vkDestroyDescriptorPool(device, kernel.pool, nullptr);
  api.vkDestroyDescriptorSetLayout(device, kernel.setLayout, nullptr);
  kernel = {};
}

void VulkanDriver::load(const std::string &image) {
  dropKernel();
  api.vkDestroyShaderModule(device, std::exchange(module, VK_NULL_HANDLE),
                            nullptr);
  binary.emplace(image);
  features->checkModule(*binary);
  usesSubgroups = binary->usesSubgroups();
  readsArrayLengths = binary->contains(spv::Op::OpArrayLength);
  if (features->hasMaximalReconvergence())
    binary->requireMaximalReconvergence();

  VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
  info.codeSize = binary->words().size() * sizeof(uint32_t);
  info.pCode = binary->words().data();
  check(api.vkCreateShaderModule(device, &info, nullptr, &module),
        "loading the module", Status::Fault);
}

void VulkanDriver::createDescriptorSet() {
  uint32_t bindings = kernel.bindings();
  std::vector<VkDescriptorSetLayoutBinding> slots(bindings);
  for (uint32_t index = 0; index < bindings; ++index)
    slots[index] = {index, kernel.typeOf(index), 1,
                    VK_SHADER_STAGE_COMPUTE_BIT};
  VkDescriptorSetLayoutCreateInfo layout = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
  layout.bindingCount = bindings;
  layout.pBindings = slots.data();
  check(api.vkCreateDescriptorSetLayout(device, &layout, nullptr,
                                        &kernel.setLayout),
        "laying out the arguments");

  VkDescriptorPoolSize sizes[] = {
      {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, bindings + 1},
      {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, bindings + 1}};
  VkDescriptorPoolCreateInfo pool = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO};
  pool.maxSets = 1;
  pool.poolSizeCount = std::size(sizes);
  pool.pPoolSizes = sizes;
  check(api.vkCreateDescriptorPool(device, &pool, nullptr, &kernel.pool),
        "creating a descriptor pool");
  VkDescriptorSetAllocateInfo set = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, kernel.pool, 1,
      &kernel.setLayout};
  check(api.vkAllocateDescriptorSets(device, &set, &kernel.set),
        "creating a descriptor set");
}

void VulkanDriver::createPipeline(const std::string &entryPoint) {
  VkPipelineLayoutCreateInfo layout = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  layout.setLayoutCount = 1;
  layout.pSetLayouts = &kernel.setLayout;
  VkPushConstantRange constants = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                   features->limits().maxPushConstantsSize};
  layout.pushConstantRangeCount = kernel.interface.hasPushConstants;
  layout.pPushConstantRanges = &constants;
  check(api.vkCreatePipelineLayout(device, &layout, nullptr, &kernel.layout),
        "laying out the pipeline");

  VkPipelineShaderStageRequiredSubgroupSizeCreateInfo size = {
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      nullptr, target.waveSize};
  VkComputePipelineCreateInfo info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, 0,
      VkPipelineShaderStageCreateInfo{
          VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
          VK_SHADER_STAGE_COMPUTE_BIT, module, entryPoint.c_str()},
      kernel.layout};
  if (features->canRequireSize())
    info.stage.pNext = &size;
  Index3 threads = {kernel.threads.x, kernel.threads.y, kernel.threads.z};
  std::vector<VkSpecializationMapEntry> entries;
  entries.reserve(kernel.interface.sizeConstants.size());
  for (auto [axis, number] : kernel.interface.sizeConstants)
    entries.push_back({number, axis * 4, 4});
  VkSpecializationInfo specialization = {
      uint32_t(entries.size()), entries.data(), sizeof threads, threads.data()};
  info.stage.pSpecializationInfo = &specialization;
  if (features->canRequireFullSubgroups() && usesSubgroups)
    info.stage.flags =
        VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  check(api.vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr,
                                     &kernel.pipeline),
        "compiling the kernel", Status::Fault);
}

void VulkanDriver::bindArguments(const Launch &launch,
                                 const ArgumentBlock &block) {
  for (uint32_t index = 0; index < kernel.bindings(); ++index) {
    // A driver may read a narrow element as part of a whole word.
    size_t exact = launch.arguments[index].bytes.size();
    size_t size = (exact / 4 + 1) * 4;
    if ((readsArrayLengths && exact != 0) ||
        size > features->maxSizeOf(kernel.typeOf(index)))
      size = exact;
    VkDescriptorBufferInfo range = {storage.buffer, block.offsetOf(index),
                                    size};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET};
    write.dstSet = kernel.set;
    write.dstBinding = index;
    write.descriptorCount = 1;
    write.descriptorType = kernel.typeOf(index);
    write.pBufferInfo = &range;
    api.vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
  }
}

void VulkanDriver::dispatch(const Launch &launch) {
  VkCommandBufferBeginInfo begin = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(api.vkResetCommandPool(device, commandPool, 0), "resetting commands");
  check(api.vkBeginCommandBuffer(commands, &begin), "recording commands");
  api.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                        kernel.pipeline);
  api.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                              kernel.layout, 0, 1, &kernel.set, 0, nullptr);
  if (kernel.interface.hasPushConstants) {
    std::vector<uint8_t> constants = launch.arguments.back().bytes;
    constants.resize(features->limits().maxPushConstantsSize);
    api.vkCmdPushConstants(commands, kernel.layout, VK_SHADER_STAGE_COMPUTE_BIT,
                           0, constants.size(), constants.data());
  }
  api.vkCmdDispatch(commands, launch.grid.x, launch.grid.y, launch.grid.z);
  VkMemoryBarrier toHost = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                            VK_ACCESS_SHADER_WRITE_BIT,
                            VK_ACCESS_HOST_READ_BIT};
  api.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                           VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost, 0,
                           nullptr, 0, nullptr);
  check(api.vkEndCommandBuffer(commands), "recording commands");

  VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO};
  submit.commandBufferCount = 1;
  submit.pCommandBuffers = &commands;
  check(api.vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE), "the kernel",
        Status::Fault);
  check(api.vkQueueWaitIdle(queue), "the kernel", Status::Fault);
}

void VulkanDriver::selectKernel(const Launch &launch) {
  if (usesSubgroups && launch.threads.x % target.waveSize != 0)
    throw DriverError(
        "Vulkan does not promise which lanes a partial subgroup has");
  if (!binary->hasEntryPoint(launch.kernel))
    throw DriverError("the module lacks the kernel");
  bool isReady = kernel.name == launch.kernel &&
                 kernel.arguments == launch.arguments.size() &&
                 kernel.threads == launch.threads;
  if (!isReady) {
    dropKernel();
    kernel.arguments = launch.arguments.size();
    kernel.threads = launch.threads;
    kernel.interface = binary->interfaceOf(launch.kernel);
  }
  features->checkLaunch(launch, kernel.interface, target.waveSize);
  if (isReady)
    return;
  createDescriptorSet();
  createPipeline(launch.kernel);
  kernel.name = launch.kernel;
}

std::vector<Argument> VulkanDriver::run(const Launch &launch) {
  selectKernel(launch);
  ArgumentBlock block(launch.arguments);
  storage.reserve(api, physical, device, block.size());
  std::memcpy(storage.mapped, block.data(), block.size());
  bindArguments(launch, block);
  dispatch(launch);
  std::memcpy(block.data(), storage.mapped, block.size());
  return block.unpack();
}

} // namespace lanefuzz::device::vulkan

std::unique_ptr<lanefuzz::device::Driver>
lanefuzz::device::createVulkanDriver(const Target &target) {
  return std::make_unique<vulkan::VulkanDriver>(target);
}
