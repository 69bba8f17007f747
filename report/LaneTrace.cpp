// Varies the inputs and compares the outputs, within a fixed amount of work.

#include "report/LaneTrace.h"

#include "ir/ControlFlow.h"
#include "lowering/PortLayout.h"
#include "oracle/Compare.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace lanefuzz {

/// In operations of the reference, for all experiments together.
static constexpr int64_t workBudget = 100'000;

namespace {

using Sources = std::vector<std::optional<Numbers>>;

/// For each lane of the output, whether it has changed. Nothing if no run so
/// far could tell.
using Changes = std::vector<std::optional<bool>>;

class LaneTracer {
public:
  LaneTracer(const Case &program, const Outcome &outcome, StringRef kernel,
             Executor *emulator);

  LaneTrace run();

private:
  std::optional<PortValues> emulate(const Launch &changed) const;
  void findGarbage();
  void compare(const Inputs &changed, Changes &should, Changes &did);
  std::pair<Changes, Changes> vary(const Port &port, const Numbers &threads);
  LaneTrace::Dependence follow(const Port &port);

  const Case &program;
  const Mismatch &mismatch;
  Executor *emulator;
  std::vector<Port> ports;
  /// The place of the wrong output among the ports, and among the outputs.
  size_t portIndex = 0, outputIndex = 0;
  Inputs inputs;
  Launch launch;
  PortValues emulated;
  uint64_t steps;
  int64_t workLeft = workBudget;
  LaneTrace trace;
};

} // namespace

LaneTracer::LaneTracer(const Case &program, const Outcome &outcome,
                       StringRef kernel, Executor *emulator)
    : program(program), mismatch(*outcome.mismatch), emulator(emulator),
      ports(portsOf(program.function())),
      inputs(makeInputs(program, outcome.inputSet.value_or(0))) {
  while (ports[portIndex].name() != mismatch.port.name())
    outputIndex += ports[portIndex++].isOutput();
  Evaluation expected = evaluate(program, inputs);
  steps = expected.steps;
  launch = makeLaunch(program, kernel, outcome.inputSet.value_or(0), inputs,
                      expected);

  size_t first = 0;
  while (!mismatch.isWrong(first))
    ++first;
  unsigned waveSize = program.config.pipeline.target->waveSize;
  trace.elements = mismatch.port.elements();
  trace.element = first % trace.elements;
  trace.firstThread = alignDown(first / trace.elements, waveSize);
  trace.lanes = std::min(waveSize, program.config.threads - trace.firstThread);
  for (unsigned lane : seq(trace.lanes))
    if (mismatch.isWrong(trace.indexOf(lane)))
      trace.wrong.insert(lane);
}

std::optional<PortValues> LaneTracer::emulate(const Launch &changed) const {
  if (!emulator)
    return std::nullopt;
  LaunchResult result = emulator->run(changed);
  if (result.status != LaunchResult::Status::Finished)
    return std::nullopt;
  return unpackArgument(mismatch.port, result.arguments[portIndex]);
}

void LaneTracer::findGarbage() {
  auto noteChanges = [&](const Launch &changed, Numbers &lanes) {
    if (std::optional<PortValues> values = emulate(changed))
      for (unsigned lane : trace.wrong)
        if ((*values)[trace.indexOf(lane)] != emulated[trace.indexOf(lane)])
          lanes.insert(lane);
  };
  // Garbage of a single bit may well stay the same a few times.
  Launch changed = launch;
  for (int attempt = 0; attempt < 16; ++attempt) {
    ++changed.garbageSeed;
    noteChanges(changed, trace.garbage);
  }
  if (mismatch.port.kind != Port::Kind::Result)
    return;
  changed = launch;
  for (uint8_t &byte : changed.arguments[portIndex].bytes)
    byte = ~byte;
  noteChanges(changed, trace.unstored);
}

/// Lanes that the reference leaves unspecified are skipped.
void LaneTracer::compare(const Inputs &changed, Changes &should, Changes &did) {
  Evaluation expected = evaluate(program, changed, 4 * steps + 64);
  uint64_t waves = divideCeil(program.config.threads,
                              program.config.pipeline.target->waveSize);
  uint64_t work = expected.undefined ? 4 * steps : expected.steps;
  for (const Port &port : ports)
    work += port.elements();
  workLeft -= int64_t(work * waves);
  if (expected.undefined)
    return;

  Launch next = launch;
  next.arguments = packArguments(program, changed, launch.garbageSeed);
  std::optional<PortValues> actual = emulate(next);
  // A run that does not finish has used up its whole budget.
  if (emulator && !actual)
    workLeft -= int64_t(launch.instructionBudget / 16);
  for (unsigned lane : seq(trace.lanes)) {
    size_t index = trace.indexOf(lane);
    Lane before = mismatch.expected[index],
         after = expected.outputs[outputIndex].values[index];
    if (std::max(before.state, after.state) == State::Unspecified)
      continue;
    should[lane] = should[lane] == true || after.bits != before.bits;
    if (actual)
      did[lane] = did[lane] == true || (*actual)[index] != emulated[index];
  }
}

/// Together the values flip every bit, and include the signed and unsigned
/// minimum and maximum.
std::pair<Changes, Changes> LaneTracer::vary(const Port &port,
                                             const Numbers &threads) {
  uint64_t ones = maskTrailingOnes<uint64_t>(port.bits());
  const std::pair<uint64_t, uint64_t> keptAndFlipped[] = {
      {ones, 1}, {0, 0}, {0, ones}, {0, ones >> 1}, {0, ones ^ ones >> 1}};
  Changes should(trace.lanes), did(trace.lanes);
  if (workLeft < 0)
    return {should, did};
  Inputs changed = inputs;
  std::set<PortValues> tried = {inputs[port.position]};
  for (auto [kept, flipped] : keptAndFlipped) {
    PortValues &values = changed[port.position];
    for (unsigned thread : threads)
      for (size_t index :
           seq(thread * port.elements(), (thread + 1) * port.elements()))
        values[index] = (inputs[port.position][index] & kept) ^ flipped;
    if (workLeft >= 0 && tried.insert(values).second)
      compare(changed, should, did);
  }
  return {std::move(should), std::move(did)};
}

/// `source` is nothing for the other waves, on which no lane should depend.
static void record(Sources &sources, const Changes &changes,
                   std::optional<unsigned> source) {
  for (auto [lanes, changed] : zip_equal(sources, changes)) {
    if (!changed || (*changed && !source))
      lanes.reset();
    else if (*changed && lanes)
      lanes->insert(*source);
  }
}

/// Whether the argument may affect a branch or a loop. This is conservative:
/// every operand of a construct is assumed to reach all its values.
static bool affectsControlFlow(mlir::Value argument) {
  SetVector<mlir::Value> reached;
  reached.insert(argument);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (mlir::OpOperand &use : reached[next].getUses()) {
      mlir::Operation *op = use.getOwner();
      if (use.getOperandNumber() < controlOperands(op).size())
        return true;
      if (isa<mlir::func::ReturnOp>(op))
        continue;
      if (auto store = dyn_cast<mlir::memref::StoreOp>(op))
        reached.insert(store.getMemRef());
      if (op->hasTrait<mlir::OpTrait::IsTerminator>())
        op = op->getParentOp();
      reached.insert_range(op->getResults());
      for (mlir::Region &region : op->getRegions())
        reached.insert_range(region.getArguments());
    }
  }
  return false;
}

LaneTrace::Dependence LaneTracer::follow(const Port &port) {
  Sources none(trace.lanes, Numbers());
  LaneTrace::Dependence dependence = {
      port, none, none,
      affectsControlFlow(program.function().getArgument(port.position))};
  auto experiment = [&](const Numbers &threads, std::optional<unsigned> lane) {
    auto [should, did] = vary(port, threads);
    record(dependence.should, should, lane);
    record(dependence.did, did, lane);
  };
  Numbers others;
  for (unsigned thread : seq(program.config.threads)) {
    if (thread - trace.firstThread < trace.lanes)
      experiment({thread}, thread - trace.firstThread);
    else
      others.insert(thread);
  }
  if (!others.empty())
    experiment(others, std::nullopt);
  return dependence;
}

LaneTrace LaneTracer::run() {
  emulated = emulate(launch).value_or(PortValues());
  if (emulated.empty() || any_of(trace.wrong, [&](unsigned lane) {
        size_t index = trace.indexOf(lane);
        return emulated[index] != mismatch.actual[index];
      }))
    emulator = nullptr;
  findGarbage();
  for (const Port &port : ports)
    if (port.kind == Port::Kind::Lane || port.kind == Port::Kind::Memory)
      trace.dependences.push_back(follow(port));
  // The last experiments were cut short, or not made at all.
  if (workLeft < 0)
    trace.dependences.clear();
  return std::move(trace);
}

LaneTrace traceLanes(const Case &program, const Outcome &outcome,
                     StringRef kernel, Executor *emulator) {
  return LaneTracer(program, outcome, kernel, emulator).run();
}

LaneTrace::SourcePair LaneTrace::sourcesOf(unsigned lane) const {
  using Side = Sources Dependence::*;
  auto sourceIn = [&](const Dependence &each,
                      Side side) -> std::optional<Source> {
    const std::optional<Numbers> &lanes = (each.*side)[lane];
    if (each.affectsControlFlow || !lanes || lanes->size() != 1)
      return std::nullopt;
    return Source{each.argument, *lanes->begin()};
  };
  // The argument that comes from one other lane. Where both sides have the
  // same, it counts only if no argument shows a difference.
  auto movedIn = [&](Side side) -> const Dependence * {
    SmallVector<const Dependence *> moved, differing;
    for (const Dependence &each : dependences) {
      std::optional<Source> source = sourceIn(each, side);
      if (!source || source->lane == lane)
        continue;
      moved.push_back(&each);
      if (each.should[lane] != each.did[lane])
        differing.push_back(&each);
    }
    ArrayRef found = differing.empty() ? moved : differing;
    return found.size() == 1 ? found.front() : nullptr;
  };

  const Dependence *wanted = movedIn(&Dependence::should),
                   *taken = movedIn(&Dependence::did);
  if (!wanted && !taken)
    return {};
  if (!wanted)
    wanted = taken;
  // The code may have read another argument instead.
  if (!taken || wanted->did[lane] != Numbers())
    taken = wanted;
  return {sourceIn(*wanted, &Dependence::should),
          sourceIn(*taken, &Dependence::did)};
}

} // namespace lanefuzz
