// Builds the cases of one operation.

#include "gen/SingleOpCase.h"

#include "gen/SwarmConfig.h"
#include "ir/ArgsAndResults.h"
#include "ir/ControlFlow.h"
#include "ir/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

OpForm defaultForm(const OpRow &row) {
  OpForm form;
  for (const Immediate &immediate : row.immediates)
    form.immediates.push_back(immediate.defaultValue());
  // A size or a width of 4 suits every target.
  for (auto [value, immediate] : llvm::zip(form.immediates, row.immediates))
    if (row.allowsImmediates && !immediate.usual && immediate.max == 128)
      value = 4;
  return form;
}

std::vector<std::pair<Type, Type>>
typesOfRow(const OpRow &row, const Target &target, MLIRContext &context) {
  Builder builder(&context);
  Type i32 = builder.getI32Type();
  if (!llvm::is_contained(row.results, Slot::T) &&
      !llvm::is_contained(
          llvm::map_range(row.operands, std::mem_fn(&OperandRule::slot)),
          Slot::T))
    return {{i32, i32}};

  SmallVector<Type> types = {i32,
                             builder.getI1Type(),
                             builder.getI8Type(),
                             builder.getI16Type(),
                             builder.getI64Type(),
                             builder.getF16Type(),
                             builder.getBF16Type(),
                             builder.getF32Type(),
                             builder.getF64Type()};
  if (row.category == Category::CrossLane || row.opName == "llvm.bitcast")
    llvm::append_range(types, vectorTypes(context));
  bool converts = llvm::is_contained(row.results, Slot::U);
  if (converts)
    types.push_back(builder.getIndexType());
  llvm::erase_if(types,
                 [&](Type type) { return !targetHasType(target, type); });

  std::vector<std::pair<Type, Type>> pairs;
  for (Type t : types) {
    auto *partner = llvm::find_if(types, [&](Type u) {
      return converts == (t != u) && row.hasTypes(target, t, u);
    });
    if (partner != types.end())
      pairs.emplace_back(t, *partner);
  }
  return pairs;
}

bool allowsLanesOff(const OpRow &row, const Target &target) {
  return !row.allowsImmediates &&
         !row.operandWith(Precondition::ShuffleWidth) &&
         !(row.needsConvergence && row.needsConvergence(target));
}

namespace {

class SingleOpWriter {
public:
  SingleOpWriter(MLIRContext *context, const Target &target)
      : target(target), builder(context), location(builder.getUnknownLoc()),
        function(func::FuncOp::create(location, "single_op",
                                      builder.getFunctionType({}, {}))) {
    builder.setInsertionPointToStart(function->addEntryBlock());
  }

  OwningOpRef<func::FuncOp> write(const OpRow &row, std::pair<Type, Type> types,
                                  ArrayRef<OpForm> forms, bool lanesOff);

private:
  Value argument(Type type, bool uniform = false);
  Value number(int64_t value) {
    return arith::ConstantIntOp::create(builder, location, builder.getI32Type(),
                                        value);
  }
  Value operandFor(const OpRow &row, unsigned position, Type type,
                   const OpForm &form);
  void appendResults(Operation *op, SmallVector<Value> &results);

  const Target &target;
  OpBuilder builder;
  Location location;
  OwningOpRef<func::FuncOp> function;
  Value members;
  /// By the operand's position.
  std::map<unsigned, Value> inputs;
};

} // namespace

Value SingleOpWriter::argument(Type type, bool uniform) {
  unsigned position = function->getNumArguments();
  (void)function->insertArgument(position, type, {}, location);
  if (uniform)
    function->setArgAttr(position, uniformAttrName, builder.getUnitAttr());
  return function->getArgument(position);
}

Value SingleOpWriter::operandFor(const OpRow &row, unsigned position, Type type,
                                 const OpForm &form) {
  using enum Precondition;
  Precondition rule = row.operands[position].precondition;
  if (rule == MemberMask)
    return members ? members : number(-1);
  if (rule == ShuffleWidth)
    return number(target.waveSize);
  if (rule == SegmentAndClamp)
    return number(row.operandWith(DistanceUp) ? 0 : 31);
  if (rule == ConstantSourceLane) {
    Operation *op = rowNamed("spirv.Constant").build(builder, {}, type);
    op->setAttr("value", builder.getIntegerAttr(type, form.offset));
    return op->getResult(0);
  }
  if (position == row.offsetOperand() || rule == UniformLane)
    return number(form.offset);
  Value &input = inputs[position];
  return input ? input : input = argument(type, rule == Uniform);
}

void SingleOpWriter::appendResults(Operation *op, SmallVector<Value> &results) {
  for (Value result : op->getResults()) {
    if (!isPairType(result.getType())) {
      results.push_back(result);
      continue;
    }
    for (int64_t index : {0, 1})
      results.push_back(rowNamed("llvm.extractvalue")
                            .build(builder, result,
                                   typeInPair(result.getType(), index), index)
                            ->getResult(0));
  }
}

OwningOpRef<func::FuncOp> SingleOpWriter::write(const OpRow &row,
                                                std::pair<Type, Type> types,
                                                ArrayRef<OpForm> forms,
                                                bool lanesOff) {
  auto [t, u] = types;
  Value condition = lanesOff ? argument(builder.getI1Type()) : nullptr;
  if (lanesOff && row.operandWith(Precondition::MemberMask))
    members = rowNamed("nvvm.vote.sync ballot")
                  .build(builder, {number(-1), condition}, builder.getI32Type())
                  ->getResult(0);
  Region taken(*function);
  if (lanesOff)
    builder.setInsertionPointToStart(&taken.emplaceBlock());

  SmallVector<Type> resultTypes = llvm::map_to_vector(
      row.results, [&](Slot slot) { return typeOfSlot(slot, t, u); });
  SmallVector<Value> results;
  for (const OpForm &form : forms) {
    SmallVector<Value> operands;
    for (auto [position, rule] : llvm::enumerate(row.operands))
      operands.push_back(
          operandFor(row, position, typeOfSlot(rule.slot, t, u), form));
    appendResults(row.build(builder, operands, resultTypes, form.immediates),
                  results);
  }

  if (lanesOff) {
    appendYield(taken.front(), results);
    builder.setInsertionPointToEnd(&function->front());
    Operation *branch =
        createBranch(builder, condition, ValueRange(results).getTypes());
    branch->getRegion(0).takeBody(taken);
    Block *other = builder.createBlock(&branch->getRegion(1));
    for (Value &result : results)
      result = arith::ConstantOp::create(builder, location,
                                         builder.getZeroAttr(result.getType()));
    appendYield(*other, results);
    results = branch->getResults();
    builder.setInsertionPointAfter(branch);
  }
  func::ReturnOp::create(builder, location, results);
  function->setFunctionType(builder.getFunctionType(
      function->getArgumentTypes(), ValueRange(results).getTypes()));
  return std::move(function);
}

Case makeSingleOpCase(const OpRow &row, std::pair<Type, Type> types,
                      ArrayRef<OpForm> forms, bool lanesOff,
                      const Config &config) {
  return {SingleOpWriter(types.first.getContext(), *config.pipeline.target)
              .write(row, types, forms, lanesOff),
          config};
}

} // namespace lanefuzz
