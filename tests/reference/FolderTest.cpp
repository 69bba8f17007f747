// The reference against LLVM's constant folder, on each scalar operation at
// edge values.

#include "exec/reference/Reference.h"
#include "gen/SingleOpCase.h"
#include "ir/OpTable.h"
#include "lowering/Kernel.h"
#include "lowering/Toolchain.h"
#include "tests/support/Cases.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

#include <gtest/gtest.h>

using namespace lanefuzz;
using namespace lanefuzz::test;

using Bits = std::vector<uint64_t>;

/// One thread, which applies the row to its arguments with no guard.
static Case bareCase(const OpRow &row, mlir::Type t, mlir::Type u,
                     llvm::ArrayRef<int64_t> immediates) {
  mlir::OpBuilder builder(&context());
  llvm::SmallVector<mlir::Type> operands, results;
  for (const OperandRule &rule : row.operands)
    operands.push_back(typeOfSlot(rule.slot, t, u));
  for (Slot slot : row.results)
    results.push_back(typeOfSlot(slot, t, u));
  mlir::Location nowhere = builder.getUnknownLoc();
  auto function = mlir::func::FuncOp::create(
      nowhere, "f", builder.getFunctionType(operands, results));
  builder.setInsertionPointToStart(function.addEntryBlock());
  mlir::Operation *op =
      row.build(builder, function.getArguments(), results, immediates);
  mlir::func::ReturnOp::create(builder, nowhere, op->getResults());
  return {function, {{&target("gfx942")}, 1}};
}

static std::set<uint64_t> edgesOf(mlir::Type type) {
  unsigned width = elementBits(type);
  uint64_t top = 1ULL << (width - 1), all = top * 2 - 1;
  std::set<uint64_t> edges;
  for (uint64_t bits :
       Bits{0, 1, 3, width - 1, width, top - 1, top, all - 6, all})
    edges.insert(bits & all);
  if (auto real = dyn_cast<mlir::FloatType>(type))
    for (double number : {1.0, -1.0, 2.5, -96.0})
      edges.insert(mlir::FloatAttr::get(real, number)
                       .getValue()
                       .bitcastToAPInt()
                       .getZExtValue());
  return edges;
}

static std::vector<Bits> edgeTuples(mlir::TypeRange types) {
  if (types.empty())
    return {Bits()};
  std::vector<Bits> tuples;
  for (const Bits &rest : edgeTuples(types.drop_back()))
    for (uint64_t bits : edgesOf(types.back()))
      tuples.emplace_back(rest).push_back(bits);
  return tuples;
}

/// The kernel loads its arguments in order, and stores its results in order.
/// Poison gives nothing.
static std::vector<std::optional<uint64_t>>
fold(llvm::Function &kernel, llvm::ArrayRef<uint64_t> arguments) {
  using namespace llvm;
  DenseMap<Value *, Constant *> known;
  auto valueOf = [&](Value *value) {
    return isa<Constant>(value) ? cast<Constant>(value) : known.lookup(value);
  };
  auto bitsType = [&](Value *value) {
    return IntegerType::get(kernel.getContext(),
                            value->getType()->getScalarSizeInBits());
  };
  std::vector<std::optional<uint64_t>> results;
  for (Instruction &each : instructions(kernel)) {
    SmallVector<Constant *> operands(map_range(each.operand_values(), valueOf));
    if (isa<LoadInst>(each)) {
      known[&each] = ConstantExpr::getBitCast(
          ConstantInt::get(bitsType(&each), arguments.consume_front()),
          each.getType());
    } else if (isa<StoreInst>(each)) {
      auto *bits = operands[0] ? dyn_cast<ConstantInt>(ConstantExpr::getBitCast(
                                     operands[0], bitsType(operands[0])))
                               : nullptr;
      results.push_back(bits ? std::optional(bits->getZExtValue())
                             : std::nullopt);
    } else if (!is_contained(operands, nullptr)) {
      known[&each] =
          ConstantFoldInstOperands(&each, operands, kernel.getDataLayout());
    }
  }
  return results;
}

/// Returns how many results were defined.
static unsigned compare(const Case &program, Toolchain &toolchain) {
  KernelModule wrapped = wrapInKernels(&program);
  Compilation lowered =
      orDie(toolchain.compile({wrapped.text, program.config.pipeline,
                               kinds::kernels, kinds::translated}));
  llvm::LLVMContext llvmContext;
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> module =
      llvm::parseAssemblyString(lowered.output, problem, llvmContext);
  llvm::Function *kernel =
      module ? module->getFunction(wrapped.kernels.front()) : nullptr;
  if (!kernel)
    return 0;

  Reference reference(program);
  unsigned defined = 0;
  for (const Bits &arguments :
       edgeTuples(program.function().getArgumentTypes())) {
    Inputs inputs;
    for (uint64_t bits : arguments)
      inputs.push_back({bits});
    Evaluation evaluation = reference.evaluate(inputs);
    for (auto [output, folded] :
         llvm::zip(evaluation.outputs, fold(*kernel, arguments))) {
      Lane lane = output.values.front();
      defined += lane.isDefined();
      if (lane.isDefined() && folded != lane.bits) {
        ADD_FAILURE() << program.print() << "on "
                      << testing::PrintToString(arguments)
                      << " the reference gives " << lane.bits << ", and LLVM "
                      << testing::PrintToString(folded);
        return defined;
      }
    }
  }
  return defined;
}

TEST(ConstantFolder, AgreesWithTheReferenceWhereverThatIsDefined) {
  std::unique_ptr<Toolchain> toolchain = createLinkedToolchain();
  for (const OpRow &row : opTable()) {
    if (row.category != Category::Scalar)
      continue;
    for (auto [t, u] : typesOfRow(row, target("gfx942"), context())) {
      if (!isScalarType(t) || !isScalarType(u))
        continue;
      llvm::SmallVector<int64_t> immediates = defaultForm(row).immediates;
      do
        EXPECT_GT(compare(bareCase(row, t, u, immediates), *toolchain), 0U)
            << row.name();
      while (!immediates.empty() &&
             immediates.front()++ < row.immediates.front().max);
    }
  }
}
