// Classifies the arguments and results of a case.

#include "ir/ArgsAndResults.h"

#include "support/Error.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace lanefuzz {

bool isScalarType(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.isSignless() && integer.getWidth() >= 1 &&
           integer.getWidth() <= 64;
  return isa<IndexType, Float16Type, BFloat16Type, Float32Type, Float64Type>(
      type);
}

static bool isShortRow(ShapedType type) {
  return type.hasStaticShape() && type.getRank() <= 1 &&
         isScalarType(type.getElementType()) && type.getNumElements() >= 1 &&
         type.getNumElements() <= maxElements;
}

bool isValueType(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getRank() == 1 && !vector.isScalable() && isShortRow(vector);
  return isScalarType(type);
}

bool isPairType(Type type) {
  auto pair = dyn_cast<LLVM::LLVMStructType>(type);
  return pair && pair.getBody().size() == 2 &&
         llvm::all_of(pair.getBody(), isScalarType);
}

Type typeInPair(Type pair, unsigned index) {
  return cast<LLVM::LLVMStructType>(pair).getBody()[index];
}

static bool isLaneMemory(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && isShortRow(memref) && memref.getLayout().isIdentity() &&
         !memref.getMemorySpace();
}

unsigned elementBits(Type type) {
  Type element = getElementTypeOrSelf(type);
  return element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
}

unsigned elementCount(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.getNumElements() : isPairType(type) ? 2 : 1;
}

std::string Port::name() const {
  return (kind == Kind::Result ? "result " : "argument ") +
         std::to_string(position);
}

std::vector<Port> portsOf(func::FuncOp function) {
  std::vector<Port> ports;
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
    Port::Kind kind = Port::Kind::Lane;
    if (isa<MemRefType>(type))
      kind = Port::Kind::Memory;
    else if (function.getArgAttr(position, uniformAttrName))
      kind = Port::Kind::Uniform;
    ports.push_back({kind, unsigned(position), type});
  }
  for (auto [position, type] : llvm::enumerate(function.getResultTypes()))
    ports.push_back({Port::Kind::Result, unsigned(position), type});
  return ports;
}

llvm::Error checkPorts(func::FuncOp function) {
  for (const Port &port : portsOf(function)) {
    bool isMemory = port.kind == Port::Kind::Memory;
    if (!(isMemory ? isLaneMemory(port.type) : isValueType(port.type)))
      return makeError("{0} has the type {1}", port.name(), port.type);
  }
  if (function.getBody().getNumArguments() != function.getNumArguments())
    return makeError("the gpu.func declares workgroup or private memory, which "
                     "a case cannot use; pass a memref argument instead");
  return llvm::Error::success();
}

} // namespace lanefuzz
