// Edits of LLVM IR leave it valid on newer versions of LLVM too.

#include "triage/KernelEdits.h"
#include "ir/LlvmText.h"

#include "llvm/IR/Module.h"

#include <gtest/gtest.h>

namespace lanefuzz::test {

TEST(KernelEdits, ARequiredSizeKeepsItsRange) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = parseOwnLlvm(R"(
    define amdgpu_kernel void @fixed() #0 !reqd_work_group_size !0 { ret void }
    define amdgpu_kernel void @open() #0 { ret void }
    attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "other" }
    !0 = !{i32 64, i32 1, i32 1})",
                                                      context);
  removeAttributes(*module);
  auto attributesOf = [&](llvm::StringRef name) {
    return module->getFunction(name)
        ->getAttributes()
        .getFnAttrs()
        .getAsString();
  };
  EXPECT_EQ(attributesOf("fixed"), R"("amdgpu-flat-work-group-size"="64,64")");
  EXPECT_EQ(attributesOf("open"), "");
}

} // namespace lanefuzz::test
