// Writes a few reductions over the workgroup, in a row or in a loop. All else
// that a `gpu.func` can have is left to the other generators.

#include "gen/kernel/KernelGenerator.h"

#include "ir/ControlFlow.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace lanefuzz {

namespace {

class GpuKernelWriter {
public:
  GpuKernelWriter(MLIRContext &context, Random &random, Dim3 threads)
      : builder(UnknownLoc::get(&context), &context), random(random),
        threads(threads) {}

  OwningOpRef<ModuleOp> write(StringRef name);

private:
  Value index(int64_t value) {
    return arith::ConstantIndexOp::create(builder, value);
  }
  Value threadNumber();
  Value drawOperand(Value bits);
  Value reduce(Value value);
  Value reduceInLoop(Value first);

  ImplicitLocOpBuilder builder;
  Random &random;
  Dim3 threads;
};

} // namespace

Value GpuKernelWriter::threadNumber() {
  Value number = gpu::ThreadIdOp::create(builder, gpu::Dimension::x);
  for (auto [axis, size, stride] :
       {std::tuple(gpu::Dimension::y, threads.y, threads.x),
        {gpu::Dimension::z, threads.z, threads.x * threads.y}}) {
    if (size == 1)
      continue;
    Value id = gpu::ThreadIdOp::create(builder, axis);
    Value offset = arith::MulIOp::create(builder, id, index(stride));
    number = arith::AddIOp::create(builder, number, offset);
  }
  return number;
}

/// A float is a small whole number, so that every order gives the same sum.
Value GpuKernelWriter::drawOperand(Value bits) {
  if (random.percent(70))
    return bits;
  Value mask = arith::ConstantIntOp::create(builder, bits.getType(), 15);
  return arith::UIToFPOp::create(
      builder,
      random.pick<Type>(
          {builder.getF32Type(), builder.getF32Type(), builder.getF64Type()}),
      arith::AndIOp::create(builder, bits, mask).getResult());
}

Value GpuKernelWriter::reduce(Value value) {
  using enum gpu::AllReduceOperation;
  Type type = value.getType();
  // `minnumf` and `maxnumf` become calls of a vendor's library.
  gpu::AllReduceOperation kind =
      type.isInteger() ? random.pick({ADD, ADD, ADD, MUL, MINUI, MINSI, MAXUI,
                                      MAXSI, AND, OR, XOR})
                       : random.pick({ADD, ADD, MINIMUMF, MAXIMUMF});
  auto op = gpu::AllReduceOp::create(
      builder, value, gpu::AllReduceOperationAttr::get(type.getContext(), kind),
      /*uniform=*/true);
  if (type.isInteger() && random.percent(15)) {
    op.removeOpAttr();
    OpBuilder::InsertionGuard guard(builder);
    Block *body = builder.createBlock(&op.getBody(), {}, {type, type},
                                      {builder.getLoc(), builder.getLoc()});
    Value sum = arith::AddIOp::create(builder, body->getArgument(0),
                                      body->getArgument(1));
    gpu::YieldOp::create(builder, sum);
  }
  return op;
}

Value GpuKernelWriter::reduceInLoop(Value first) {
  Value zero = index(0), trips = index(random.between(2, 3)), one = index(1);
  Operation *loop = createCountedLoop(builder, zero, trips, one, first);
  OpBuilder::InsertionGuard guard(builder);
  Block &body = *builder.createBlock(&loop->getRegion(0), {},
                                     {zero.getType(), first.getType()},
                                     {builder.getLoc(), builder.getLoc()});
  Value total = reduce(body.getArgument(1));
  appendYield(body, arith::AddIOp::create(builder, total, first).getResult());
  return loop->getResult(0);
}

OwningOpRef<ModuleOp> GpuKernelWriter::write(StringRef name) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(builder.getLoc());
  module.get()->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                        builder.getUnitAttr());
  builder.setInsertionPointToEnd(module->getBody());
  builder.setInsertionPointToEnd(
      gpu::GPUModuleOp::create(builder, "kernels").getBody());
  Type bits = builder.getIntegerType(random.percent(75) ? 32 : 64);
  auto size = int64_t(threads.count());
  auto kernel = gpu::GPUFuncOp::create(
      builder, name, builder.getFunctionType(MemRefType::get(size, bits), {}));
  kernel->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                  builder.getUnitAttr());
  kernel.setKnownBlockSize(ArrayRef<int32_t>(
      {int32_t(threads.x), int32_t(threads.y), int32_t(threads.z)}));
  builder.setInsertionPointToEnd(&kernel.front());

  Value thread = threadNumber();
  Value own = memref::LoadOp::create(builder, kernel.getArgument(0), thread);
  Value value = own;
  for (int count = random.pick({1, 1, 2}); count != 0; --count) {
    Value operand = drawOperand(value);
    Value total = operand == value && random.percent(25) ? reduceInLoop(operand)
                                                         : reduce(operand);
    if (total.getType() != bits)
      total = arith::FPToUIOp::create(builder, bits, total);
    value = count > 1 ? arith::XOrIOp::create(builder, total, own) : total;
    unsigned position = kernel.getNumArguments();
    std::ignore = kernel.insertArgument(position, MemRefType::get(size, bits),
                                        {}, builder.getLoc());
    memref::StoreOp::create(builder, total, kernel.getArgument(position),
                            thread);
  }
  gpu::ReturnOp::create(builder);
  return module;
}

/// Real workgroups mostly have whole warps, but any number of them.
static Dim3 drawThreads(Random &random) {
  constexpr unsigned warp = 32;
  if (random.percent(60))
    return unsigned(warp * random.between(1, maxGeneratedThreads / warp));
  if (random.percent(50))
    return unsigned(random.between(1, maxGeneratedThreads));
  auto x = unsigned(random.between(1, 16)), y = unsigned(random.between(2, 8));
  return {x, y, unsigned(random.between(1, 2))};
}

KernelCase generateGpuKernel(MLIRContext &context,
                             const PartialKernelConfig &flags,
                             const Target &target, uint64_t number,
                             unsigned attempt) {
  Random random = {flags.config.seed.value_or(0),
                   llvm::xxh3_64bits("gpu.func " + std::string(target.name)),
                   number, attempt};
  KernelCase program = drawConfiguration(random, flags, target, number);
  program.how.runsOpt = flags.runsOpt.value_or(true);
  program.threads =
      flags.config.threads ? *flags.config.threads : drawThreads(random);
  // The lowering adds blocks, for which a structured loop has no room.
  if (!flags.config.passes && random.percent(90))
    program.how.pipeline.passes = {branchesFirstPass};
  context.loadDialect<arith::ArithDialect, gpu::GPUDialect,
                      memref::MemRefDialect>();
  program.mlir = printUnverified(
      *GpuKernelWriter(context, random, program.threads).write(program.kernel));
  return program;
}

} // namespace lanefuzz
