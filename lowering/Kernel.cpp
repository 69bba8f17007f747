// Builds the kernel around a case.

#include "lowering/Kernel.h"

#include "ir/IntrinsicCalls.h"
#include "ir/TrunkSyntax.h"
#include "lowering/BallotStandIn.h"
#include "lowering/PortLayout.h"
#include "lowering/backends/Descriptor.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lanefuzz {

static Type storedType(Type type) {
  Type element = getElementTypeOrSelf(type);
  if (element.isIntOrIndex())
    element =
        IntegerType::get(type.getContext(), storedBits(elementBits(type)));
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.clone(element) : element;
}

static Type argumentType(const Port &port, const Config &config) {
  if (port.kind == Port::Kind::Uniform)
    return storedType(port.type);
  Attribute space =
      descriptorOf(*config.pipeline.target).bufferSpace(port.type.getContext());
  return MemRefType::get(
      config.threads * (port.kind == Port::Kind::Memory ? port.elements() : 1),
      storedType(port.type), MemRefLayoutAttrInterface(), space);
}

namespace {

class KernelBuilder {
public:
  KernelBuilder(const Case &program, Block *module)
      : program(program), builder(OpBuilder::atBlockEnd(module)),
        location(builder.getUnknownLoc()) {}

  void build(StringRef name);

private:
  Value convert(Value value, Type type);
  Value load(Value buffer, Value index, Type type);
  void store(Value value, Value buffer, Value index);
  Value indexInBuffer(MemRefType slice, ValueRange indices);
  void redirectAccess(Operation *access, Value buffer);

  const Case &program;
  OpBuilder builder;
  Location location;
  Value thread;
};

} // namespace

/// Converts between a type and its stored type, in either direction.
Value KernelBuilder::convert(Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  if (getElementTypeOrSelf(from).isIndex() ||
      getElementTypeOrSelf(type).isIndex())
    return arith::IndexCastUIOp::create(builder, location, type, value);
  if (elementBits(from) < elementBits(type))
    return arith::ExtUIOp::create(builder, location, type, value);
  return arith::TruncIOp::create(builder, location, type, value);
}

Value KernelBuilder::load(Value buffer, Value index, Type type) {
  return convert(memref::LoadOp::create(builder, location, buffer, index),
                 type);
}

void KernelBuilder::store(Value value, Value buffer, Value index) {
  memref::StoreOp::create(builder, location,
                          convert(value, storedType(value.getType())), buffer,
                          index);
}

Value KernelBuilder::indexInBuffer(MemRefType slice, ValueRange indices) {
  if (indices.empty())
    return thread;
  Value size =
      arith::ConstantIndexOp::create(builder, location, slice.getNumElements());
  Value first = arith::MulIOp::create(builder, location, thread, size);
  return arith::AddIOp::create(builder, location, first, indices.front());
}

/// Moves a load or a store from the lane's memref to its slice of `buffer`.
void KernelBuilder::redirectAccess(Operation *access, Value buffer) {
  builder.setInsertionPoint(access);
  if (auto old = dyn_cast<memref::LoadOp>(access)) {
    Value index = indexInBuffer(old.getMemRefType(), old.getIndices());
    old.replaceAllUsesWith(load(buffer, index, old.getType()));
  } else {
    auto written = cast<memref::StoreOp>(access);
    Value index = indexInBuffer(written.getMemRefType(), written.getIndices());
    store(written.getValueToStore(), buffer, index);
  }
  access->erase();
}

void KernelBuilder::build(StringRef name) {
  OwningOpRef<func::FuncOp> copy = program.function().clone();
  Block &body = copy->front();
  std::vector<Port> ports = portsOf(*copy);
  unsigned threads = program.config.threads;
  SmallVector<Type> types = llvm::map_to_vector(ports, [&](const Port &port) {
    return argumentType(port, program.config);
  });

  auto kernel = gpu::GPUFuncOp::create(builder, location, name,
                                       builder.getFunctionType(types, {}));
  kernel->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                  builder.getUnitAttr());
  if (program.config.knownSize)
    kernel.setKnownBlockSize(ArrayRef<int32_t>{int32_t(threads), 1, 1});
  descriptorOf(*program.config.pipeline.target).annotateKernel(kernel, threads);
  Block &entry = kernel.getBody().front();
  builder.setInsertionPointToStart(&entry);
  thread = gpu::ThreadIdOp::create(builder, location, gpu::Dimension::x);

  for (auto [port, input, argument] :
       llvm::zip(ports, body.getArguments(), entry.getArguments())) {
    builder.setInsertionPointToEnd(&entry);
    if (port.kind == Port::Kind::Lane)
      input.replaceAllUsesWith(load(argument, thread, port.type));
    else if (port.kind == Port::Kind::Uniform)
      input.replaceAllUsesWith(convert(argument, port.type));
    else
      for (Operation *access : llvm::to_vector(input.getUsers()))
        redirectAccess(access, argument);
  }

  Operation *exit = body.getTerminator();
  entry.getOperations().splice(entry.end(), body.getOperations());
  builder.setInsertionPoint(exit);
  for (auto [result, buffer] :
       llvm::zip(exit->getOperands(),
                 entry.getArguments().drop_front(body.getNumArguments())))
    store(result, buffer, thread);
  gpu::ReturnOp::create(builder, location);
  exit->erase();
}

/// A name that every assembler takes, and that no earlier kernel has.
static std::string nameKernel(StringRef function, const Strings &taken) {
  std::string name = ("kernel_" + function).str();
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c); }, '_');
  while (llvm::is_contained(taken, name))
    name += "_" + std::to_string(taken.size());
  return name;
}

KernelModule wrapInKernels(ArrayRef<const Case *> programs,
                           const MlirSpelling &spelling) {
  OpBuilder builder(programs.front()->function().getContext());
  Location location = builder.getUnknownLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(location);
  module.get()->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                        builder.getUnitAttr());
  builder.setInsertionPointToStart(module->getBody());
  auto kernels = gpu::GPUModuleOp::create(builder, location, "kernels");

  Strings names;
  for (const Case *program : programs) {
    names.push_back(nameKernel(program->function().getName(), names));
    KernelBuilder(*program, kernels.getBody()).build(names.back());
  }
  const Target &target = *programs.front()->config.pipeline.target;
  restoreIntrinsicCalls(kernels, target);
  if (!spelling.hasGpuBallot)
    standInForBallots(kernels, target);
  descriptorOf(target).annotateModule(*module, target);
  respellForTrunk(kernels, spelling.opsWithClauses);
  return {printUnverified(*module) + "\n", std::move(names)};
}

} // namespace lanefuzz
