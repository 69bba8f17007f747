// Tries edits in batches, and keeps the best that still fails.

#include "triage/Reducer.h"

#include "ir/OpTable.h"
#include "triage/CaseTraits.h"
#include "triage/Cleanup.h"
#include "triage/Retype.h"

#include "llvm/ADT/StringSet.h"

using namespace mlir;
using llvm::Error;
using llvm::Expected;

namespace lanefuzz {
namespace {

/// An edit must lower this, so reduction ends. Earlier members weigh more.
struct Cost {
  unsigned operations = 0, outputs = 0, rows = 0, types = 0, immediates = 0,
           config = 0, constants = 0, uniforms = 0, arguments = 0;

  auto operator<=>(const Cost &) const = default;
};

class Reducer {
public:
  Reducer(const Failure &failure, const Judge &judge,
          const ReduceOptions &options)
      : best{failure.program.clone(), failure.outcome}, judge(judge),
        options(options), traits(traitsOf(failure.program)) {}

  Error run();

  Failure best;

private:
  Cost costOf(const Case &program) const;
  bool staysDefined(const Case &candidate) const;
  Expected<bool> tryCandidates(std::vector<Case> candidates);
  Expected<bool> runPass(Edits (*find)(const EditSite &));
  Expected<bool> tryWhole(function_ref<void(Case &)> change);
  Error runAllPasses();

  const Judge &judge;
  const ReduceOptions &options;
  /// Those of `best`.
  CaseTraits traits;
  bool stopped = false, mustKeepResult = false;
  /// Nothing if the case was undefined on some inputs to begin with.
  std::optional<uint64_t> stepBudget;
  /// The text of every candidate so far.
  llvm::StringSet<> tried;
};

} // namespace

/// The most steps that a set of inputs takes. Nothing if one is undefined.
static std::optional<uint64_t> countSteps(const Case &program,
                                          uint64_t budget) {
  uint64_t most = 0;
  for (unsigned set : llvm::seq(countInputSets(program))) {
    Evaluation evaluation = evaluate(program, makeInputs(program, set), budget);
    if (evaluation.undefined)
      return std::nullopt;
    most = std::max(most, evaluation.steps);
  }
  return most;
}

/// Whether some set of inputs gives a lane that can be compared.
static bool hasResult(const Case &program) {
  return llvm::any_of(llvm::seq(countInputSets(program)), [&](unsigned set) {
    return llvm::any_of(evaluate(program, makeInputs(program, set)).outputs,
                        [](const Evaluation::Output &output) {
                          return llvm::any_of(output.values, [](Lane lane) {
                            return lane.state != State::Unspecified;
                          });
                        });
  });
}

/// A case that was defined on all its inputs stays so, and its loops stay
/// short. The compiler can fail on a case that has no result, which would be
/// `undefined` once the bug is fixed.
bool Reducer::staysDefined(const Case &candidate) const {
  return !errorToBool(candidate.checkSupported()) &&
         (!stepBudget || countSteps(candidate, *stepBudget)) &&
         (!mustKeepResult || hasResult(candidate)) &&
         traitsOf(candidate).isWithin(traits);
}

Cost Reducer::costOf(const Case &program) const {
  const Pipeline &pipeline = program.config.pipeline;
  Config plain = options.fixed.simplest(*pipeline.target);
  func::FuncOp function = program.function();

  Cost cost = {program.countOperations(), function.getNumResults()};
  function.getBody().walk([&](Operation *op) {
    const OpRow *row = findRow(op, *pipeline.target);
    if (!row)
      return;
    if (row->category == Category::Constant) {
      ++cost.constants;
      return;
    }
    cost.outputs += op->getNumResults() * op->getNumRegions();
    cost.rows += row - opTable().begin();
    for (const Immediate &immediate : row->immediates)
      cost.immediates +=
          immediate.read(op) != immediate.usual.value_or(immediate.min);
  });
  cost.config = (pipeline.opt != plain.pipeline.opt) +
                (pipeline.selector != plain.pipeline.selector) +
                (pipeline.nativeReductions != plain.pipeline.nativeReductions) +
                (program.config.knownSize != plain.knownSize) +
                pipeline.passes.size() + program.config.threads;
  cost.types = countUnusualTypes(program);
  for (unsigned position : llvm::seq(function.getNumArguments()))
    cost.uniforms += bool(function.getArgAttr(position, uniformAttrName));
  cost.arguments = function.getNumArguments();
  return cost;
}

/// Takes the cheapest candidate that fails in the same way, if there is one.
Expected<bool> Reducer::tryCandidates(std::vector<Case> candidates) {
  Expected<std::vector<Outcome>> outcomes = judge(candidates);
  if (!outcomes)
    return outcomes.takeError();
  std::optional<Cost> cheapest;
  for (auto [candidate, outcome] : llvm::zip_equal(candidates, *outcomes)) {
    if (!isSameFailure(outcome, best.outcome))
      continue;
    if (Cost cost = costOf(candidate); !cheapest || cost < *cheapest) {
      cheapest = cost;
      best = {std::move(candidate), std::move(outcome)};
    } else {
      // It fails, so it is worth another try once `best` has changed.
      tried.erase(candidate.print());
    }
  }
  if (cheapest)
    traits = traitsOf(best.program);
  stopped = options.onProgress && !options.onProgress(best, bool(cheapest));
  if (cheapest && !stopped && options.isSmallEnough)
    if (Error error = options.isSmallEnough(best).moveInto(stopped))
      return error;
  return cheapest.has_value();
}

/// Of all edits that `find` offers, those that gain most are tried first.
Expected<bool> Reducer::runPass(Edits (*find)(const EditSite &)) {
  if (stopped)
    return false;
  Observations observed;
  if (best.outcome.inputSet && countInputSets(best.program) == 1)
    evaluate(best.program, makeInputs(best.program, 0), referenceStepBudget,
             &observed);

  Cost current = costOf(best.program);
  std::multimap<Cost, Case> candidates;
  for (const Edit &edit : find({best.program, observed, options.fixed})) {
    IRMapping mapping;
    Case copy(cast<func::FuncOp>(best.program.function()->clone(mapping)),
              best.program.config);
    edit(copy, mapping);
    removeDeadCode(copy.function());
    if (Cost cost = costOf(copy); cost < current)
      candidates.emplace(cost, std::move(copy));
  }

  // A batch that crashes the compiler is compiled again case by case.
  size_t batchSize = best.outcome.compileFailure ? 1 : options.batchSize;
  for (auto next = candidates.begin(); next != candidates.end() && !stopped;) {
    std::vector<Case> batch;
    for (; next != candidates.end() && batch.size() < batchSize; ++next)
      if (tried.insert(next->second.print()).second &&
          staysDefined(next->second))
        batch.push_back(std::move(next->second));
    Expected<bool> improved = tryCandidates(std::move(batch));
    if (!improved || *improved)
      return improved;
  }
  return false;
}

Error Reducer::runAllPasses() {
  for (bool progress = true; progress;) {
    progress = false;
    for (auto find :
         {findSingleOutputs, findDroppedOutputs, findFlattenings,
          findReplacements, findBypasses, findSimplerConfigs, findStandIns,
          findSimplerOperations, findSimplerTypes, findFreedConstants}) {
      for (bool improved = true; improved; progress |= improved)
        if (Error error = runPass(find).moveInto(improved))
          return error;
    }
  }
  return Error::success();
}

Expected<bool> Reducer::tryWhole(function_ref<void(Case &)> change) {
  std::vector<Case> one;
  change(one.emplace_back(best.program.clone()));
  if (stopped || one.front().print() == best.program.print() ||
      !staysDefined(one.front()))
    return false;
  return tryCandidates(std::move(one));
}

Error Reducer::run() {
  if (std::optional<uint64_t> steps =
          countSteps(best.program, referenceStepBudget))
    stepBudget = *steps * 2 + 100;
  mustKeepResult = best.outcome.compileFailure && hasResult(best.program);
  bool changed = false;
  // Inputs from the seed change whenever the arguments do. And the other
  // outputs could lead to another bug.
  if (std::optional<unsigned> set = best.outcome.inputSet)
    for (bool alone : {true, false})
      if (!changed)
        if (Error error = tryWhole([&](Case &copy) {
                            pinAllInputs(copy, *set);
                            if (!alone || !best.outcome.mismatch)
                              return;
                            keepOutput(copy, best.outcome.mismatch->port);
                            removeDeadCode(copy.function());
                          }).moveInto(changed))
          return error;
  if (Error error = runAllPasses())
    return error;
  // A case without pinned inputs is easier to read, and tries more of them.
  for (bool keepOffsets : {false, true}) {
    if (Error error = tryWhole([&](Case &copy) {
                        unpinInputs(copy, keepOffsets);
                      }).moveInto(changed))
      return error;
    if (changed)
      return runAllPasses();
  }
  return Error::success();
}

Expected<Failure> reduce(const Failure &failure, const Judge &judge,
                         const ReduceOptions &options) {
  Reducer reducer(failure, judge, options);
  if (Error error = reducer.run())
    return error;
  return std::move(reducer.best);
}

Expected<Failure> separateOperands(Failure failure, const Judge &judge) {
  constexpr unsigned maxArguments = 6;
  for (unsigned position = 0;
       position < failure.program.function().getNumArguments() &&
       failure.program.function().getNumArguments() < maxArguments;
       ++position) {
    Case candidate = failure.program.clone();
    func::FuncOp function = candidate.function();
    BlockArgument argument = function.getArgument(position);
    if (!argument.hasNUsesOrMore(2) || !isValueType(argument.getType()) ||
        function.getArgAttr(position, valuesAttrName))
      continue;
    // The new argument takes all uses but one, and has its turn later.
    unsigned added = function.getNumArguments();
    std::ignore = function.insertArgument(added, argument.getType(),
                                          function.getArgAttrDict(position),
                                          argument.getLoc());
    OpOperand *kept = &*argument.use_begin();
    argument.replaceUsesWithIf(function.getArgument(added),
                               [&](OpOperand &use) { return &use != kept; });
    if (!countSteps(candidate, referenceStepBudget))
      continue;
    Expected<std::vector<Outcome>> outcomes = judge(candidate);
    if (!outcomes)
      return outcomes.takeError();
    if (isSameFailure(outcomes->front(), failure.outcome))
      failure = {std::move(candidate), std::move(outcomes->front())};
  }
  return failure;
}

} // namespace lanefuzz
