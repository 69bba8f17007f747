// A function for each edit, and the list of them.

#include "triage/KernelEdits.h"

#include "ir/LlvmText.h"
#include "lowering/LlvmKernel.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefuzz {

static bool isPlainValue(const Instruction &instruction) {
  return instruction.getType()->isSized() && !instruction.use_empty();
}

static void replace(Instruction &instruction, Value *with) {
  instruction.replaceAllUsesWith(with);
  instruction.eraseFromParent();
}

template <bool Last>
static void keepOneSuccessor(Instruction &branch) {
  BasicBlock *block = branch.getParent();
  unsigned kept = Last ? branch.getNumSuccessors() - 1 : 0;
  for (unsigned index : seq(branch.getNumSuccessors()))
    if (index != kept)
      branch.getSuccessor(index)->removePredecessor(block,
                                                    /*KeepOneInputPHIs=*/true);
  ReplaceInstWithInst(&branch, BranchInst::Create(branch.getSuccessor(kept)));
}

static bool branches(const Instruction &instruction) {
  return instruction.isTerminator() && instruction.getNumSuccessors() > 1;
}

template <bool Last>
static Value *operandOfItsType(const Instruction &instruction) {
  Value *found = nullptr;
  for (Value *operand : instruction.operands())
    if (operand->getType() == instruction.getType() &&
        operand != &instruction && !isa<Constant>(operand) && (Last || !found))
      found = operand;
  return found;
}

template <bool Last>
static KernelEdit replaceWithOperand() {
  return {"replace with an operand",
          [](const Instruction &instruction) {
            return isPlainValue(instruction) &&
                   operandOfItsType<Last>(instruction) &&
                   (!Last || operandOfItsType<true>(instruction) !=
                                 operandOfItsType<false>(instruction));
          },
          [](Instruction &instruction) {
            if (Value *operand = operandOfItsType<Last>(instruction))
              replace(instruction, operand);
          }};
}

/// The first value of its type that the entry block computes before it.
static void replaceWithEarliest(Instruction &instruction) {
  for (Instruction &earlier : instruction.getFunction()->getEntryBlock()) {
    if (&earlier == &instruction)
      return;
    if (earlier.getType() == instruction.getType())
      return replace(instruction, &earlier);
  }
}

ArrayRef<KernelEdit> kernelEdits() {
  static const KernelEdit edits[] = {
      {"take the first successor", branches, keepOneSuccessor<false>},
      {"take the last successor", branches, keepOneSuccessor<true>},
      {"remove",
       [](const Instruction &instruction) {
         return instruction.use_empty() && !instruction.isTerminator();
       },
       [](Instruction &instruction) { instruction.eraseFromParent(); }},
      {"inline",
       [](const Instruction &instruction) {
         const auto *call = dyn_cast<CallInst>(&instruction);
         const Function *callee = call ? call->getCalledFunction() : nullptr;
         return callee && !callee->isDeclaration() && callee->hasOneUse();
       },
       [](Instruction &call) {
         InlineFunctionInfo info;
         std::ignore = InlineFunction(cast<CallInst>(call), info, false,
                                      nullptr, /*InsertLifetime=*/false);
       }},
      replaceWithOperand<false>(),
      replaceWithOperand<true>(),
      {"replace with zero", isPlainValue,
       [](Instruction &instruction) {
         replace(instruction, Constant::getNullValue(instruction.getType()));
       }},
      {"replace with the earliest value", isPlainValue, replaceWithEarliest},
      {"remove a case",
       [](const Instruction &instruction) {
         const auto *choice = dyn_cast<SwitchInst>(&instruction);
         return choice && choice->getNumCases() != 0;
       },
       [](Instruction &instruction) {
         auto &choice = cast<SwitchInst>(instruction);
         choice.case_begin()->getCaseSuccessor()->removePredecessor(
             choice.getParent(), true);
         choice.removeCase(choice.case_begin());
       }},
      {"remove flags",
       [](const Instruction &instruction) {
         return instruction.hasPoisonGeneratingAnnotations();
       },
       [](Instruction &instruction) {
         instruction.dropPoisonGeneratingAnnotations();
       }},
  };
  return edits;
}

bool canBeOutput(const Instruction &instruction) {
  Type *type = instruction.getType();
  return isKernel(*instruction.getFunction()) && !instruction.isTerminator() &&
         (type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy()) &&
         type->getScalarSizeInBits() % 8 == 0;
}

Function *makeOutput(Instruction &instruction, const Target &target) {
  IRBuilder<> builder(instruction.getContext());
  Function *kernel = changeParameters(
      *instruction.getFunction(), [](const llvm::Argument &) { return true; },
      builder.getPtrTy(/*AddrSpace=*/1));
  llvm::Argument *buffer = kernel->getArg(kernel->arg_size() - 1);
  buffer->setName("observed");
  BasicBlock *block = instruction.getParent();
  block->splitBasicBlock(*instruction.getInsertionPointAfterDef());
  block->getTerminator()->eraseFromParent();

  Function &threadId = *cast<Function>(
      kernel->getParent()
          ->getOrInsertFunction(llvmConventionsOf(target)->threadIdIntrinsic,
                                builder.getInt32Ty())
          .getCallee());
  Value *thread = nullptr;
  for (Instruction &earlier : kernel->getEntryBlock())
    if (auto *call = dyn_cast<CallInst>(&earlier);
        call && call->getCalledFunction() == &threadId)
      thread = call;
  builder.SetInsertPoint(block);
  if (!thread)
    thread = builder.CreateCall(&threadId);
  builder.CreateStore(&instruction,
                      builder.CreateGEP(instruction.getType(), buffer, thread));
  builder.CreateRetVoid();
  return kernel;
}

Function *removeUnusedParameters(Function &kernel) {
  return changeParameters(
      kernel, [](const llvm::Argument &each) { return !each.use_empty(); }, {});
}

static AttributeList essentialOf(AttributeList list, LLVMContext &context) {
  AttributeList kept;
  for (unsigned index : list.indexes())
    for (Attribute attribute : list.getAttributes(index))
      if (!attribute.isStringAttribute() &&
          is_contained({Attribute::Convergent, Attribute::NoInline,
                        Attribute::InReg, Attribute::ByVal, Attribute::ByRef,
                        Attribute::StructRet, Attribute::ElementType},
                       attribute.getKindAsEnum()))
        kept = kept.addAttributeAtIndex(context, index, attribute);
  return kept;
}

void removeAttributes(Module &module) {
  LLVMContext &context = module.getContext();
  for (NamedMDNode &node : make_early_inc_range(module.named_metadata()))
    node.eraseFromParent();
  for (Function &function : module) {
    Attribute sizeRange =
        function.getFnAttribute("amdgpu-flat-work-group-size");
    if (!function.isIntrinsic())
      function.setAttributes(essentialOf(function.getAttributes(), context));
    // Trunk's verifier rejects a required size without it.
    if (sizeRange.isValid() && function.hasMetadata("reqd_work_group_size"))
      function.addFnAttr(sizeRange);
    for (Instruction &instruction : instructions(function)) {
      instruction.dropUnknownNonDebugMetadata();
      if (auto *call = dyn_cast<CallBase>(&instruction))
        call->setAttributes(essentialOf(call->getAttributes(), context));
    }
  }
}

void removeRequiredSize(Function &kernel, const Target &target) {
  const LlvmConventions &conventions = *llvmConventionsOf(target);
  kernel.setMetadata("reqd_work_group_size", nullptr);
  for (StringRef name :
       {conventions.requiredSizeAttribute, conventions.sizeRangeAttribute,
        conventions.maxSizeAttribute})
    kernel.removeFnAttr(name);
}

void cleanUp(Function &kernel) {
  for (Function &function : *kernel.getParent()) {
    if (function.isDeclaration())
      continue;
    EliminateUnreachableBlocks(function);
    for (BasicBlock &block : make_early_inc_range(function)) {
      if (block.getSinglePredecessor())
        FoldSingleEntryPHINodes(&block);
      MergeBlockIntoPredecessor(&block);
    }
    SmallVector<WeakTrackingVH> candidates(
        make_pointer_range(instructions(function)));
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(candidates);
  }
  removeUnreachedGlobals(kernel);
}

void nameValues(Module &module) {
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    for (llvm::Argument &parameter : function.args())
      if (!parameter.hasName())
        parameter.setName("arg");
    for (BasicBlock &block : function) {
      if (!block.hasName())
        block.setName(block.isEntryBlock() ? "entry" : "block");
      for (Instruction &instruction : block)
        if (!instruction.hasName() && !instruction.getType()->isVoidTy())
          instruction.setName(isa<GetElementPtrInst>(instruction)
                                  ? "at"
                                  : instruction.getOpcodeName());
    }
  }
}

} // namespace lanefuzz
