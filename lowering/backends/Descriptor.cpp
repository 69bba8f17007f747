// The list of descriptors, and what the backends that go through LLVM share.

#include "lowering/backends/Descriptor.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

Attribute BackendDescriptor::bufferSpace(MLIRContext *context) const {
  return gpu::AddressSpaceAttr::get(context, gpu::AddressSpace::Global);
}

/// With convert-scf-to-cf first, the GPU conversion merges look-alike arms of a
/// branch.
Strings BackendDescriptor::conversions(StringRef options) const {
  return {
      llvm::formatv("gpu.module({0}{{{1} use-bare-ptr-memref-call-conv=true})",
                    conversionPass, options),
      "convert-scf-to-cf", "convert-arith-to-llvm", "convert-cf-to-llvm",
      "reconcile-unrealized-casts"};
}

const BackendDescriptor &descriptorOf(const Target &target) {
  constexpr std::array descriptors = {amdgpuDescriptor, nvptxDescriptor,
                                      spirvDescriptor};
  return descriptors[target.backend().number]();
}

} // namespace lanefuzz
