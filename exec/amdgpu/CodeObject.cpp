// Finds the kernels of a code object, and checks what their descriptors ask
// for.

#include "exec/amdgpu/CodeObject.h"

#include "exec/amdgpu/Emulator.h"
#include "support/Error.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace lanefuzz::gcn {

using Descriptor = amdhsa::kernel_descriptor_t;

/// No hardware offers more, and a launch allocates this much.
static constexpr uint32_t maxKernargBytes = 1 << 20;
static constexpr uint32_t maxScratchBytesPerLane = 1 << 21;

static Error readDescriptor(const Image &image, Kernel &kernel) {
  const std::string &name = kernel.metadata.descriptorSymbol;
  auto symbol = image.objects.find(name);
  if (symbol == image.objects.end())
    return makeError("the descriptor {0} is missing", name);
  uint64_t offset = symbol->second;
  if (offset > image.bytes.size() ||
      image.bytes.size() - offset < sizeof(Descriptor))
    return makeError("the descriptor {0} lies outside its section", name);
  std::memcpy(&kernel.descriptor, &image.bytes[offset], sizeof(Descriptor));

  kernel.entry = offset + kernel.descriptor.kernel_code_entry_byte_offset;
  const Image::Function *function = image.functionAt(kernel.entry);
  if (!function)
    return makeError("the descriptor {0} does not point at code", name);
  kernel.size = function->end - kernel.entry;
  return Error::success();
}

static Error checkKernel(const Target &target, const Kernel &kernel) {
  const Descriptor &descriptor = kernel.descriptor;
  const std::string &name = kernel.metadata.name;
  bool isWave32 = descriptor.kernel_code_properties &
                  amdhsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32;
  if (isWave32 != (target.waveSize == 32))
    return makeError("{0} is not for wave{1}", name, target.waveSize);
  if (descriptor.kernarg_size > maxKernargBytes ||
      descriptor.private_segment_fixed_size > maxScratchBytesPerLane)
    return makeError("{0} asks for too much memory", name);
  for (const Parameter &parameter : kernel.metadata.parameters)
    if (uint64_t(parameter.offset) + parameter.size > descriptor.kernarg_size)
      return makeError("{0} has a parameter outside its kernarg segment", name);
  return Error::success();
}

static bool isFor(const Metadata &metadata, const Chip &chip) {
  return StringRef(metadata.target).split(':').first.ends_with(chip.name);
}

static Error load(StringRef bytes, CodeObject &object, Metadata &metadata) {
  // The ELF reader needs its input aligned.
  object.file = MemoryBuffer::getMemBufferCopy(bytes);
  if (Error error = loadImage(object.file->getBuffer()).moveInto(object.image))
    return error;
  if (object.image.metadataNote.empty())
    return makeError("the metadata note is missing");
  return readMetadata(object.image.metadataNote).moveInto(metadata);
}

Expected<CodeObject> readCodeObject(const Target &target, StringRef bytes) {
  CodeObject object;
  Metadata metadata;
  if (Error error = load(bytes, object, metadata))
    return error;
  if (!isFor(metadata, target.chip))
    return makeError("the code object is for {0}, not for {1}", metadata.target,
                     target.chip.name);

  DenseSet<uint64_t> kernelEnds;
  for (KernelMetadata &entry : metadata.kernels) {
    Kernel &kernel = object.kernels.emplace_back(Kernel{std::move(entry)});
    if (Error error = readDescriptor(object.image, kernel))
      return error;
    if (Error error = checkKernel(target, kernel))
      return error;
    kernel.needsXnack = StringRef(metadata.target).contains(":xnack+");
    kernelEnds.insert(kernel.entry + kernel.size);
  }
  object.isInCallee.resize(divideCeil(object.image.codeEnd, 4));
  for (const Image::Function &function : object.image.functions)
    if (!kernelEnds.contains(function.end))
      object.isInCallee.set(function.start / 4, function.end / 4);
  return std::move(object);
}

Expected<const Target *> targetOfCodeObject(StringRef bytes) {
  CodeObject object;
  Metadata metadata;
  if (Error error = load(bytes, object, metadata))
    return error;
  if (metadata.kernels.empty())
    return makeError("the code object has no kernel");
  for (const Target &target : allTargets())
    if (target.backend() == amdgpuBackend && isFor(metadata, target.chip) &&
        target.waveSize == metadata.kernels.front().waveSize)
      return &target;
  return makeError("the code object is for {0}, which is none of the targets: "
                   "{1}",
                   metadata.target, targetNames());
}

} // namespace lanefuzz::gcn
