// Names instructions, and says where they stand.

#include "triage/KernelStatements.h"

#include "ir/Context.h"
#include "ir/ControlFlow.h"
#include "ir/LlvmConventions.h"
#include "ir/LlvmText.h"
#include "lowering/GpuKernel.h"
#include "triage/CaseTraits.h"

#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

namespace {

enum class Rarity : uint8_t { OfBackend, Rare, Common, Plumbing };

struct Parsed {
  explicit Parsed(const KernelCase &program)
      : module(parseOwnLlvm(program.llvmIr, context)) {
    for (Function &function : *module)
      append_range(all, make_pointer_range(instructions(function)));
  }

  LLVMContext context;
  std::unique_ptr<Module> module;
  SmallVector<Instruction *> all;
};

} // namespace

static std::string familyOf(const Instruction &instruction) {
  if (const auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return familyOf(Intrinsic::getBaseName(call->getIntrinsicID()));
  return instruction.getOpcodeName();
}

/// The known bugs in MLIR name these as `arith` does.
static StringRef nameInMlir(StringRef family) {
  static const StringMap<StringRef> names = {
      {"add", "addi"},
      {"sub", "subi"},
      {"mul", "muli"},
      {"and", "andi"},
      {"or", "ori"},
      {"xor", "xori"},
      {"shl", "shli"},
      {"lshr", "shrui"},
      {"ashr", "shrsi"},
      {"udiv", "divui"},
      {"sdiv", "divsi"},
      {"urem", "remui"},
      {"srem", "remsi"},
      {"fadd", "addf"},
      {"fsub", "subf"},
      {"fmul", "mulf"},
      {"uadd_with_overflow", "addui_extended"},
      {"umul_with_overflow", "mului_extended"},
      {"smul_with_overflow", "mulsi_extended"}};
  return names.lookup(family);
}

/// Of its result, or of what it stores, compares or takes apart.
static Type *mainTypeOf(const Instruction &instruction) {
  Type *type = instruction.getType();
  bool takesOperand = isa<CmpInst, ExtractElementInst>(instruction) ||
                      !type->isSingleValueType();
  return takesOperand && instruction.getNumOperands() != 0
             ? instruction.getOperand(0)->getType()
             : type;
}

static Rarity rarityOf(const Instruction &instruction) {
  if (const auto *call = dyn_cast<CallBase>(&instruction)) {
    const Function *callee = call->getCalledFunction();
    if (!callee || !callee->isTargetIntrinsic())
      return Rarity::Rare;
    return call->arg_empty() && !call->isConvergent() ? Rarity::Plumbing
                                                      : Rarity::OfBackend;
  }
  if (instruction.isAtomic() || instruction.isIntDivRem() ||
      isa<AllocaInst, SwitchInst>(instruction))
    return Rarity::Rare;
  if (instruction.isTerminator() ||
      isa<LoadInst, StoreInst, GetElementPtrInst, PHINode>(instruction))
    return Rarity::Plumbing;
  bool hasFloats = instruction.getType()->isFPOrFPVectorTy() ||
                   instruction.getOperand(0)->getType()->isFPOrFPVectorTy();
  return hasFloats && !isa<BitCastInst, SelectInst, InsertElementInst,
                           ExtractElementInst, ShuffleVectorInst>(instruction)
             ? Rarity::Rare
             : Rarity::Common;
}

/// Such as "fneg of <2 x half>".
static std::string withType(const Instruction &instruction) {
  Type *type = mainTypeOf(instruction);
  std::string family = familyOf(instruction);
  return type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy()
             ? formatv("{0} of {1}", family, *type).str()
             : family;
}

static SmallVector<Instruction *> notableIn(const Parsed &parsed) {
  SmallVector<Instruction *> notable = parsed.all;
  Rarity rarest = Rarity::Common;
  for (const Instruction *each : notable)
    rarest = std::min(rarest, rarityOf(*each));
  Rarity last = std::max(rarest, Rarity::Rare);
  erase_if(notable,
           [&](const Instruction *each) { return rarityOf(*each) > last; });
  return notable;
}

/// What a `gpu.func` has that its LLVM IR does not show: the operations that
/// take values from other threads, and where they run.
static Trigger describeGpuKernel(const KernelCase &program, bool withPlaces) {
  Trigger said;
  if (program.mlir.empty())
    return said;
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  parseGpuKernel(program, *context)->walk([&](mlir::Operation *op) {
    if (op->getName().getDialectNamespace() != "gpu" ||
        op->getNumOperands() == 0 || op->getNumResults() == 0)
      return;
    std::string family = familyOf(op->getName().getStringRef());
    said.insert(family);
    for (mlir::Operation *outer = op; outer; outer = outer->getParentOp())
      if (withPlaces && isLoop(outer))
        said.insert(family + " in a loop");
  });
  if (withPlaces && !said.empty() && program.threads.count() % 32 != 0)
    said.insert("partial warp");
  return said;
}

Strings notableOperationsOf(const KernelCase &program) {
  if (Trigger own = describeGpuKernel(program, /*withPlaces=*/false);
      !own.empty())
    return {own.begin(), own.end()};
  Parsed parsed(program);
  std::set<std::pair<Rarity, std::string>> ranked;
  for (const Instruction *instruction : notableIn(parsed))
    ranked.emplace(rarityOf(*instruction), familyOf(*instruction));
  auto names = make_second_range(ranked);
  return {names.begin(), names.end()};
}

/// What the lowering of calls treats apart.
static void describeCalls(const Instruction &instruction, Trigger &said) {
  auto isShared = [](const Value *value) {
    return isa<Constant>(value) && value->getType()->isPointerTy() &&
           value->getType()->getPointerAddressSpace() == SharedAddressSpace;
  };
  if (!isKernel(*instruction.getFunction()) &&
      any_of(instruction.operand_values(), isShared))
    said.insert("shared variable in a callee");
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call || isa<IntrinsicInst>(call))
    return;
  if (call->isIndirectCall())
    said.insert("indirect call");
  for (Attribute::AttrKind kind : {Attribute::InReg, Attribute::ByVal})
    if (call->getAttributes().hasAttrSomewhere(kind))
      said.insert(("call with " + Attribute::getNameFromAttrKind(kind)).str());
  for (const Type *type : call->getFunctionType()->subtypes())
    if (type->isVectorTy() && type->getScalarSizeInBits() < 8)
      said.insert("call with a vector of bits");
}

static Trigger describeStructure(const KernelCase &program,
                                 const Parsed &parsed) {
  Trigger said = {llvmIrStatement};
  if (program.how.pipeline.selector == Selector::Global)
    said.insert("GlobalISel");
  if (program.how.pipeline.opt == 0)
    said.insert("O0");
  for (const Instruction *instruction : parsed.all)
    describeCalls(*instruction, said);
  for (Function &function : *parsed.module) {
    if (function.size() < 2)
      continue;
    CycleInfo cycles;
    cycles.compute(function);
    said.insert("branch");
    if (!cycles.toplevel_cycles().empty())
      said.insert("loop");
  }
  return said;
}

/// It follows only what computes within a lane, and so errs toward false.
static bool isUniform(const Value *value, unsigned depth = 0) {
  if (const auto *parameter = dyn_cast<llvm::Argument>(value))
    return isKernel(*parameter->getParent()) || parameter->hasInRegAttr();
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return true;
  if (is_contained({"ballot", "readlane", "readfirstlane", "wave_reduce"},
                   familyOf(*instruction)))
    return true;
  bool isOwn = isa<PHINode, AllocaInst>(instruction) ||
               instruction->isAtomic() ||
               (isa<CallBase>(instruction) &&
                (cast<CallBase>(instruction)->isConvergent() ||
                 cast<CallBase>(instruction)->arg_empty()));
  return !isOwn && depth < 8 &&
         all_of(
             instruction->operand_values(),
             [&](const Value *operand) {
               return isUniform(operand, depth + 1);
             });
}

Trigger statementsAbout(const KernelCase &program) {
  Parsed parsed(program);
  Trigger said = describeStructure(program, parsed);
  said.merge(describeGpuKernel(program, /*withPlaces=*/true));
  said.insert("wave" + std::to_string(program.target().waveSize));
  for (const Instruction *instruction : parsed.all) {
    std::string family = familyOf(*instruction);
    Type *type = mainTypeOf(*instruction);
    uint64_t bits = type->getPrimitiveSizeInBits().getKnownMinValue();
    said.insert(withType(*instruction));
    for (StringRef name : {StringRef(family), nameInMlir(family)}) {
      if (name.empty())
        continue;
      said.insert(name.str());
      said.insert(formatv("{0} of {1} bits", name, bits));
      if (type->isVectorTy())
        said.insert((name + " of a vector").str());
    }
    if (bits != 0 && !isPowerOf2_64(bits))
      said.insert("odd width");
    if (isa<PHINode>(instruction) &&
        any_of(instruction->operand_values(),
               [](const Value *value) { return isUniform(value); }))
      said.insert("if that a uniform value leaves");
    const auto *call = dyn_cast<IntrinsicInst>(instruction);
    if (!call || !call->isConvergent() || call->arg_empty())
      continue;
    said.insert("cross-lane operation");
    // Where there are two, the first is what a lane without a source keeps.
    bool movesSecond = call->arg_size() > 1 && family != "readlane" &&
                       family != "wave_reduce" &&
                       call->getArgOperand(1)->getType() == call->getType();
    if (isUniform(call->getArgOperand(movesSecond)))
      said.insert(family + " of a uniform value");
  }
  return said;
}

Trigger triggerOf(const KernelCase &reduced) {
  if (Trigger own = describeGpuKernel(reduced, /*withPlaces=*/true);
      !own.empty()) {
    own.insert(llvmIrStatement);
    return own;
  }
  Parsed parsed(reduced);
  Trigger said = describeStructure(reduced, parsed);
  for (const Instruction *instruction : notableIn(parsed))
    said.insert(withType(*instruction));
  return said;
}

std::optional<KernelCase> withoutOperations(KernelCase program,
                                            const Trigger &statements) {
  Parsed parsed(program);
  bool replaced = false;
  for (Instruction *instruction : parsed.all) {
    Type *type = instruction->getType();
    if (instruction->isTerminator() || type->isTokenTy() ||
        type->isPointerTy() ||
        (!statements.contains(familyOf(*instruction)) &&
         !statements.contains(withType(*instruction))))
      continue;
    // An operand keeps the values that follow different from lane to lane.
    auto operands = instruction->operand_values();
    auto same = find_if(operands, [&](const Value *operand) {
      return operand->getType() == type && !isa<Constant>(operand);
    });
    if (!type->isVoidTy())
      instruction->replaceAllUsesWith(same != operands.end() &&
                                              !isa<PHINode>(instruction)
                                          ? *same
                                          : Constant::getNullValue(type));
    instruction->eraseFromParent();
    replaced = true;
  }
  program.llvmIr = printLlvm(*parsed.module);
  program.mlir.clear();
  return replaced ? std::optional(std::move(program)) : std::nullopt;
}

} // namespace lanefuzz
