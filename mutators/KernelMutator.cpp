// Changes operands, opcodes and predicates.

#include "mutators/KernelMutator.h"

#include "ir/Inputs.h"
#include "ir/LlvmText.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefuzz {

static void changeOperand(Instruction &instruction, Random &random) {
  if (instruction.getNumOperands() == 0)
    return;
  Use &operand =
      instruction.getOperandUse(random.below(instruction.getNumOperands()));
  Type *type = operand->getType();
  if (type->isPointerTy() || !type->isSized() ||
      !canReplaceOperandWithVariable(&instruction, operand.getOperandNo()))
    return;

  Function &function = *instruction.getFunction();
  DominatorTree dominators(function);
  SmallVector<Value *> candidates;
  for (Value &parameter : function.args())
    candidates.push_back(&parameter);
  for (Instruction &other : instructions(function))
    if (dominators.dominates(&other, operand))
      candidates.push_back(&other);
  erase_if(candidates, [&](Value *value) { return value->getType() != type; });

  unsigned bits = type->getScalarSizeInBits();
  if (type->isIntOrIntVectorTy() && bits <= 64 &&
      (candidates.empty() || random.percent(40)))
    operand = ConstantInt::get(type, APInt(64, random.percent(50)
                                                   ? random.below(64)
                                                   : edgeValue(random, bits))
                                         .zextOrTrunc(bits));
  else if (!candidates.empty())
    operand = random.pick(candidates);
}

static void changeOperation(Instruction &instruction, Random &random) {
  using Op = Instruction::BinaryOps;
  if (auto *compare = dyn_cast<CmpInst>(&instruction)) {
    compare->setPredicate(CmpInst::Predicate(
        isa<ICmpInst>(compare)
            ? random.between(CmpInst::FIRST_ICMP_PREDICATE,
                             CmpInst::LAST_ICMP_PREDICATE)
            : random.between(CmpInst::FCMP_OEQ, CmpInst::FCMP_UNE)));
  } else if (isa<BinaryOperator>(instruction)) {
    Op opcode = instruction.getType()->isFPOrFPVectorTy()
                    ? random.pick({Op::FAdd, Op::FSub, Op::FMul})
                    : random.pick({Op::Add, Op::Sub, Op::Mul, Op::And, Op::Or,
                                   Op::Xor});
    bool swaps = random.percent(50);
    ReplaceInstWithInst(&instruction, BinaryOperator::Create(
                                          opcode, instruction.getOperand(swaps),
                                          instruction.getOperand(!swaps)));
  } else if (auto *branch = dyn_cast<BranchInst>(&instruction);
             branch && branch->isConditional()) {
    branch->swapSuccessors();
  } else {
    changeOperand(instruction, random);
  }
}

KernelCase mutateKernel(KernelCase program, Random &random) {
  program.mlir.clear();
  int64_t changes = random.between(1, 3);
  for (unsigned attempt = 0; attempt < 40 && changes != 0; ++attempt) {
    LLVMContext context;
    std::unique_ptr<Module> module = parseOwnLlvm(program.llvmIr, context);
    SmallVector<Instruction *> all;
    for (Function &function : *module)
      append_range(all, make_pointer_range(instructions(function)));
    Instruction &chosen = *random.pick(all);
    (random.percent(50) ? changeOperand : changeOperation)(chosen, random);
    if (std::string text = printLlvm(*module);
        text != program.llvmIr && !errorToBool(verifyLlvm(*module))) {
      program.llvmIr = std::move(text);
      --changes;
    }
  }
  return program;
}

} // namespace lanefuzz
