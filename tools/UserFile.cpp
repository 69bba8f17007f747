// Turns the launch flags into a kernel's launch, or into the pinned inputs of a
// plain function of MLIR.

#include "tools/UserFile.h"

#include "ir/Inputs.h"
#include "support/Error.h"

using namespace llvm;

namespace lanefuzz {

/// A scalar stands for the same value in every thread.
static Expected<PortValues> valuesOf(const Argument &given, const Port &port,
                                     unsigned threads) {
  size_t width = std::max<size_t>(PowerOf2Ceil(port.bits()) / 8, 1);
  size_t count = size_t(port.elements()) * threads;
  bool repeats =
      given.kind != Argument::Kind::Buffer || port.kind == Port::Kind::Uniform;
  size_t wanted = width * (repeats ? port.elements() : count);
  if (given.bytes.size() != wanted)
    return makeError("{0} has {1} bytes, but {2} takes {3}{4}", port.name(),
                     given.bytes.size(), port.type, wanted,
                     repeats ? "" : formatv(" for {0} threads", threads).str());
  PortValues values(count);
  for (auto [index, value] : enumerate(values)) {
    std::memcpy(&value, &given.bytes[index * width % wanted], width);
    value &= maskTrailingOnes<uint64_t>(port.bits());
  }
  return values;
}

static Error pinArguments(LoadedCase &source, ArrayRef<Argument> arguments) {
  mlir::func::FuncOp function = *source.function;
  if (Error error = checkPorts(function))
    return error;
  if (arguments.size() != function.getNumArguments())
    return makeError("it takes {0} arguments, and --arg gives {1}",
                     function.getNumArguments(), arguments.size());
  if (!source.config.threads && source.config.targets.size() != 1)
    return makeError("--arg needs --threads, or one --target");
  if (!source.config.threads)
    source.config.threads = source.config.targets.front()->waveSize;
  for (auto [given, port] : zip(arguments, portsOf(function))) {
    Expected<PortValues> values = valuesOf(given, port, *source.config.threads);
    if (!values)
      return values.takeError();
    pinInput(function, port.position, *values);
  }
  return Error::success();
}

static Error applyToFunction(LoadedCase &source,
                             const PartialKernelConfig &flags) {
  const PartialLaunch &launch = flags.launch;
  if (launch.grid.value_or(1) != 1 || launch.sharedBytes.value_or(0) != 0 ||
      (launch.threads && launch.threads->x != launch.threads->count()))
    return makeError("a plain function runs in one workgroup of one dimension, "
                     "without shared memory");
  if (flags.runsOpt == false) {
    Strings arguments = source.config.optArgs.value_or(Strings());
    arguments.push_back(passLimitOption(0));
    source.config.optArgs = std::move(arguments);
  }
  return launch.arguments ? pinArguments(source, *launch.arguments)
                          : Error::success();
}

Expected<CaseFile> loadUserFile(StringRef path, const Options &options,
                                const Toolchain &toolchain,
                                mlir::MLIRContext &context, bool wantsOne) {
  const LaunchFlags &given = options.launch;
  LoadFlags flags = {{options.flags,
                      options.noOpt ? std::optional(false) : std::nullopt,
                      {given.grid, given.threads, given.sharedBytes}},
                     options.clangArguments};
  if (given.threads)
    flags.config.config.threads =
        std::min<uint64_t>(given.threads->count(), maxThreads);
  if (!given.arguments.empty()) {
    Expected<TypedLaunch> typed = readArguments(given);
    if (!typed)
      return typed.takeError();
    flags.config.launch.arguments = std::move(typed->launch.arguments);
  }
  if (wantsOne || given.kernel || !given.arguments.empty())
    flags.choose = [&](ArrayRef<std::string> names) {
      return chooseKernel(names, given.kernel);
    };

  Expected<CaseFile> file = loadCaseFile(path, flags, &toolchain, context);
  if (!file)
    return file;
  for (LoadedCase &source : file->functions)
    if (Error error = applyToFunction(source, flags.config))
      return makeError("{0}: error: @{1}: {2}", path, source.name(),
                       toString(std::move(error)));
  return file;
}

Expected<KernelCase> onlyKernelOf(const CaseFile &file) {
  const LoadedKernel &first = file.kernels.front();
  Strings names;
  for (const LoadedKernel &kernel : file.kernels) {
    if (&kernel.program.target() != &first.program.target())
      return makeError("a module is for one target; choose it with --target");
    names.push_back(kernel.program.name);
  }
  if (Error error = chooseKernel(names, std::nullopt).takeError())
    return error;
  if (!first.unsupported.empty())
    return makeError("@{0} is unsupported: {1}", first.program.name,
                     first.unsupported);
  return first.program;
}

} // namespace lanefuzz
