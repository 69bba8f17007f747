// Finds the reducer's edits.

#include "triage/Edits.h"

#include "ir/ControlFlow.h"
#include "ir/OpTable.h"
#include "triage/CaseTraits.h"
#include "triage/Cleanup.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace lanefuzz {

/// Results and the arguments of regions, in the order of the text.
static std::vector<Value> computedValues(const Case &program) {
  std::vector<Value> values;
  program.function().getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>())
      llvm::append_range(values, op->getResults());
    for (Region &region : op->getRegions())
      if (!region.empty())
        llvm::append_range(values, region.getArguments());
  });
  llvm::erase_if(values,
                 [](Value value) { return isPairType(value.getType()); });
  return values;
}

static void setResults(func::FuncOp function, ArrayRef<Value> results) {
  function.front().getTerminator()->setOperands(results);
  function.removeResAttrsAttr();
  function.setFunctionType(FunctionType::get(function.getContext(),
                                             function.getArgumentTypes(),
                                             ValueRange(results).getTypes()));
}

static BlockArgument addArgument(func::FuncOp function, Type type) {
  unsigned position = function.getNumArguments();
  (void)function.insertArgument(position, type, {}, function.getLoc());
  return function.getArgument(position);
}

void pinAllInputs(Case &program, unsigned set) {
  Inputs inputs = makeInputs(program, set);
  for (auto [position, values] : llvm::enumerate(inputs))
    pinInput(program.function(), position, values);
}

static bool isOffset(OpOperand &use, const Target &target) {
  const OpRow *row = findRow(use.getOwner(), target);
  return row && row->offsetOperand() == use.getOperandNumber();
}

void unpinInputs(Case &program, bool keepOffsets) {
  func::FuncOp function = program.function();
  for (BlockArgument argument : function.getArguments())
    if (!keepOffsets || llvm::none_of(argument.getUses(), [&](OpOperand &use) {
          return isOffset(use, *program.config.pipeline.target);
        }))
      function.removeArgAttr(argument.getArgNumber(), valuesAttrName);
}

void keepOutput(Case &program, const Port &output) {
  func::FuncOp function = program.function();
  bool isResult = output.kind == Port::Kind::Result;
  SmallVector<Value> results;
  if (isResult)
    results = {function.front().getTerminator()->getOperand(output.position)};
  setResults(function, results);
  function.walk([&](memref::StoreOp store) {
    // A store that is loaded again may have a share in the output.
    bool loaded = llvm::any_of(store.getMemRef().getUsers(),
                               llvm::IsaPred<memref::LoadOp>);
    if (!loaded && (isResult ||
                    store.getMemRef() != function.getArgument(output.position)))
      store.erase();
  });
}

/// A value inside a region leaves through a new memref.
static void keepOnly(Case &copy, Value value, bool pinned) {
  func::FuncOp function = copy.function();
  function.walk([](memref::StoreOp store) { store.erase(); });
  if (value.getParentBlock() == &function.front())
    return setResults(function, value);

  setResults(function, {});
  BlockArgument memory =
      addArgument(function, MemRefType::get({}, value.getType()));
  if (pinned)
    pinInput(function, memory.getArgNumber(), PortValues(copy.config.threads));
  OpBuilder builder(function.getContext());
  builder.setInsertionPointAfterValue(value);
  memref::StoreOp::create(builder, value.getLoc(), value, memory);
}

Edits findSingleOutputs(const EditSite &site) {
  Edits edits;
  bool pinned = countInputSets(site.program) == 1;
  for (Value value : computedValues(site.program))
    if (isa<OpResult>(value) && !value.use_empty() &&
        (isScalarType(value.getType()) ||
         value.getParentBlock() == &site.program.function().front()))
      edits.push_back([=](Case &copy, const IRMapping &mapping) {
        keepOnly(copy, mapping.lookup(value), pinned);
      });
  return edits;
}

Edits findDroppedOutputs(const EditSite &site) {
  Edits edits;
  for (unsigned index : llvm::seq(site.program.function().getNumResults()))
    edits.push_back([=](Case &copy, const IRMapping &) {
      SmallVector<Value> results(
          copy.function().front().getTerminator()->getOperands());
      results.erase(results.begin() + index);
      setResults(copy.function(), results);
    });
  site.program.function().walk([&](memref::StoreOp store) {
    edits.push_back(
        [op = store.getOperation()](Case &, const IRMapping &mapping) {
          mapping.lookup(op)->erase();
        });
  });
  return edits;
}

Edits findFlattenings(const EditSite &site) {
  Edits edits;
  site.program.function().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isBranch(op) || isLoop(op))
      for (unsigned variant : {0, 1})
        edits.push_back([=](Case &, const IRMapping &mapping) {
          flatten(mapping.lookup(op), variant);
        });
  });
  return edits;
}

/// The one value that all threads hold, of those that hold any.
static std::optional<uint64_t> commonValue(const ThreadValues &values) {
  std::optional<uint64_t> common;
  for (Lane lane : values) {
    if (lane.state == State::Unspecified)
      continue;
    if (common && common != lane.bits)
      return std::nullopt;
    common = lane.bits;
  }
  return common;
}

static Edit replaceByArgument(Value value, const ThreadValues &seen,
                              std::optional<uint64_t> common, bool uniform) {
  PortValues values;
  for (Lane lane : seen)
    values.push_back(common.value_or(lane.bits));
  return [=](Case &copy, const IRMapping &mapping) {
    func::FuncOp function = copy.function();
    BlockArgument argument = addArgument(function, value.getType());
    if (uniform)
      function.setArgAttr(argument.getArgNumber(), uniformAttrName,
                          UnitAttr::get(function.getContext()));
    if (!values.empty())
      pinInput(function, argument.getArgNumber(), values);
    mapping.lookup(value).replaceAllUsesWith(argument);
  };
}

static Edit replaceByConstant(Value value, uint64_t bits) {
  return [=](Case &copy, const IRMapping &mapping) {
    auto builder = OpBuilder::atBlockBegin(&copy.function().front());
    Type type = value.getType();
    mapping.lookup(value).replaceAllUsesWith(arith::ConstantOp::create(
        builder, value.getLoc(),
        IntegerAttr::get(type, APInt(elementBits(type), bits))));
  };
}

Edits findReplacements(const EditSite &site) {
  Edits edits;
  // Late values first, since much that comes before them dies with them.
  std::vector<Value> values = computedValues(site.program);
  for (Value value : llvm::reverse(values)) {
    ThreadValues seen = site.observed.lookup(value);
    std::optional<uint64_t> common = commonValue(seen);
    edits.push_back(replaceByArgument(value, seen, common, false));
    if (common || seen.empty())
      edits.push_back(replaceByArgument(value, seen, common, true));
    if (value.getType().isIntOrIndex())
      edits.push_back(replaceByConstant(value, common.value_or(1)));
  }
  return edits;
}

Case withoutFamilies(const Case &program, const Strings &families,
                     unsigned set) {
  Case pinned = program.clone();
  pinAllInputs(pinned, set);
  Observations observed;
  evaluate(pinned, makeInputs(pinned, 0), referenceStepBudget, &observed);
  IRMapping mapping;
  Case copy(cast<func::FuncOp>(pinned.function()->clone(mapping)),
            pinned.config);
  for (Value value : computedValues(pinned)) {
    Operation *op = value.getDefiningOp();
    const OpRow *row =
        op ? findRow(op, *program.config.pipeline.target) : nullptr;
    if (!row || !llvm::is_contained(families, familyOf(*row)))
      continue;
    ThreadValues seen = observed.lookup(value);
    replaceByArgument(value, seen, commonValue(seen), false)(copy, mapping);
  }
  removeDeadCode(copy.function());
  return copy;
}

Edits findFreedConstants(const EditSite &site) {
  func::FuncOp function = site.program.function();
  SmallVector<Value> values;
  for (BlockArgument argument : function.getArguments())
    if (function.getArgAttr(argument.getArgNumber(), uniformAttrName))
      values.push_back(argument);
  auto needsConstant = [&](OpOperand &use) {
    const OpRow *row =
        findRow(use.getOwner(), *site.program.config.pipeline.target);
    return row && row->operandWith(Precondition::ConstantSourceLane) ==
                      use.getOperandNumber();
  };
  function.walk([&](Operation *op) {
    if (op->hasTrait<OpTrait::ConstantLike>() &&
        llvm::none_of(op->getUses(), needsConstant))
      values.push_back(op->getResult(0));
  });

  Edits edits;
  bool pinned = countInputSets(site.program) == 1;
  for (Value value : values)
    edits.push_back([=](Case &copy, const IRMapping &mapping) {
      BlockArgument argument = addArgument(copy.function(), value.getType());
      mapping.lookup(value).replaceAllUsesWith(argument);
      if (pinned)
        pinInput(copy.function(), argument.getArgNumber(),
                 makeInputs(copy, 0).back());
    });
  return edits;
}

Edits findBypasses(const EditSite &site) {
  Edits edits;
  std::vector<Value> values = computedValues(site.program);
  for (Value value : llvm::reverse(values)) {
    Operation *op = value.getDefiningOp();
    if (!op)
      op = value.getParentBlock()->getParentOp();
    for (Value operand : op->getOperands())
      if (operand.getType() == value.getType())
        edits.push_back([=](Case &, const IRMapping &mapping) {
          mapping.lookup(value).replaceAllUsesWith(mapping.lookup(operand));
        });
  }
  return edits;
}

static Edit rebuild(Operation *op, const OpRow &row,
                    const SmallVector<int64_t> &immediates) {
  return [=, &row](Case &, const IRMapping &mapping) {
    Operation *old = mapping.lookup(op);
    OpBuilder builder(old);
    old->replaceAllUsesWith(
        row.build(builder, old->getOperands().take_front(row.operands.size()),
                  old->getResultTypes(), immediates));
    old->erase();
  };
}

static Edit withFarthestOffset(Operation *op, const OpRow &row,
                               const SmallVector<int64_t> &immediates,
                               const Target &target) {
  return [=, &row, &target](Case &copy, const IRMapping &mapping) {
    Operation *old = mapping.lookup(op);
    OpOperand &offset = old->getOpOperand(*row.offsetOperand());
    OpBuilder builder(old);
    offset.set(arith::ConstantOp::create(
        builder, old->getLoc(),
        builder.getIntegerAttr(offset.get().getType(), target.waveSize - 1)));
    rebuild(op, row, immediates)(copy, mapping);
  };
}

static bool haveSameShape(const OpRow &a, const OpRow &b) {
  return a.category == b.category && a.results == b.results &&
         std::ranges::equal(a.operands, b.operands, {}, &OperandRule::slot,
                            &OperandRule::slot) &&
         !a.operandWith(Precondition::ConstantSourceLane);
}

static void addPlainerOperations(Operation *op, const OpRow &row,
                                 const Target &target, Edits &edits) {
  // The first row of each operation will do: a bug that needs a later one is a
  // bug in that row.
  for (const OpRow *other = opTable().begin(); other != &row; ++other) {
    bool comparable =
        other->category == Category::CrossLane || other->opName == "arith.addi";
    if (!comparable || other != rowsOf(other->opName).begin() ||
        !haveSameShape(*other, row) || !other->runsOn(target) ||
        !other->hasTypes(target, row.typeOf(Slot::T, op),
                         row.typeOf(Slot::T, op)) ||
        (other->category == Category::Scalar &&
         !other->matchesTypes(op, target)))
      continue;
    for (auto end : {&Immediate::min, &Immediate::max}) {
      SmallVector<int64_t> values =
          llvm::map_to_vector(other->immediates, [&](const Immediate &each) {
            return each.usual.value_or(each.*end);
          });
      if (!other->allows(target, values))
        continue;
      edits.push_back(rebuild(op, *other, values));
      // The same offset leads elsewhere in another mode.
      if (other->opName == row.opName && other->offsetOperand())
        edits.push_back(withFarthestOffset(op, *other, values, target));
    }
  }

  SmallVector<int64_t> values = *row.readImmediates(op);
  for (auto [index, immediate] : llvm::enumerate(row.immediates)) {
    SmallVector<int64_t> plainer = values;
    plainer[index] = immediate.usual.value_or(immediate.min);
    if (plainer != values && row.allows(target, plainer))
      edits.push_back(rebuild(op, row, plainer));
  }
}

Edits findSimplerOperations(const EditSite &site) {
  Edits edits;
  const Target &target = *site.program.config.pipeline.target;
  site.program.function().getBody().walk([&](Operation *op) {
    const OpRow *row = findRow(op, target);
    if (row && row->hasTypes)
      addPlainerOperations(op, *row, target, edits);
  });
  return edits;
}

Edits findStandIns(const EditSite &site) {
  Edits edits;
  const Target &target = *site.program.config.pipeline.target;
  const OpRow &standIn = rowNamed("rocdl.update.dpp quad_perm");
  if (!standIn.runsOn(target) || !hasControlFlow(site.program))
    return edits;
  for (Value value : computedValues(site.program)) {
    Operation *op = value.getDefiningOp();
    const OpRow *row = op ? findRow(op, target) : nullptr;
    Type type = value.getType();
    if (!row || row->category != Category::CrossLane ||
        !standIn.hasTypes(target, type, type))
      continue;
    Edit replace =
        replaceByArgument(value, site.observed.lookup(value), {}, false);
    edits.push_back([=, &standIn](Case &copy, const IRMapping &mapping) {
      replace(copy, mapping);
      Value argument = copy.function().getArguments().back();
      OpBuilder builder(mapping.lookup(op));
      constexpr int64_t ownLane = 0b11'10'01'00, allOn = 15;
      Operation *move = standIn.build(builder, {argument, argument}, type,
                                      {ownLane, allOn, allOn, 0});
      argument.replaceAllUsesExcept(move->getResult(0), move);
    });
  }
  return edits;
}

static void keepFirstThreads(Case &copy, unsigned threads) {
  func::FuncOp function = copy.function();
  Inputs inputs = makeInputs(copy, 0);
  for (auto [position, values] : llvm::enumerate(inputs))
    if (function.getArgAttr(position, valuesAttrName))
      pinInput(function, position,
               PortValues(values.begin(),
                          values.begin() +
                              ptrdiff_t(values.size() / copy.config.threads *
                                        threads)));
  copy.config.threads = threads;
}

Edits findSimplerConfigs(const EditSite &site) {
  const Config &config = site.program.config;
  Config plain = site.fixed.simplest(*config.pipeline.target);
  Edits edits;
  auto add = [&](const auto &change) {
    edits.push_back([=](Case &copy, const IRMapping &) { change(copy); });
  };
  if (plain.threads < config.threads)
    add([=](Case &copy) { keepFirstThreads(copy, plain.threads); });
  add([=](Case &copy) { copy.config.pipeline.opt = plain.pipeline.opt; });
  add([=](Case &copy) {
    copy.config.pipeline.selector = plain.pipeline.selector;
  });
  add([=](Case &copy) { copy.config.knownSize = plain.knownSize; });
  add([=](Case &copy) {
    copy.config.pipeline.nativeReductions = plain.pipeline.nativeReductions;
  });
  for (const std::string &pass : config.pipeline.passes)
    add([=](Case &copy) { std::erase(copy.config.pipeline.passes, pass); });
  return edits;
}

} // namespace lanefuzz
