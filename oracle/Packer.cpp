// Turns what the reference expects into trials.

#include "oracle/Packer.h"

#include "lowering/PortLayout.h"
#include "lowering/backends/Descriptor.h"
#include "oracle/Compare.h"
#include "oracle/Oracle.h"

using namespace llvm;

namespace lanefuzz {

/// What a result's buffer holds at first. Unlike garbage, it compresses.
static constexpr uint8_t unwritten = 0xcd;

/// Writes the defined lanes of an output into its argument, and marks their
/// bytes.
static void placeOutput(const Evaluation::Output &output, unsigned threads,
                        Argument &argument, MutableArrayRef<uint8_t> defined) {
  size_t elements = output.port.elements();
  size_t elementBytes = storedBits(output.port.bits()) / 8;
  size_t threadBytes = argument.bytes.size() / threads;
  fill(defined, 0);
  for (auto [index, lane] : enumerate(output.values)) {
    if (!lane.isDefined())
      continue;
    size_t offset =
        index / elements * threadBytes + index % elements * elementBytes;
    std::memcpy(&argument.bytes[offset], &lane.bits, elementBytes);
    fill(defined.slice(offset, elementBytes), 1);
  }
}

/// Nothing if no lane is defined on this set of inputs.
static std::optional<TestLaunch>
makeTestLaunch(const Case &program, StringRef kernel, unsigned set) {
  Inputs inputs = makeInputs(program, set);
  Evaluation expected = evaluate(program, inputs);
  if (none_of(expected.outputs, [](const Evaluation::Output &output) {
        return any_of(output.values, std::mem_fn(&Lane::isDefined));
      }))
    return std::nullopt;

  TestLaunch testLaunch = {makeLaunch(program, kernel, set, inputs, expected),
                           expected.ranDiverged};
  std::vector<Argument> after;
  const Evaluation::Output *output = expected.outputs.data();
  for (auto [port, argument] :
       zip_equal(portsOf(program.function()), testLaunch.launch.arguments)) {
    if (port.kind == Port::Kind::Result)
      fill(argument.bytes, unwritten);
    after.push_back(argument);
    size_t size = argument.bytes.size();
    testLaunch.defined.insert(testLaunch.defined.end(), size, 1);
    if (port.isOutput())
      placeOutput(*output++, program.config.threads, after.back(),
                  MutableArrayRef(testLaunch.defined).take_back(size));
  }
  testLaunch.digest = testLaunch.digestOf(after);
  return testLaunch;
}

void Packer::packProgram(const Case &program, StringRef kernel,
                         Executor &emulator, PackedModule &module) {
  CpuTimes ignored;
  Outcome outcome = runAndCompare(program, kernel, emulator, ignored);
  if (!wasChecked(outcome.verdict) || outcome.verdict == Verdict::Hang) {
    ++leftOut[(verdictName(outcome.verdict) + ": " + outcome.reason).str()];
    return;
  }

  PackedProgram entry = {program.function().getName().str(), program.print(),
                         isFinding(outcome.verdict)};
  const Target &target = *program.config.pipeline.target;
  // The default keeps 5,000 programs of any target under 40 MiB.
  unsigned sets = inputSets.value_or(target.waveSize > 64 ? 2 : 3);
  for (unsigned set : seq(countInputSets(program))) {
    bool wanted = entry.testLaunches.size() < sets ||
                  (entry.failsOnEmulator && outcome.inputSet == set);
    // Some Vulkan devices are given no trial that diverges.
    bool wantedIfConverged =
        target.backend().convergence == Convergence::Maximal &&
        all_of(entry.testLaunches, std::mem_fn(&TestLaunch::diverges));
    if (!wanted && !wantedIfConverged)
      continue;
    std::optional<TestLaunch> testLaunch = makeTestLaunch(program, kernel, set);
    if (testLaunch && (wanted || !testLaunch->diverges))
      entry.testLaunches.push_back(std::move(*testLaunch));
  }
  if (entry.testLaunches.empty()) {
    ++leftOut["no output lane is defined"];
    return;
  }
  ++packed;
  failing += entry.failsOnEmulator;
  module.programs.push_back(std::move(entry));
}

Error Packer::packBatch(ArrayRef<const Case *> batch) {
  const Pipeline &pipeline = batch.front()->config.pipeline;
  const Target &target = *pipeline.target;
  KernelModule kernels = toolchain.wrap(batch);
  Expected<Compilation> compilation =
      toolchain.compile({kernels.text, pipeline});
  if (!compilation)
    return compilation.takeError();

  std::unique_ptr<Executor> emulator;
  std::string reason;
  if (const std::optional<CompileFailure> &failure = compilation->failure)
    reason = failure->tool + ": " + failure->reason;
  else
    reason = toString(
        createEmulator(target, compilation->output).moveInto(emulator));
  if (!emulator && batch.size() == 1) {
    ++leftOut[reason];
    return Error::success();
  }
  if (!emulator) {
    for (const Case *program : batch)
      if (Error error = packBatch(program))
        return error;
    return Error::success();
  }

  PackedModule module = {std::string(target.name), compilation->output};
  for (auto [program, kernel] : zip_equal(batch, kernels.kernels))
    packProgram(*program, kernel, *emulator, module);
  if (module.programs.empty())
    return Error::success();
  if (Error error = descriptorOf(target)
                        .linkForDevice(module.binary)
                        .moveInto(module.linked))
    return error;
  if (module.linked == module.binary)
    module.linked.clear();
  sink(std::move(module));
  return Error::success();
}

Error Packer::pack(ArrayRef<Case> programs, size_t kernelsPerModule) {
  std::vector<const Case *> supported;
  for (const Case &program : programs) {
    if (Error error = program.checkSupported())
      ++leftOut["unsupported: " + toString(std::move(error))];
    else
      supported.push_back(&program);
  }
  for (ArrayRef<const Case *> batch : formBatches(supported, kernelsPerModule))
    if (Error error = packBatch(batch))
      return error;
  return Error::success();
}

} // namespace lanefuzz
