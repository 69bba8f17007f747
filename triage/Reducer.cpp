// Tries edits in batches, and keeps the best that still fails.

#include "triage/Reducer.h"

#include "ir/OpTable.h"
#include "triage/Cleanup.h"
#include "triage/Edits.h"

#include "llvm/ADT/StringSet.h"

using namespace mlir;
using llvm::Error;
using llvm::Expected;

namespace lanefuzz {
namespace {

/// An edit must lower this, so reduction ends. Earlier members weigh more.
struct Cost {
  unsigned operations = 0, outputs = 0, rows = 0, immediates = 0, config = 0,
           constants = 0, arguments = 0;

  auto operator<=>(const Cost &) const = default;
};

class Reducer {
public:
  Reducer(const Failure &failure, const Judge &judge,
          const PartialConfig &fixed)
      : best{failure.program.clone(), failure.outcome}, judge(judge),
        fixed(fixed) {}

  Error run();

  Failure best;

private:
  Cost costOf(const Case &program) const;
  bool isWellBehaved(const Case &candidate) const;
  Expected<bool> tryCandidates(std::vector<Case> candidates);
  Expected<bool> runPass(Edits (*find)(const EditSite &));
  Error runAllPasses();

  const Judge &judge;
  const PartialConfig &fixed;
  /// Nothing if the case was undefined on some inputs to begin with.
  std::optional<uint64_t> stepBudget;
  /// The text of every candidate so far.
  llvm::StringSet<> tried;
};

} // namespace

bool isSameFailure(const Outcome &a, const Outcome &b) {
  if (a.verdict != b.verdict ||
      a.compileFailure.has_value() != b.compileFailure.has_value())
    return false;
  return a.compileFailure ? a.reason == b.reason
                          : a.mismatch.has_value() == b.mismatch.has_value();
}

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

/// A case that was defined on all its inputs stays so, and its loops stay
/// short.
bool Reducer::isWellBehaved(const Case &candidate) const {
  return !errorToBool(candidate.checkSupported()) &&
         (!stepBudget || countSteps(candidate, *stepBudget));
}

Cost Reducer::costOf(const Case &program) const {
  const Pipeline &pipeline = program.config.pipeline;
  Config plain = fixed.plainest(*pipeline.target);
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
  return cheapest.has_value();
}

/// Of all edits that `find` offers, those that gain most are tried first.
Expected<bool> Reducer::runPass(Edits (*find)(const EditSite &)) {
  Observations observed;
  if (best.outcome.inputSet && countInputSets(best.program) == 1)
    evaluate(best.program, makeInputs(best.program, 0), referenceStepBudget,
             &observed);

  Cost current = costOf(best.program);
  std::multimap<Cost, Case> candidates;
  for (const Edit &edit : find({best.program, observed, fixed})) {
    IRMapping mapping;
    Case copy(cast<func::FuncOp>(best.program.function()->clone(mapping)),
              best.program.config);
    edit(copy, mapping);
    removeDeadCode(copy.function());
    if (Cost cost = costOf(copy); cost < current)
      candidates.emplace(cost, std::move(copy));
  }

  // A batch that crashes the compiler is compiled again case by case.
  size_t batchSize = best.outcome.compileFailure ? 1 : 4;
  for (auto next = candidates.begin(); next != candidates.end();) {
    std::vector<Case> batch;
    for (; next != candidates.end() && batch.size() < batchSize; ++next)
      if (tried.insert(next->second.print()).second &&
          isWellBehaved(next->second))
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
    for (auto find : {findSingleOutputs, findDroppedOutputs, findFlattenings,
                      findReplacements, findBypasses, findPlainerOperations,
                      findPlainerConfigs, findFreedConstants}) {
      for (bool improved = true; improved; progress |= improved)
        if (Error error = runPass(find).moveInto(improved))
          return error;
    }
  }
  return Error::success();
}

Error Reducer::run() {
  if (std::optional<uint64_t> steps =
          countSteps(best.program, referenceStepBudget))
    stepBudget = *steps * 2 + 100;
  auto tryWhole = [&](auto change) -> Expected<bool> {
    std::vector<Case> one;
    change(one.emplace_back(best.program.clone()));
    return isWellBehaved(one.front()) ? tryCandidates(std::move(one)) : false;
  };
  // Inputs from the seed change whenever the arguments do.
  bool changed = false;
  if (std::optional<unsigned> set = best.outcome.inputSet)
    if (Error error = tryWhole([&](Case &copy) {
                        pinAllInputs(copy, *set);
                      }).moveInto(changed))
      return error;
  if (Error error = runAllPasses())
    return error;
  // A case without pinned inputs is easier to read, and tries more of them.
  if (Error error = tryWhole(unpinAllInputs).moveInto(changed))
    return error;
  return changed ? runAllPasses() : Error::success();
}

Expected<Failure> reduce(const Failure &failure, const Judge &judge,
                         const PartialConfig &fixed) {
  Reducer reducer(failure, judge, fixed);
  if (Error error = reducer.run())
    return error;
  return std::move(reducer.best);
}

} // namespace lanefuzz
