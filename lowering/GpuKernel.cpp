// Writes out reductions over a workgroup, and converts the kernel.

#include "lowering/GpuKernel.h"

#include "ir/LlvmText.h"
#include "lowering/LlvmKernel.h"
#include "lowering/Toolchain.h"
#include "support/Error.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Utils/GPUUtils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Parser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace lanefuzz {

static Value combine(OpBuilder &builder, gpu::AllReduceOp reduce, Value left,
                     Value right) {
  if (std::optional<gpu::AllReduceOperation> kind = reduce.getOp())
    // The order of the operands is open.
    return vector::makeArithReduction(
        builder, reduce.getLoc(), gpu::convertReductionKind(*kind), left, right,
        arith::FastMathFlagsAttr::get(builder.getContext(),
                                      arith::FastMathFlags::reassoc));
  Block &body = reduce.getBody().front();
  IRMapping mapping;
  mapping.map(body.getArguments(), ValueRange{left, right});
  for (Operation &op : body.without_terminator())
    builder.clone(op, mapping);
  return mapping.lookupOrDefault(body.getTerminator()->getOperand(0));
}

/// Each thread stores its value, and then combines those of all threads.
static void writeOut(gpu::AllReduceOp reduce, gpu::GPUFuncOp kernel) {
  OpBuilder builder(reduce);
  Location location = reduce.getLoc();
  Value values = kernel.addWorkgroupAttribution(
      MemRefType::get(maxThreads, reduce.getType(), MemRefLayoutAttrInterface(),
                      gpu::AddressSpaceAttr::get(builder.getContext(),
                                                 gpu::AddressSpace::Workgroup)),
      location);
  Value zero = arith::ConstantIndexOp::create(builder, location, 0);
  Value one = arith::ConstantIndexOp::create(builder, location, 1);
  Value thread = zero, threads = one;
  for (gpu::Dimension axis :
       {gpu::Dimension::z, gpu::Dimension::y, gpu::Dimension::x}) {
    Value size = gpu::BlockDimOp::create(builder, location, axis);
    Value id = gpu::ThreadIdOp::create(builder, location, axis);
    thread = arith::AddIOp::create(
        builder, location,
        arith::MulIOp::create(builder, location, thread, size), id);
    threads = arith::MulIOp::create(builder, location, threads, size);
  }
  memref::StoreOp::create(builder, location, reduce.getValue(), values, thread);
  gpu::BarrierOp::create(builder, location);
  Value first = memref::LoadOp::create(builder, location, values, zero);
  auto loop = scf::ForOp::create(
      builder, location, one, threads, one, first,
      [&](OpBuilder &inLoop, Location, Value index, ValueRange total) {
        Value next = memref::LoadOp::create(inLoop, location, values, index);
        scf::YieldOp::create(inLoop, location,
                             combine(inLoop, reduce, total[0], next));
      });
  gpu::BarrierOp::create(builder, location);
  reduce.replaceAllUsesWith(loop.getResult(0));
  reduce.erase();
}

static void defineSize(gpu::GPUModuleOp kernels, StringRef name, Dim3 size) {
  if (kernels.lookupSymbol(name))
    return;
  std::string text = llvm::formatv(R"(
    llvm.func internal @{0}(%axis: i32) -> i64 {{
      %sizes = llvm.mlir.constant(dense<[{1}, {2}, {3}]> : vector<3xi64>)
          : vector<3xi64>
      %size = llvm.extractelement %sizes[%axis : i32] : vector<3xi64>
      llvm.return %size : i64
    })",
                                   name, size.x, size.y, size.z);
  kernels.getContext()->loadDialect<LLVM::LLVMDialect>();
  std::ignore = parseSourceString(text, kernels.getBody(),
                                  ParserConfig(kernels.getContext()));
}

/// On AMD, MLIR asks ROCm's device library for the size of a launch. This gives
/// the module those two functions, for this launch.
static void defineLaunchSizes(ModuleOp module, Dim3 threads, Dim3 grid) {
  auto kernels = *module.getOps<gpu::GPUModuleOp>().begin();
  bool asksForThreads = false, asksForGrid = false;
  kernels.walk([&](Operation *op) {
    asksForThreads |= isa<gpu::BlockDimOp, gpu::AllReduceOp, gpu::GlobalIdOp,
                          gpu::SubgroupIdOp>(op);
    asksForGrid |= isa<gpu::GridDimOp>(op);
  });
  if (asksForThreads)
    defineSize(kernels, "__ockl_get_local_size", threads);
  if (asksForGrid)
    defineSize(kernels, "__ockl_get_num_groups", grid);
}

static llvm::Expected<std::string> referenceIrOf(ModuleOp kernel,
                                                 const Target &target) {
  if (!target.backend().usesLlvm)
    return makeError(
        "a kernel is checked through LLVM IR, which {0} does not use",
        target.name);
  OwningOpRef<ModuleOp> module = kernel.clone();
  module->getContext()
      ->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                    scf::SCFDialect>();
  SmallVector<gpu::AllReduceOp> reductions;
  module->walk([&](gpu::AllReduceOp reduce) { reductions.push_back(reduce); });
  for (gpu::AllReduceOp reduce : reductions) {
    auto function = reduce->getParentOfType<gpu::GPUFuncOp>();
    if (!function || (!reduce.getOp() && !reduce.getBody().hasOneBlock()))
      return makeError(
          "gpu.all_reduce outside a gpu.func, or with branches in its body");
    writeOut(reduce, function);
  }

  llvm::Expected<Compilation> converted = createLinkedToolchain()->compile(
      {printUnverified(*module), {&target}, kinds::kernels, kinds::translated});
  if (!converted)
    return converted.takeError();
  if (const std::optional<CompileFailure> &failure = converted->failure)
    return makeError("the linked MLIR cannot convert it for the reference: {0}",
                     failure->reason);
  return converted->output;
}

void dropStatedRanges(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (auto *call = dyn_cast<llvm::CallInst>(&instruction))
        call->removeRetAttr(llvm::Attribute::Range);
}

llvm::Error setGpuKernel(KernelCase &program, ModuleOp module) {
  OwningOpRef<ModuleOp> linked = module.clone();
  if (program.target().backend() == amdgpuBackend)
    defineLaunchSizes(*linked, program.threads, program.grid);
  llvm::Expected<std::string> converted =
      referenceIrOf(*linked, program.target());
  if (!converted)
    return converted.takeError();
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> whole = parseOwnLlvm(*converted, context);
  dropStatedRanges(*whole);
  llvm::Expected<LlvmKernel> extracted = extractKernel(
      *whole->getFunction(program.kernel), program.target(), program.threads);
  if (!extracted)
    return extracted.takeError();
  program.llvmIr = printLlvm(*extracted->module);
  program.mlir = printUnverified(*linked) + "\n";
  return llvm::Error::success();
}

OwningOpRef<ModuleOp> parseGpuKernel(const KernelCase &program,
                                     MLIRContext &context) {
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      program.mlir, ParserConfig(&context, /*verifyAfterParse=*/false));
  if (!module)
    internalError("a gpu.func does not parse:\n" + program.mlir);
  return module;
}

} // namespace lanefuzz
