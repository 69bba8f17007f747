// Changes operands, opcodes and predicates, and inserts generated statements.

#include "mutators/KernelMutator.h"

#include "gen/kernel/PerLaneStatements.h"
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

/// Null unless it can be any value of its type.
static Use *drawOperand(Instruction &instruction, Random &random) {
  if (instruction.getNumOperands() == 0)
    return nullptr;
  Use &operand =
      instruction.getOperandUse(random.below(instruction.getNumOperands()));
  Type *type = operand->getType();
  bool isFree =
      !type->isPointerTy() && type->isSized() &&
      canReplaceOperandWithVariable(&instruction, operand.getOperandNo());
  return isFree ? &operand : nullptr;
}

static SmallVector<Value *> valuesThatDominate(const Use &operand) {
  Function &function = *cast<Instruction>(operand.getUser())->getFunction();
  DominatorTree dominators(function);
  SmallVector<Value *> values(make_pointer_range(function.args()));
  for (Instruction &other : instructions(function))
    if (dominators.dominates(&other, operand))
      values.push_back(&other);
  return values;
}

static bool isNumber(Type *type) {
  return !isa<ScalableVectorType>(type) && type->getScalarSizeInBits() <= 64 &&
         (type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy());
}

/// The statement takes the place of an operand, and mostly computes from it.
static void insertStatement(Instruction &instruction, Random &random,
                            const kernelgen::KernelSwarm &swarm) {
  Use *operand = drawOperand(instruction, random);
  if (!operand || isa<PHINode>(instruction) ||
      !isNumber(operand->get()->getType()))
    return;
  IRBuilder<> builder(&instruction);
  kernelgen::IrValuePool pool(builder, random, swarm);
  SmallVector<Value *> values = valuesThatDominate(*operand);
  values.push_back(*operand);
  for (Value *value : values)
    if (isNumber(value->getType()))
      pool.offer(pool.recordBits(value, kernelgen::UniformIn::Workgroup));

  Type *type = operand->get()->getType();
  Value *result = type->isFPOrFPVectorTy() ? writeFloat(pool, type)
                  : random.percent(60)     ? writeInteger(pool, type)
                                           : writeIntegerIdiom(pool, type);
  if (result->getType()->isStructTy())
    result = builder.CreateExtractValue(result, random.below(2));
  *operand = pool.convert(result, type);
}

static void changeOperand(Instruction &instruction, Random &random) {
  Use *drawn = drawOperand(instruction, random);
  if (!drawn)
    return;
  Use &operand = *drawn;
  Type *type = operand->getType();
  SmallVector<Value *> candidates = valuesThatDominate(operand);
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

KernelCase mutateKernel(KernelCase program, Random &random,
                        mlir::MLIRContext &mlirContext) {
  program.mlir.clear();
  int64_t changes = random.between(1, 3);
  for (unsigned attempt = 0; attempt < 40 && changes != 0; ++attempt) {
    LLVMContext context;
    std::unique_ptr<Module> module = parseOwnLlvm(program.llvmIr, context);
    SmallVector<Instruction *> all;
    for (Function &function : *module)
      append_range(all, make_pointer_range(instructions(function)));
    Instruction &chosen = *random.pick(all);
    if (random.percent(40))
      insertStatement(chosen, random,
                      kernelgen::drawKernelSwarm(random, program.how.pipeline,
                                                 linkedOps(program.target()),
                                                 LLVM_VERSION_MAJOR, context,
                                                 mlirContext));
    else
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
