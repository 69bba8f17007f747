// The conventions of AMDGPU and NVPTX.

#include "lowering/backends/LlvmConventions.h"

#include "lowering/backends/Descriptor.h"

using namespace llvm;

namespace lanefuzz {

ArrayRef<LlvmConventions> allLlvmConventions() {
  static const LlvmConventions all[] = {{amdgpuBackend,
                                         {"amdgcn", "amdgpu"},
                                         "llvm.amdgcn.",
                                         CallingConv::AMDGPU_KERNEL,
                                         "llvm.amdgcn.workitem.id.x",
                                         "gfx942",
                                         "",
                                         "amdgpu-flat-work-group-size",
                                         ""},
                                        {nvptxBackend,
                                         {"nvptx64", "nvptx"},
                                         "llvm.nvvm.",
                                         CallingConv::PTX_Kernel,
                                         "llvm.nvvm.read.ptx.sreg.tid.x",
                                         "sm_90",
                                         "nvvm.reqntid",
                                         "",
                                         "nvvm.maxntid"}};
  return all;
}

const LlvmConventions *llvmConventionsOf(const Target &target) {
  for (const LlvmConventions &conventions : allLlvmConventions())
    if (conventions.backend == target.backend())
      return &conventions;
  return nullptr;
}

Triple tripleOf(const Target &target) {
  return Triple(descriptorOf(target).triples(target).back());
}

bool isKernel(const Function &function) {
  return function.getCallingConv() == CallingConv::SPIR_KERNEL ||
         any_of(allLlvmConventions(), [&](const LlvmConventions &conventions) {
           return function.getCallingConv() == conventions.kernelConvention;
         });
}

} // namespace lanefuzz
