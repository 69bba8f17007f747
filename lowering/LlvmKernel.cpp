// Extracts a function, moves it to its target, and wraps it if it is no kernel.

#include "lowering/LlvmKernel.h"

#include "ir/KernelCase.h"
#include "ir/LlvmText.h"
#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefuzz {

Function *changeParameters(Function &kernel,
                           function_ref<bool(const llvm::Argument &)> keeps,
                           ArrayRef<Type *> added) {
  SmallVector<llvm::Argument *> kept;
  SmallVector<Type *> types;
  SmallVector<AttributeSet> attributes;
  AttributeList before = kernel.getAttributes();
  for (llvm::Argument &parameter : make_filter_range(kernel.args(), keeps)) {
    kept.push_back(&parameter);
    types.push_back(parameter.getType());
    attributes.push_back(before.getParamAttrs(parameter.getArgNo()));
  }
  append_range(types, added);
  Function *copy =
      Function::Create(FunctionType::get(kernel.getReturnType(), types, false),
                       kernel.getLinkage(), "", kernel.getParent());
  copy->copyAttributesFrom(&kernel);
  copy->copyMetadata(&kernel, 0);
  copy->setAttributes(AttributeList::get(kernel.getContext(),
                                         before.getFnAttrs(), {}, attributes));
  copy->removeFnAttr(Attribute::Memory);
  copy->takeName(&kernel);
  copy->splice(copy->begin(), &kernel);
  for (auto [old, parameter] : zip(kept, copy->args())) {
    parameter.takeName(old);
    old->replaceAllUsesWith(&parameter);
  }
  kernel.replaceAllUsesWith(copy);
  kernel.eraseFromParent();
  return copy;
}

/// IR that was written for no backend has its stack in generic memory.
static void moveAllocas(Function &function, unsigned space) {
  SmallVector<AllocaInst *> generic;
  for (Instruction &instruction : instructions(function))
    if (auto *slot = dyn_cast<AllocaInst>(&instruction);
        slot && slot->getAddressSpace() == GenericAddressSpace &&
        space != GenericAddressSpace)
      generic.push_back(slot);
  for (AllocaInst *old : generic) {
    auto *moved =
        new AllocaInst(old->getAllocatedType(), space, old->getArraySize(),
                       old->getAlign(), "", old->getIterator());
    moved->takeName(old);
    for (User *user : make_early_inc_range(old->users()))
      if (auto *marker = cast<Instruction>(user);
          marker->isLifetimeStartOrEnd())
        marker->eraseFromParent();
    old->replaceAllUsesWith(
        new AddrSpaceCastInst(moved, old->getType(), "", old->getIterator()));
    old->eraseFromParent();
  }
}

static Error moveToTarget(Module &module, const Target &target) {
  const LlvmConventions &conventions = *llvmConventionsOf(target);
  Triple triple = tripleOf(target);
  module.setTargetTriple(triple);
  module.setDataLayout(triple.computeDataLayout());
  for (Function &function : module) {
    StringRef name = function.getName();
    for (const LlvmConventions &other : allLlvmConventions())
      if (&other != &conventions && name.starts_with(other.intrinsicPrefix))
        return makeError("it calls {0}, which {1} lacks", name, target.name);
    if (function.isTargetIntrinsic() &&
        !name.starts_with(conventions.intrinsicPrefix))
      return makeError("it calls {0}, which {1} lacks", name, target.name);
    // NVPTX answers __nvvm_reflect itself.
    if (function.isDeclaration() && !function.isIntrinsic() &&
        (name != "__nvvm_reflect" || target.backend() != nvptxBackend))
      return makeError(
          "it uses @{0}, which has no body; link its definition in", name);
    if (isKernel(function))
      function.setCallingConv(conventions.kernelConvention);
    StringRef features =
        function.getFnAttribute("target-features").getValueAsString();
    if (function.getFnAttribute("target-cpu").getValueAsString() !=
            StringRef(target.chip.name) ||
        features.contains(target.waveSize == 64 ? "+wavefrontsize32"
                                                : "+wavefrontsize64")) {
      function.removeFnAttr("target-cpu");
      function.removeFnAttr("target-features");
    }
    function.setComdat(nullptr);
    moveAllocas(function, module.getDataLayout().getAllocaAddrSpace());
  }
  for (GlobalVariable &variable : module.globals()) {
    if (variable.isDeclaration() &&
        variable.getAddressSpace() != SharedAddressSpace)
      return makeError("it uses @{0}, which has no initializer",
                       variable.getName());
    variable.setComdat(nullptr);
  }
  module.getComdatSymbolTable().clear();
  return Error::success();
}

static SmallVector<unsigned, 3> numbersIn(const Function &function,
                                          StringRef attribute) {
  SmallVector<unsigned, 3> numbers;
  if (!attribute.empty())
    for (StringRef text :
         split(function.getFnAttribute(attribute).getValueAsString(), ','))
      if (unsigned number = 0; to_integer(text.trim(), number) && number != 0)
        numbers.push_back(number);
  return numbers;
}

/// The size that the kernel requires, or else the user's, or else one wave as
/// far as the kernel allows.
static Dim3 threadsFor(const Function &function, const Target &target,
                       std::optional<Dim3> asked) {
  const LlvmConventions &conventions = *llvmConventionsOf(target);
  SmallVector<unsigned, 3> required =
      numbersIn(function, conventions.requiredSizeAttribute);
  if (const MDNode *size = function.getMetadata("reqd_work_group_size");
      size && required.empty())
    for (const MDOperand &axis : size->operands())
      if (auto *number = mdconst::dyn_extract<ConstantInt>(axis))
        required.push_back(number->getLimitedValue(UINT32_MAX));
  if (!required.empty()) {
    required.resize(3, 1);
    return {required[0], required[1], required[2]};
  }
  if (asked)
    return *asked;
  unsigned threads = target.waveSize;
  if (auto range = numbersIn(function, conventions.sizeRangeAttribute);
      range.size() == 2)
    threads = std::min(std::max(threads, range[0]), range[1]);
  if (auto most = numbersIn(function, conventions.maxSizeAttribute);
      !most.empty())
    threads = std::min(threads, most[0]);
  return threads;
}

namespace {

/// Builds the kernel around a plain function. Each argument and the result has
/// a buffer, with an element for each thread, except that an `inreg` argument
/// is the kernel's own.
class Wrapper {
public:
  Wrapper(Function &callee, const Target &target, LlvmKernel &result)
      : callee(callee), module(*callee.getParent()),
        conventions(*llvmConventionsOf(target)), result(result),
        builder(callee.getContext()) {}

  Error build();

private:
  Error declareKernel();
  Value *sliceOf(Value *buffer, uint64_t bytes) {
    return builder.CreateInBoundsGEP(ArrayType::get(builder.getInt8Ty(), bytes),
                                     buffer, thread);
  }
  Value *passPointer(llvm::Argument &parameter, Value *buffer);
  Value *pass(llvm::Argument &parameter, Value *given);

  /// Memory that a lane's slice is copied to before the call, and from after
  /// it.
  struct Copy {
    Value *place, *slice;
    uint64_t bytes;
  };

  Function &callee;
  Module &module;
  const LlvmConventions &conventions;
  LlvmKernel &result;
  IRBuilder<> builder;
  Value *thread = nullptr;
  SmallVector<Copy> copies;
};

} // namespace

/// Integers fill whole bytes in memory, so that no bit is unspecified.
static Type *storedType(Type *type) {
  if (!type->isIntOrIntVectorTy())
    return type;
  return type->getWithNewBitWidth(
      std::max<uint64_t>(PowerOf2Ceil(type->getScalarSizeInBits()), 8));
}

Error Wrapper::declareKernel() {
  Type *buffer = builder.getPtrTy(GlobalAddressSpace);
  SmallVector<Type *> types;
  for (llvm::Argument &parameter : callee.args()) {
    Type *type = parameter.getType();
    unsigned space = type->isPointerTy() ? type->getPointerAddressSpace()
                                         : GenericAddressSpace;
    bool isUniform = parameter.hasInRegAttr();
    if (!type->isSized() ||
        !is_contained({GenericAddressSpace, GlobalAddressSpace,
                       SharedAddressSpace, ConstantAddressSpace,
                       PrivateAddressSpace},
                      space) ||
        (isUniform && space == PrivateAddressSpace))
      return makeError("lanefuzz cannot make up argument {0}, of type {1}{2}",
                       parameter.getArgNo(), *type, isUniform ? " inreg" : "");
    result.isPerLane.push_back(!isUniform);
    types.push_back(space == ConstantAddressSpace ||
                            (isUniform && space == SharedAddressSpace)
                        ? type
                    : isUniform && !type->isPointerTy() ? storedType(type)
                                                        : buffer);
  }
  result.hasResultBuffer = !callee.getReturnType()->isVoidTy();
  if (result.hasResultBuffer)
    types.push_back(buffer);

  // A name that every assembler takes.
  std::string name = ("kernel_" + callee.getName()).str();
  std::ranges::replace_if(
      name, [](char letter) { return !isAlnum(letter); }, '_');
  Function *kernel = result.kernel =
      Function::Create(FunctionType::get(builder.getVoidTy(), types, false),
                       Function::ExternalLinkage, name, module);
  kernel->setCallingConv(conventions.kernelConvention);
  kernel->setConvergent();
  // The kernel sets the float mode. It needs the thread's id, whatever the
  // function promises of itself.
  for (Attribute attribute : callee.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute()
            ? !attribute.getKindAsString().starts_with("amdgpu-no-")
            : attribute.hasAttribute(Attribute::StrictFP))
      kernel->addFnAttr(attribute);
  for (auto [own, parameter] : zip(kernel->args(), callee.args()))
    own.setName(parameter.hasName() ? parameter.getName() + ".in" : "in");
  if (result.hasResultBuffer)
    kernel->getArg(callee.arg_size())->setName("out");
  return Error::success();
}

/// Each lane points at a slice of its own.
Value *Wrapper::passPointer(llvm::Argument &parameter, Value *buffer) {
  Type *type = parameter.getType();
  unsigned space = type->getPointerAddressSpace();
  if (parameter.hasInRegAttr())
    return builder.CreateAddrSpaceCast(buffer, type);
  uint64_t threads = PowerOf2Ceil(result.threads.count());
  uint64_t bytes = std::clamp<uint64_t>(seededBufferBytes / threads, 1, 512);
  Type *pointee = parameter.getPointeeInMemoryValueType();
  if (space != SharedAddressSpace && space != PrivateAddressSpace && !pointee)
    return builder.CreateAddrSpaceCast(sliceOf(buffer, bytes), type);

  bytes = pointee
              ? alignTo(module.getDataLayout().getTypeAllocSize(pointee), 16)
              : std::min<uint64_t>(bytes / 2, 128);
  Align alignment = std::max(parameter.getParamAlign().valueOrOne(), Align(16));
  Value *place = nullptr;
  if (space == SharedAddressSpace) {
    Type *all = ArrayType::get(builder.getInt8Ty(), bytes * threads);
    auto *variable = new GlobalVariable(
        module, all, false, GlobalValue::InternalLinkage, UndefValue::get(all),
        "shared", nullptr, GlobalValue::NotThreadLocal, SharedAddressSpace);
    variable->setAlignment(alignment);
    place = sliceOf(variable, bytes);
  } else {
    AllocaInst *slot =
        builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), bytes));
    slot->setAlignment(alignment);
    place = slot;
  }
  Copy &copy = copies.emplace_back(Copy{place, sliceOf(buffer, bytes), bytes});
  builder.CreateMemCpy(place, Align(16), copy.slice, Align(16), bytes);
  return builder.CreateAddrSpaceCast(place, type);
}

Value *Wrapper::pass(llvm::Argument &parameter, Value *given) {
  Type *type = parameter.getType(), *stored = storedType(type);
  if (type->isPointerTy())
    return passPointer(parameter, given);
  if (!parameter.hasInRegAttr())
    given = builder.CreateLoad(stored,
                               builder.CreateInBoundsGEP(stored, given, thread),
                               parameter.getName());
  return stored == type ? given : builder.CreateTrunc(given, type);
}

Error Wrapper::build() {
  if (result.threads.count() != result.threads.x)
    return makeError("a plain function runs in a workgroup of one dimension");
  if (Error error = declareKernel())
    return error;
  Function &kernel = *result.kernel;
  builder.SetInsertPoint(
      BasicBlock::Create(module.getContext(), "entry", &kernel));
  builder.setIsFPConstrained(kernel.hasFnAttribute(Attribute::StrictFP));
  thread = builder.CreateCall(
      module.getOrInsertFunction(conventions.threadIdIntrinsic,
                                 builder.getInt32Ty()),
      {}, "thread");
  SmallVector<Value *> arguments;
  for (auto [parameter, given] : zip(callee.args(), kernel.args()))
    arguments.push_back(pass(parameter, &given));

  CallInst *call = builder.CreateCall(&callee, arguments);
  call->setCallingConv(callee.getCallingConv());
  call->setAttributes(
      callee.getAttributes().removeFnAttributes(module.getContext()));
  if (builder.getIsFPConstrained())
    call->addFnAttr(Attribute::StrictFP);
  for (const Copy &copy : copies)
    builder.CreateMemCpy(copy.slice, Align(16), copy.place, Align(16),
                         copy.bytes);
  if (result.hasResultBuffer) {
    Type *stored = storedType(call->getType());
    builder.CreateStore(
        stored == call->getType() ? call : builder.CreateZExt(call, stored),
        builder.CreateInBoundsGEP(stored, kernel.getArg(callee.arg_size()),
                                  thread));
  }
  builder.CreateRetVoid();

  callee.setLinkage(GlobalValue::InternalLinkage);
  // A shader cannot be called.
  if (!is_contained(
          {CallingConv::C, CallingConv::Fast, CallingConv::PTX_Device},
          callee.getCallingConv())) {
    InlineFunctionInfo info;
    if (InlineResult inlined = InlineFunction(*call, info);
        !inlined.isSuccess())
      return makeError("a kernel can neither call nor inline it: {0}",
                       inlined.getFailureReason());
    removeUnreachedGlobals(kernel);
  }
  return Error::success();
}

Expected<LlvmKernel> extractKernel(const Function &function,
                                   const Target &target,
                                   std::optional<Dim3> threads) {
  if (!llvmConventionsOf(target))
    return makeError("{0} does not go through LLVM IR", target.name);
  ValueToValueMapTy copies;
  LlvmKernel result{CloneModule(
      *function.getParent(), copies, [&](const GlobalValue *global) {
        return global == &function || !isa<Function>(global) ||
               !global->use_empty();
      })};
  Module &module = *result.module;
  auto &copy = *cast<Function>(copies[&function]);
  removeUnreachedGlobals(copy);
  StripDebugInfo(module);
  module.setSourceFileName("");
  if (Error error = moveToTarget(module, target))
    return error;

  result.threads = threadsFor(copy, target, threads);
  result.kernel = &copy;
  if (isKernel(copy))
    copy.setLinkage(GlobalValue::ExternalLinkage);
  else if (Error error = Wrapper(copy, target, result).build())
    return error;
  if (Error error = verifyLlvm(module))
    return makeError("it is not valid IR for {0}: {1}", target.name,
                     toString(std::move(error)));
  return result;
}

} // namespace lanefuzz
