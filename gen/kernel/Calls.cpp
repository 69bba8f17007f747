// Writes a call together with its callee, and returns.

#include "gen/kernel/FunctionWriter.h"

using namespace llvm;

namespace lanefuzz::kernelgen {

static constexpr unsigned maxCallDepth = 2;

/// What a caller has settled ahead of writing a callee.
struct FunctionWriter::Callee {
  struct Parameter {
    Value *argument;
    Facts facts;
    /// For a pointer to the thread's own memory.
    std::optional<OwnMemory> memory;
    bool isInRegister = false, isByValue = false;
  };

  AttributeList attributes(LLVMContext &context) const;

  /// The first two are the buffers for outputs and inputs.
  SmallVector<Parameter> parameters;
  FunctionType *type = nullptr;
  CallingConv::ID convention = CallingConv::C;
  Place place;
  bool isInlined = false;
  Facts *returned = nullptr;
};

AttributeList FunctionWriter::Callee::attributes(LLVMContext &context) const {
  SmallVector<AttributeSet> all;
  for (const Parameter &parameter : parameters) {
    AttrBuilder each(context);
    if (parameter.isInRegister)
      each.addAttribute(Attribute::InReg);
    if (parameter.isByValue)
      each.addByValAttr(ArrayType::get(Type::getInt32Ty(context),
                                       parameter.memory->bytes / 4))
          .addAlignmentAttr(std::min(parameter.memory->bytes, 16U));
    all.push_back(AttributeSet::get(context, each));
  }
  return AttributeList::get(context, {}, {}, all);
}

Function *FunctionWriter::writeCallee(const Callee &callee) {
  Function *added = Function::Create(callee.type, Function::InternalLinkage,
                                     "callee", state.module);
  added->setAttributes(callee.attributes(added->getContext()));
  added->setCallingConv(callee.convention);
  added->setConvergent();
  if (!callee.isInlined)
    added->addFnAttr(Attribute::NoInline);

  FunctionWriter writer(state, *added);
  writer.place = callee.place;
  writer.output = added->getArg(0);
  writer.pool.input = added->getArg(1);
  for (auto [parameter, value] :
       drop_begin(zip_equal(callee.parameters, added->args()), 2))
    if (const std::optional<OwnMemory> &memory = parameter.memory)
      writer.ownMemory.push_back({&value, memory->bytes, memory->isOnStack});
    else
      writer.pool.offer(writer.pool.record(&value, parameter.facts));
  writer.start();
  writer.writeBody();
  *callee.returned = *callee.returned & writer.returned;
  return added;
}

void FunctionWriter::writeCall() {
  if (place.calls >= maxCallDepth)
    return;
  Facts result = exactValue;
  Callee callee = {{{output}, {pool.input}}};
  callee.returned = &result;
  callee.convention = random.percent(30) ? CallingConv::Fast : CallingConv::C;
  callee.isInlined = random.percent(15);
  // The callee has no barrier, and no member mask of the caller's.
  callee.place = {std::min(place.uniform, UniformIn::Wave),
                  place.isConvergenceFixed};
  callee.place.depth = place.depth;
  callee.place.loops = place.loops;
  callee.place.calls = place.calls + 1;

  // With that many, some go on the stack.
  int64_t count =
      random.percent(8) ? random.between(12, 36) : random.between(1, 4);
  for (; count != 0; --count) {
    bool isInRegister = place.isConvergenceFixed && random.percent(25) &&
                        target.backend().hasScalarRegisters && count < 5;
    Type *type =
        random.percent(40) ? builder.getInt32Ty() : random.pick(swarm.types);
    Value *argument = pool.take(type, isInRegister ? waveValue : Facts());
    Facts known = pool.factsOf(argument);
    // Uniform operands are there to be uniform for the compiler.
    if (!isInRegister)
      known.uniform = UniformIn::Lane;
    callee.parameters.push_back({argument, known, {}, isInRegister});
  }
  bool passesMemory = !ownMemory.empty() && random.percent(50);
  if (passesMemory) {
    OwnMemory memory = random.pick(ownMemory);
    bool isByValue = isa<AllocaInst>(memory.pointer) && random.percent(40);
    callee.parameters.push_back({memory.pointer, {}, memory, false, isByValue});
  }

  SmallVector<Type *> results(random.pick({0, 1, 1, 1, 1, 2, 3}));
  for (Type *&type : results)
    type = random.pick(swarm.types);
  auto arguments = map_to_vector(callee.parameters, [](const auto &parameter) {
    return parameter.argument;
  });
  callee.type = FunctionType::get(
      results.empty()       ? builder.getVoidTy()
      : results.size() == 1 ? results.front()
                            : StructType::get(builder.getContext(), results),
      map_to_vector(arguments, std::mem_fn(&Value::getType)), false);

  // Which lanes run an indirect callee together is left open.
  bool isIndirect = random.percent(12) && !swarm.usesTokens;
  if (isIndirect) {
    callee.place.uniform = UniformIn::Lane;
    callee.place.isConvergenceFixed = false;
  }
  Value *address = writeCallee(callee);
  if (isIndirect) {
    Value *other = writeCallee(callee);
    address = builder.CreateSelect(pool.takeCondition(drawUniformity()),
                                   address, other);
  }
  SmallVector<OperandBundleDef> bundles;
  if (pool.token)
    bundles.emplace_back("convergencectrl", pool.token);
  CallInst *call = builder.CreateCall(callee.type, address, arguments, bundles);
  call->setAttributes(callee.attributes(builder.getContext()));
  call->setCallingConv(callee.convention);
  call->setConvergent();
  call->setTailCall(!passesMemory && random.percent(50));
  if (!results.empty())
    pool.offer(pool.record(call, result));
}

void FunctionWriter::writeReturn(size_t mark) {
  auto takeResult = [&](Type *type) {
    Value *value = pool.take(type);
    returned = returned & pool.factsOf(value);
    return value;
  };
  // Each path through a kernel needs an output that the reference can check.
  if (place.calls == 0)
    storeOutput(pool.takeVariable(builder.getInt32Ty(), exactValue));
  Type *type = function.getReturnType();
  Value *result = nullptr;
  if (auto *members = dyn_cast<StructType>(type)) {
    result = PoisonValue::get(type);
    for (auto [index, member] : enumerate(members->elements()))
      result = builder.CreateInsertValue(result, takeResult(member), index);
  } else if (!type->isVoidTy()) {
    result = takeResult(type);
  }
  builder.SetInsertPoint(result ? builder.CreateRet(result)
                                : builder.CreateRetVoid());
  release(mark);
}

} // namespace lanefuzz::kernelgen
