# What talks to a runner, and what the runner alone holds. Neither uses LLVM.
lanefuzz_library(device
  SOURCES Device.cpp DevicePool.cpp Runner.cpp
  DEPENDS bundle process)

lanefuzz_library(drivers
  SOURCES
    ArgumentBlock.cpp BundleRun.cpp Cuda.cpp Driver.cpp Hip.cpp Server.cpp
    SpirvBinary.cpp Vulkan.cpp VulkanBuffer.cpp VulkanFeatures.cpp
  DEPENDS device)

# Headers alone: the drivers are loaded at run time.
find_path(LANEFUZZ_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
target_include_directories(lanefuzz_drivers SYSTEM PRIVATE
  ${LANEFUZZ_VULKAN_INCLUDE_DIR})
target_link_libraries(lanefuzz_drivers PUBLIC
  SPIRV-Headers::SPIRV-Headers ${CMAKE_DL_LIBS})
