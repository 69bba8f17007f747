// Follows each address back to the buffer, and adds up its offset.

#include "gen/kernel/BufferResources.h"

#include "ir/KernelCase.h"
#include "launch/ChipFeature.h"

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

/// The last word of a raw resource of 32-bit elements, whose offsets are
/// checked against its size.
static uint32_t rawFlags(const Target &target) {
  return target.has(ChipFeature::WideBufferResource) ? 0
         : target.has(ChipFeature::BufferOobSelect)  ? 0x31027000
                                                     : 0x27000;
}

/// One instruction must take it whole, and it must be aligned.
static bool suitsResource(const Instruction &access) {
  Type *type = getLoadStoreType(&access);
  uint64_t bytes = type->getPrimitiveSizeInBits() / 8;
  return isPowerOf2_64(bytes) && bytes <= 16 &&
         getLoadStoreAlignment(&access) >= bytes &&
         (!type->isVectorTy() || type->getScalarSizeInBits() >= 16) &&
         !type->getScalarType()->isBFloatTy() && !type->isIntegerTy(128);
}

void accessThroughResource(llvm::Argument &buffer, const Target &target,
                           Random &random) {
  Function &function = *buffer.getParent();
  IRBuilder<> builder(&*function.getEntryBlock().getFirstInsertionPt());
  constexpr unsigned resourceAddressSpace = 8;
  Value *resource = builder.CreateIntrinsic(
      builder.getPtrTy(resourceAddressSpace),
      Intrinsic::amdgcn_make_buffer_rsrc,
      {&buffer, builder.getInt16(0), builder.getInt64(seededBufferBytes),
       builder.getInt32(rawFlags(target))});

  for (Instruction &access : make_early_inc_range(instructions(function))) {
    Value *address = getLoadStorePointerOperand(&access), *base = address;
    SmallVector<GetElementPtrInst *> steps;
    while (auto *step = dyn_cast_or_null<GetElementPtrInst>(base))
      base = steps.emplace_back(step)->getPointerOperand();
    if (base != &buffer || !suitsResource(access) || random.percent(15))
      continue;

    builder.SetInsertPoint(&access);
    Value *zero = builder.getInt32(0), *offset = zero;
    for (GetElementPtrInst *step : reverse(steps)) {
      Value *part = builder.CreateTrunc(
          emitGEPOffset(&builder, function.getDataLayout(), step),
          zero->getType());
      offset = offset == zero ? part : builder.CreateAdd(offset, part);
    }
    if (auto *store = dyn_cast<StoreInst>(&access))
      builder.CreateIntrinsic(
          builder.getVoidTy(), Intrinsic::amdgcn_raw_ptr_buffer_store,
          {store->getValueOperand(), resource, offset, zero, zero});
    else
      access.replaceAllUsesWith(builder.CreateIntrinsic(
          access.getType(), Intrinsic::amdgcn_raw_ptr_buffer_load,
          {resource, offset, zero, zero}));
    access.eraseFromParent();
    RecursivelyDeleteTriviallyDeadInstructions(address);
  }
}

} // namespace lanefuzz::kernelgen
