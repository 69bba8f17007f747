// The conventions of AMDGPU and NVPTX.

#include "ir/LlvmConventions.h"

using namespace llvm;

namespace lanefuzz {

ArrayRef<LlvmConventions> allLlvmConventions() {
  static const LlvmConventions all[] = {
      {.backend = amdgpuBackend,
       .triple = "amdgcn-amd-amdhsa",
       .triplePrefixes = {"amdgcn", "amdgpu"},
       .intrinsicPrefix = "llvm.amdgcn.",
       .kernelConvention = CallingConv::AMDGPU_KERNEL,
       .threadIdIntrinsic = "llvm.amdgcn.workitem.id.x",
       .workgroupIdIntrinsic = "llvm.amdgcn.workgroup.id.x",
       .barrierIntrinsic = "llvm.amdgcn.s.barrier",
       .barrierNeedsFences = true,
       .workgroupScope = "workgroup",
       .deviceScope = "agent",
       .defaultTarget = "gfx942",
       .sizeRangeAttribute = "amdgpu-flat-work-group-size"},
      {.backend = nvptxBackend,
       .triple = "nvptx64-nvidia-cuda",
       .triplePrefixes = {"nvptx64", "nvptx"},
       .intrinsicPrefix = "llvm.nvvm.",
       .kernelConvention = CallingConv::PTX_Kernel,
       .threadIdIntrinsic = "llvm.nvvm.read.ptx.sreg.tid.x",
       .workgroupIdIntrinsic = "llvm.nvvm.read.ptx.sreg.ctaid.x",
       .barrierIntrinsic = "llvm.nvvm.barrier.cta.sync.aligned.all",
       .workgroupScope = "block",
       .deviceScope = "device",
       .defaultTarget = "sm_90",
       .requiredSizeAttribute = "nvvm.reqntid",
       .maxSizeAttribute = "nvvm.maxntid"}};
  return all;
}

const LlvmConventions *llvmConventionsOf(const Target &target) {
  for (const LlvmConventions &conventions : allLlvmConventions())
    if (conventions.backend == target.backend())
      return &conventions;
  return nullptr;
}

Triple tripleOf(const Target &target) {
  return Triple(llvmConventionsOf(target)->triple);
}

bool isKernel(const Function &function) {
  return function.getCallingConv() == CallingConv::SPIR_KERNEL ||
         any_of(allLlvmConventions(), [&](const LlvmConventions &conventions) {
           return function.getCallingConv() == conventions.kernelConvention;
         });
}

} // namespace lanefuzz
