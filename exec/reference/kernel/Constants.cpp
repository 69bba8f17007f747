// The values that all threads start with: constants, global variables and the
// kernel's arguments.

#include "exec/reference/kernel/Step.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalAlias.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::kernelref {

using Status = KernelEvaluation::Status;
using Space = Object::Space;

/// What the runtimes of both vendors give.
static constexpr uint64_t bufferAlignment = 256;
static constexpr uint64_t maxVariableBytes = 1 << 28;

static void broadcast(Values values) {
  for (unsigned part = 0; part < values.parts(); ++part)
    values[part].fill(Scalar(values[part][0]));
}

Execution::Stored &Execution::allocate(const Value &value) {
  Stored &stored = constants[&value];
  const Layout &layout = layouts.of(value.getType());
  stored.rows.resize(layout.parts.size());
  stored.values = {stored.rows.data(), &layout};
  return stored;
}

Values Execution::valuesOf(const Constant &constant) {
  if (auto known = constants.find(&constant); known != constants.end())
    return known->second.values;
  Values values = allocate(constant).values;
  if (values.layout->isSupported)
    evaluateConstant(constant, values);
  else
    stop(Status::Unsupported, nullptr,
         "a constant has a type that is too large, or is not supported");
  broadcast(values);
  return values;
}

/// It writes lane 0.
void Execution::evaluateConstant(const Constant &constant, Values values) {
  auto splat = [&](const APInt &bits) {
    for (unsigned element = 0; element < values.elements(); ++element)
      values.setInteger(element, 0, {bits, APInt(bits.getBitWidth(), 0)});
  };
  if (isa<UndefValue>(constant)) {
    for (unsigned part = 0; part < values.parts(); ++part)
      values[part][0] = Scalar::anything(
          values.width(part),
          isa<PoisonValue>(constant) ? Cause::Poison : Cause::Undef);
  } else if (constant.isNullValue()) {
    return;
  } else if (const auto *integer = dyn_cast<ConstantInt>(&constant)) {
    splat(integer->getValue());
  } else if (const auto *real = dyn_cast<ConstantFP>(&constant)) {
    splat(real->getValue().bitcastToAPInt());
  } else if (const auto *alias = dyn_cast<GlobalAlias>(&constant)) {
    values[0][0] = valuesOf(*alias->getAliasee())[0][0];
  } else if (const auto *global = dyn_cast<GlobalValue>(&constant)) {
    // An initializer may hold the variable's own address.
    bool isNew = !objects.contains(global);
    Object *object = objectOf(*global);
    if (!object)
      return;
    values[0].fill(Memory::pointerTo(*object, 0, values.width()));
    const auto *variable = dyn_cast<GlobalVariable>(global);
    if (isNew && variable && object->space != Space::Shared)
      initialize(*object, 0, *variable->getInitializer());
  } else if (isa<ConstantExpr>(constant)) {
    LaneSet first = LaneSet::first(1);
    Step step = {*this, nullptr, constant, first, {}, {}, values};
    for (const Value *operand : constant.operand_values())
      step.in.push_back(valuesOf(*cast<Constant>(operand)));
    if (!isStopped())
      evaluateOperator(step);
  } else if (isa<ConstantAggregate, ConstantDataSequential>(constant)) {
    for (unsigned index = 0, part = 0; part < values.parts(); ++index) {
      Values element = valuesOf(*constant.getAggregateElement(index));
      for (unsigned own = 0; own < element.parts(); ++own)
        values[part++][0] = element[own][0];
    }
  } else {
    stop(Status::Unsupported, &constant, "is a constant that is not supported");
  }
}

Object &Execution::dynamicSharedMemory() {
  if (!dynamicShared)
    dynamicShared = &memory.add({Space::Shared, launch.dynamicSharedBytes, 16});
  return *dynamicShared;
}

Object *Execution::objectOf(const GlobalValue &global) {
  if (isa<Function>(global))
    return objects[&global] = &memory.add({Space::Code, 0, 1, &global, false});
  const auto *variable = dyn_cast<GlobalVariable>(&global);
  bool isShared = global.getAddressSpace() == SharedSpace;
  bool isSized = variable && variable->getValueType()->isSized();
  uint64_t size =
      isSized ? uint64_t(dataLayout.getTypeAllocSize(variable->getValueType()))
              : 0;
  if (isShared && size == 0)
    return &dynamicSharedMemory();
  if (!isSized || size > maxVariableBytes ||
      (!isShared && !variable->hasInitializer())) {
    stop(Status::Unsupported, nullptr,
         "the variable @" + global.getName() +
             " is not defined in the module, or is too large");
    return nullptr;
  }
  hasStaticSharedMemory |= isShared;
  Align alignment =
      variable->getAlign().value_or(dataLayout.getPreferredAlign(variable));
  bool isConstant =
      variable->isConstant() || global.getAddressSpace() == ConstantSpace;
  Object &object = memory.add({isShared ? Space::Shared : Space::Global, size,
                               alignment.value(), &global, !isConstant});
  if (!isShared && variable->getInitializer()->isNullValue())
    object.filler = {};
  return objects[&global] = &object;
}

void Execution::place(Object &object, uint64_t offset, Values values) {
  SmallVector<Byte, 16> bytes(values.layout->storeSize);
  layouts.pack(values, 0, bytes);
  for (auto [index, byte] : enumerate(bytes))
    object.cellAt(offset + index).value = byte;
}

void Execution::initialize(Object &object, uint64_t offset,
                           const Constant &contents) {
  Type *type = contents.getType();
  if (isa<UndefValue>(contents) || isStopped() ||
      (contents.isNullValue() && !object.filler.unknown))
    return;
  if (const auto *data = dyn_cast<ConstantDataSequential>(&contents)) {
    for (auto [index, byte] : enumerate(data->getRawDataValues().bytes()))
      object.cellAt(offset + index).value = {byte};
  } else if (auto *structure = dyn_cast<StructType>(type)) {
    for (unsigned index = 0; index < structure->getNumElements(); ++index)
      initialize(
          object,
          offset +
              dataLayout.getStructLayout(structure)->getElementOffset(index),
          *contents.getAggregateElement(index));
  } else if (auto *array = dyn_cast<ArrayType>(type)) {
    uint64_t stride = dataLayout.getTypeAllocSize(array->getElementType());
    for (uint64_t index = 0; index < array->getNumElements(); ++index)
      initialize(object, offset + index * stride,
                 *contents.getAggregateElement(index));
  } else if (Values values = valuesOf(contents); !isStopped()) {
    place(object, offset, values);
  }
}

void Execution::bindArgument(const llvm::Argument &argument,
                             const Argument &given) {
  Values values = allocate(argument).values;
  Type *type = argument.getType();
  Type *pointee = argument.getPointeeInMemoryValueType();
  uint64_t size = pointee ? uint64_t(dataLayout.getTypeStoreSize(pointee))
                          : values.layout->storeSize;
  auto refuse = [&](const Twine &reason) {
    stop(Status::Unsupported, nullptr,
         "argument " + Twine(argument.getArgNo()) + " " + reason);
  };
  bool isBuffer = given.kind == Argument::Kind::Buffer;
  if (!values.layout->isSupported)
    return refuse("has a type that is too large, or is not supported");
  if (given.kind != Argument::Kind::Null && (pointee || !isBuffer) &&
      given.bytes.size() < size)
    return refuse(formatv("needs {0} bytes", size));
  if (isBuffer &&
      (!type->isPointerTy() ||
       (!pointee && !is_contained({GenericSpace, GlobalSpace, ConstantSpace},
                                  type->getPointerAddressSpace()))))
    return refuse("is no pointer to global memory, and so cannot be a buffer");

  if (pointee || isBuffer) {
    Object object = {pointee ? Space::Arguments : Space::Global,
                     given.bytes.size(), bufferAlignment, &argument};
    object.isWritable = !pointee && !argument.onlyReadsMemory();
    object.initial = given.bytes;
    if (pointee) {
      object.size = dataLayout.getTypeAllocSize(pointee);
      object.filler = Byte::anything(Cause::Choice);
    }
    objects[&argument] = &memory.add(std::move(object));
    values[0][0] = Memory::pointerTo(*objects[&argument], 0, values.width());
  } else if (given.kind == Argument::Kind::Scalar) {
    SmallVector<Byte, 16> bytes;
    for (uint8_t byte : given.bytes)
      bytes.push_back({byte});
    layouts.unpack(bytes, values, 0);
  }
  LaneSet first = LaneSet::first(1);
  Step step = {*this, nullptr, kernel.front().front(), first};
  applyAttributes(step, values, type, argument.getAttributes());
  if (isStopped())
    evaluation.reason =
        formatv("argument {0} breaks the promise of one of its attributes",
                argument.getArgNo());
  broadcast(values);
}

static void placeNumber(Object &object, uint64_t offset, unsigned size,
                        uint64_t number) {
  for (unsigned index = 0; index < size; ++index)
    object.cellAt(offset + index).value = {uint8_t(number >> 8 * index)};
}

static unsigned dimensionsOf(const Launch &launch) {
  unsigned dimensions = 1;
  for (unsigned axis : {1, 2})
    if (launch.grid[axis] * launch.threads[axis] > 1)
      dimensions = axis + 1;
  return dimensions;
}

Object &Execution::argumentSegment() {
  if (segment)
    return *segment;
  SmallVector<uint64_t> offsets;
  uint64_t end = 0;
  for (const llvm::Argument &argument : kernel.args()) {
    Type *pointee = argument.getParamByRefType();
    Type *type = pointee ? pointee : argument.getType();
    offsets.push_back(alignTo(
        end, dataLayout.getValueOrABITypeAlignment(
                 pointee ? argument.getParamAlign() : MaybeAlign(), type)));
    end = offsets.back() + dataLayout.getTypeAllocSize(type);
  }
  // The implicit arguments are those of code object version 5.
  uint64_t implicit = implicitArgumentsOffset = alignTo(end, 8);
  segment = &memory.add({Space::Arguments,
                         implicit + 256,
                         bufferAlignment,
                         nullptr,
                         false,
                         {},
                         Byte::anything(Cause::Choice)});
  for (auto [argument, offset] : zip(kernel.args(), offsets)) {
    if (!argument.hasByRefAttr()) {
      place(*segment, offset, valuesOf(argument));
      continue;
    }
    Object &pointee = *objects[&argument];
    for (uint64_t index = 0; index < pointee.size; ++index)
      segment->cellAt(offset + index) = pointee.cellAt(index);
  }
  for (unsigned axis = 0; axis < 3; ++axis) {
    placeNumber(*segment, implicit + 4 * axis, 4, launch.grid[axis]);
    placeNumber(*segment, implicit + 12 + 2 * axis, 2, launch.threads[axis]);
    // The size of a last, partial workgroup, and the offset of the grid.
    placeNumber(*segment, implicit + 18 + 2 * axis, 2, 0);
    placeNumber(*segment, implicit + 40 + 8 * axis, 8, 0);
  }
  placeNumber(*segment, implicit + 64, 2, dimensionsOf(launch));
  return *segment;
}

Object &Execution::dispatchPacket() {
  if (packet)
    return *packet;
  packet = &memory.add({Space::Arguments,
                        64,
                        64,
                        nullptr,
                        false,
                        {},
                        Byte::anything(Cause::Choice)});
  for (unsigned axis = 0; axis < 3; ++axis) {
    placeNumber(*packet, 4 + 2 * axis, 2, launch.threads[axis]);
    placeNumber(*packet, 12 + 4 * axis, 4,
                launch.grid[axis] * launch.threads[axis]);
  }
  return *packet;
}

} // namespace lanefuzz::kernelref
