// Calls, returns and the stack, and the promises that attributes and metadata
// make of a value.

#include "exec/reference/kernel/Access.h"
#include "exec/reference/kernel/Wave.h"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefuzz::kernelref {

static constexpr unsigned maxCallDepth = 1000;
static constexpr uint64_t maxStackSlotBytes = 1 << 20;

void requireDefined(Step &step, Values values) {
  for (unsigned part = 0; part < values.parts(); ++part)
    for (unsigned lane : step.active)
      if (values[part][lane].isPoisonOrUndef())
        return step.undefinedIn(lane,
                                "has poison or undef for a noundef value");
}

static void poisonUnless(Step &step, Values values,
                         function_ref<bool(const Integer &)> holds) {
  for (unsigned element = 0; element < values.elements(); ++element) {
    for (unsigned lane : step.active) {
      Integer value = values.integerAt(element, lane);
      if (holds(value))
        continue;
      value.uncertainty.add({Cause::Poison});
      values.setInteger(element, lane, value);
    }
  }
}

static void requireNonNull(Step &step, Values values) {
  poisonUnless(step, values,
               [](const Integer &value) { return !value.bits.isZero(); });
}

static void requireAligned(Step &step, Values values, uint64_t alignment) {
  poisonUnless(step, values, [&](const Integer &value) {
    return value.bits.urem(alignment) == 0;
  });
}

static void requireNotOfClass(Step &step, Values values, Type *type,
                              FPClassTest excluded) {
  if (excluded && type->isFPOrFPVectorTy())
    poisonUnless(step, values, [&](const Integer &value) {
      APFloat real(type->getScalarType()->getFltSemantics(), value.bits);
      return !(real.classify() & excluded);
    });
}

void applyAttributes(Step &step, Values values, Type *type,
                     AttributeSet attributes) {
  if (!attributes.hasAttributes())
    return;
  if (Attribute range = attributes.getAttribute(Attribute::Range);
      range.isValid())
    poisonUnless(step, values, [&](const Integer &value) {
      return range.getRange().contains(value.bits);
    });
  if (attributes.hasAttribute(Attribute::NonNull))
    requireNonNull(step, values);
  if (MaybeAlign alignment = attributes.getAlignment();
      alignment && !attributes.getByValType())
    requireAligned(step, values, alignment->value());
  requireNotOfClass(step, values, type, attributes.getNoFPClass());
  if (attributes.hasAttribute(Attribute::NoUndef))
    requireDefined(step, values);
  uint64_t bytes = attributes.getDereferenceableBytes();
  for (unsigned lane : bytes ? step.active : LaneSet())
    locate(step, lane, values[0][lane],
           {.size = bytes, .space = type->getPointerAddressSpace()});
}

void applyMetadata(Step &step) {
  const auto &instruction = cast<Instruction>(step.op);
  if (!instruction.hasMetadataOtherThanDebugLoc())
    return;
  auto numberAt = [](const MDNode *node, unsigned index) -> const APInt & {
    return mdconst::extract<ConstantInt>(node->getOperand(index))->getValue();
  };
  if (const MDNode *ranges = instruction.getMetadata(LLVMContext::MD_range))
    poisonUnless(step, step.out, [&](const Integer &value) {
      for (unsigned index = 0; index < ranges->getNumOperands(); index += 2)
        if (ConstantRange::getNonEmpty(numberAt(ranges, index),
                                       numberAt(ranges, index + 1))
                .contains(value.bits))
          return true;
      return false;
    });
  if (instruction.hasMetadata(LLVMContext::MD_nonnull))
    requireNonNull(step, step.out);
  if (const MDNode *alignment = instruction.getMetadata(LLVMContext::MD_align))
    requireAligned(step, step.out, numberAt(alignment, 0).getZExtValue());
  if (instruction.hasMetadata(LLVMContext::MD_noundef))
    requireDefined(step, step.out);
}

Scalar Wave::addStackSlot(const Value &pointer, uint64_t size,
                          Align alignment) {
  Object &slot = execution.memory.add(
      {Object::Space::Private, size, alignment.value(), &pointer});
  frames.back().stackSlots.push_back(slot.id);
  return Memory::pointerTo(slot, 0, valuesOf(pointer).width());
}

void Wave::allocate(Step &step) {
  const auto &alloca = cast<AllocaInst>(step.op);
  uint64_t stride =
      execution.dataLayout.getTypeAllocSize(alloca.getAllocatedType());
  for (unsigned lane : step.active) {
    const Scalar &count = step.in[0][0][lane];
    uint64_t size = SaturatingMultiply(count.bits, stride);
    if (!count.isKnown() || size > maxStackSlotBytes)
      return step.unsupported("has a size that is unknown or above 1 MiB");
    step.out[0][lane] = addStackSlot(alloca, size, alloca.getAlign());
  }
}

void Wave::copyToStack(const llvm::Argument &parameter, const LaneSet &lanes) {
  Type *type = parameter.getParamByValType();
  uint64_t size = execution.dataLayout.getTypeAllocSize(type);
  Align alignment = parameter.getParamAlign().value_or(
      execution.dataLayout.getABITypeAlign(type));
  Step step = {execution, this, parameter.getParent()->front().front(), lanes};
  Row &pointers = valuesOf(parameter)[0];
  for (unsigned lane : lanes) {
    beginAccess(step);
    Scalar slot = addStackSlot(parameter, size, alignment);
    copyMemory(step, lane, slot, {size}, pointers[lane], {size});
    pointers[lane] = slot;
  }
}

Mask Wave::call(Step &step) {
  const auto &site = cast<CallBase>(step.op);
  const Row &targets = valuesOf(*site.getCalledOperand())[0];
  Scalar target = targets[step.active.lowest()];
  LaneSet lanes = step.active.where([&](unsigned lane) {
    return targets[lane].bits == target.bits &&
           targets[lane].note == target.note;
  });
  execution.dependOn(target.uncertainty.rule);
  const Object *object = execution.memory.objectOf(target);
  const auto *callee = object && object->address == target.bits
                           ? dyn_cast_or_null<Function>(object->origin)
                           : nullptr;
  if (!callee)
    step.undefinedIn(lanes.lowest(), "calls what is no function");
  else if (target.note != Note::Pointer)
    step.unsupported("calls a function that the reference cannot determine");
  else if (callee->isDeclaration())
    execution.stop(KernelEvaluation::Status::Unsupported, nullptr,
                   "the function @" + callee->getName() +
                       " is called, but the module does not define it");
  else if (callee->isVarArg())
    step.unsupported("calls a function with variable arguments");
  else if (callee->getFunctionType() != site.getFunctionType() ||
           callee->getCallingConv() != site.getCallingConv())
    step.undefined("differs from its callee in type or calling convention");
  else if (frames.size() >= maxCallDepth)
    step.unsupported("is more than " + Twine(maxCallDepth) + " calls deep");
  if (execution.isStopped())
    return 0;

  Step passing = {execution, this, site, lanes};
  trace({execution,
         this,
         site,
         lanes,
         {},
         {},
         {nullptr, &execution.layouts.of(Type::getVoidTy(site.getContext()))}});
  enter(*callee, maskOf(lanes), isConvergenceAgreed());
  for (auto [parameter, given] : zip_equal(callee->args(), step.in)) {
    Values own = valuesOf(parameter);
    std::copy_n(given.rows, given.parts(), own.rows);
    unsigned index = parameter.getArgNo();
    for (AttributeList list : {site.getAttributes(), callee->getAttributes()})
      applyAttributes(passing, own, parameter.getType(),
                      list.getParamAttrs(index));
    if (parameter.hasByValAttr())
      copyToStack(parameter, lanes);
    if (execution.isAmd && parameter.hasInRegAttr())
      for (unsigned part = 0; part < own.parts(); ++part)
        if (!uniformValue(CoreLanes(own[part], lanes), lanes))
          step.undefined("has an inreg argument that is not uniform");
  }
  return maskOf(lanes);
}

void Wave::finishCall(Step &step) {
  const auto &site = cast<CallBase>(step.op);
  applyFloatFlags(step);
  applyAttributes(step, step.out, site.getType(), site.getRetAttributes());
  applyMetadata(step);
}

void Wave::leave(Step &step) {
  if (frames.size() == 1)
    return;
  const Frame &caller = frames[frames.size() - 2];
  const Function &function = *cast<Instruction>(step.op).getFunction();
  Step returning = {execution,
                    this,
                    *caller.next,
                    step.active,
                    {},
                    step.in,
                    valuesOf(*caller.next, caller)};
  if (step.in.empty())
    return;
  passOn(returning);
  for (const Guess &open : frames.back().guesses)
    blur(returning.out, open.lanes & maskOf(step.active));
  applyAttributes(returning, returning.out, function.getReturnType(),
                  function.getAttributes().getRetAttrs());
  finishCall(returning);
  trace(returning);
}

} // namespace lanefuzz::kernelref
