// Finds the cases of a file, and fits each to its targets and its launch.

#include "lowering/CaseFile.h"

#include "ir/EmbeddedLlvm.h"
#include "ir/LlvmText.h"
#include "ir/MlirFile.h"
#include "launch/LaunchCheck.h"
#include "lowering/CudaSource.h"
#include "lowering/FileTargets.h"
#include "lowering/GpuKernel.h"
#include "lowering/LlvmKernel.h"
#include "support/Child.h"
#include "support/Error.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

static constexpr size_t maxFileMebibytes = 64;

static std::string endingOf(StringRef path) {
  return sys::path::extension(path).lower();
}

bool isLlvmFileName(StringRef path) {
  return is_contained({".ll", ".bc", ".hip", ".cu"}, endingOf(path));
}

/// The user gives a plain function its own arguments. A scalar stands for the
/// same value in each lane.
static void fitToWrapper(std::vector<Argument> &arguments,
                         const LlvmKernel &wrapped) {
  for (auto [argument, isPerLane] : zip(arguments, wrapped.isPerLane)) {
    if (!isPerLane || argument.kind != Argument::Kind::Scalar)
      continue;
    std::vector<uint8_t> one =
        std::exchange(argument, {Argument::Kind::Buffer}).bytes;
    for (unsigned thread = 0; thread < wrapped.threads.x; ++thread)
      append_range(argument.bytes, one);
  }
  if (wrapped.hasResultBuffer && arguments.size() == wrapped.isPerLane.size())
    arguments.push_back(
        {Argument::Kind::Buffer, std::vector<uint8_t>(seededBufferBytes)});
}

namespace {

class Loader {
public:
  Loader(StringRef name, const LoadFlags &flags) : name(name), flags(flags) {}

  Error readHeader(StringRef text);
  Error addLlvm(StringRef text, const Target *sourceTarget = nullptr);
  Error addSource(const Toolchain &toolchain);
  Error addMlir(StringRef text, mlir::MLIRContext &context, bool wantsKernels);

  CaseFile loaded;

private:
  std::vector<const Target *>
  chooseTargets(const std::vector<const Target *> &ofFile) const;
  Expected<std::unique_ptr<Module>> parse(StringRef text, LLVMContext &context,
                                          StringRef dataLayout = "") const;
  LoadedKernel &addKernel(StringRef function, const Target &target,
                          const PartialKernelConfig &own);
  Error prepare(LoadedKernel &added, const Function &function,
                const PartialKernelConfig &own) const;

  StringRef name;
  const LoadFlags &flags;
  KernelHeader header;
  PartialKernelConfig config;
};

} // namespace

Error Loader::readHeader(StringRef text) {
  if (Error error = readKernelHeader(text).moveInto(header))
    return makeError("{0}:{1}", name, toString(std::move(error)));
  config = flags.prefersFile ? header.config.orElse(flags.config)
                             : flags.config.orElse(header.config);
  if (!config.launch.threads && config.config.threads)
    config.launch.threads = *config.config.threads;
  return Error::success();
}

std::vector<const Target *>
Loader::chooseTargets(const std::vector<const Target *> &ofFile) const {
  const auto &asked = flags.config.config.targets,
             &recorded = header.config.config.targets;
  std::vector<const Target *> targets = recorded.empty() ? ofFile : recorded;
  if (!flags.prefersFile && !asked.empty())
    return asked;
  erase_if(targets, [&](const Target *target) {
    return !asked.empty() && !is_contained(asked, target);
  });
  return targets;
}

LoadedKernel &Loader::addKernel(StringRef function, const Target &target,
                                const PartialKernelConfig &own) {
  LoadedKernel &added = loaded.kernels.emplace_back();
  added.pipelines = own.expand(target);
  added.expectation = header.expectation;
  KernelCase &program = added.program;
  program.name = function;
  program.how = added.pipelines.front();
  program.grid = own.launch.grid.value_or(Dim3());
  program.threads = own.launch.threads.value_or(target.waveSize);
  program.sharedBytes = own.launch.sharedBytes.value_or(0);
  program.seed = own.config.seed.value_or(0);
  program.arguments = own.launch.arguments;
  return added;
}

/// A pointer to shared memory that the host is to size, or an array without a
/// size.
static bool hasDynamicSharedMemory(const Function &kernel) {
  constexpr unsigned shared = 3;
  return any_of(kernel.args(),
                [](const llvm::Argument &parameter) {
                  Type *type = parameter.getType();
                  return type->isPointerTy() &&
                         type->getPointerAddressSpace() == shared;
                }) ||
         any_of(kernel.getParent()->globals(),
                [](const GlobalVariable &variable) {
                  return variable.isDeclaration() &&
                         variable.getAddressSpace() == shared;
                });
}

/// An error is for a launch that does not fit.
Error Loader::prepare(LoadedKernel &added, const Function &function,
                      const PartialKernelConfig &own) const {
  KernelCase &program = added.program;
  Expected<LlvmKernel> extracted =
      extractKernel(function, program.target(), own.launch.threads);
  if (!extracted) {
    added.unsupported = toString(extracted.takeError());
    return Error::success();
  }
  const Function &kernel = *extracted->kernel;
  program.kernel = kernel.getName();
  program.llvmIr = printLlvm(*extracted->module);
  program.threads = extracted->threads;
  added.hasResultBuffer = extracted->hasResultBuffer;
  if (!own.launch.sharedBytes && hasDynamicSharedMemory(kernel))
    program.sharedBytes = 16 << 10;
  if (!isKernel(function) && program.grid.count() != 1)
    return makeError("{0}: error: @{1} is a plain function, which runs in one "
                     "workgroup; leave out --grid",
                     name, program.name);
  if (!program.arguments)
    return Error::success();
  fitToWrapper(*program.arguments, *extracted);
  if (MaybeError problem =
          checkLaunch(signatureOf(kernel), program.makeLaunch(kernel, 0)))
    return makeError("{0}: error: @{1}: {2}", name, program.name, *problem);
  return Error::success();
}

/// LLVM's readers can abort on bad input, so a child tries it first.
Expected<std::unique_ptr<Module>> Loader::parse(StringRef text,
                                                LLVMContext &context,
                                                StringRef dataLayout) const {
  Child trial([&](const Channel &parent) {
    limitCpuTime(60);
    consumeError(parseLlvm({text, name}, context, dataLayout).takeError());
    parent.send("read");
  });
  if (trial.channel().receive())
    return parseLlvm({text, name}, context, dataLayout);
  ExitInfo exitInfo = trial.wait();
  return makeError("{0}: error: LLVM's reader died on it ({1}): {2}", name,
                   exitInfo.describe(),
                   StringRef(exitInfo.output).trim().take_front(400));
}

/// llc takes the version of PTX, and the variant of a chip, from its command
/// line alone.
static void addPtxArguments(PartialConfig &config, const Target &target,
                            StringRef text, unsigned version) {
  Strings arguments = config.llcArgs.value_or(Strings());
  auto add = [&](StringRef part, const std::string &argument) {
    if (none_of(arguments, [&](StringRef each) { return each.contains(part); }))
      arguments.push_back(argument);
  };
  if (version != 0)
    add("+ptx", "-mattr=+ptx" + utostr(version));
  std::string variant = std::string(target.name) + "a";
  if (text.contains(variant) ||
      (variant == "sm_90a" && text.contains("wgmma.")))
    add("-mcpu", "-mcpu=" + variant);
  if (!arguments.empty())
    config.llcArgs = std::move(arguments);
}

/// Source is compiled for one target, and only its kernels are cases.
Error Loader::addLlvm(StringRef text, const Target *sourceTarget) {
  LLVMContext context;
  std::unique_ptr<Module> module;
  if (Error error = parse(text, context).moveInto(module))
    return error;
  Strings names;
  for (const Function &function : *module)
    if (!function.isDeclaration() && function.hasName() &&
        (isKernel(function) ||
         (!sourceTarget && !function.isDiscardableIfUnused())))
      names.push_back(function.getName().str());
  if (names.empty())
    return makeError("{0}:1: error: no case here; a case is a kernel, or a "
                     "function that has a body and is not internal",
                     name);
  if (flags.choose) {
    Expected<size_t> chosen = flags.choose(names);
    if (!chosen)
      return makeError("{0}: error: {1}", name, toString(chosen.takeError()));
    names = {names[*chosen]};
  }

  // The parser takes default alignments from the data layout, so the file is
  // read again for each backend.
  std::map<const Backend *, std::unique_ptr<Module>> forBackend;
  for (const std::string &function : names) {
    FileTargets ofFile = targetsOf(*module->getFunction(function), text);
    for (const Target *target : sourceTarget ? std::vector{sourceTarget}
                                             : chooseTargets(ofFile.targets)) {
      std::unique_ptr<Module> &copy = forBackend[&target->backend()];
      if (!copy)
        if (Error error = parseLlvm({text, name}, context,
                                    target->backend().usesLlvm
                                        ? tripleOf(*target).computeDataLayout()
                                        : "")
                              .moveInto(copy))
          return error;
      PartialKernelConfig own = config;
      if (sourceTarget && !own.runsOpt)
        own.runsOpt = true;
      if (target->backend() == nvptxBackend)
        addPtxArguments(own.config, *target, text,
                        is_contained(ofFile.targets, target) ? ofFile.ptxVersion
                                                             : 0);
      if (Error error = prepare(addKernel(function, *target, own),
                                *copy->getFunction(function), own))
        return error;
    }
  }
  return Error::success();
}

Error Loader::addSource(const Toolchain &toolchain) {
  bool isHip = endingOf(name) == ".hip";
  const Backend &usual = isHip ? amdgpuBackend : nvptxBackend;
  const auto *conventions =
      find_if(allLlvmConventions(), [&](const LlvmConventions &each) {
        return each.backend == usual;
      });
  for (const Target *target :
       chooseTargets({findTarget(conventions->defaultTarget)})) {
    if (!target->backend().usesLlvm || (isHip && target->backend() != usual))
      return makeError("{0}: error: this source cannot be compiled for {1}",
                       name, target->name);
    Expected<std::string> text =
        compileCudaSource(name, *target, toolchain, flags.clangArguments);
    if (!text)
      return text.takeError();
    if (Error error = addLlvm(*text, target))
      return error;
  }
  return Error::success();
}

Error Loader::addMlir(StringRef text, mlir::MLIRContext &context,
                      bool wantsKernels) {
  Expected<MlirFile> file = loadMlirFile(
      {text, name}, flags.prefersFile ? PartialConfig() : flags.config.config,
      context);
  if (!file)
    return file.takeError();
  if (flags.choose) {
    Strings names;
    for (const LoadedCase &function : file->functions)
      names.push_back(function.name().str());
    for (const MlirKernel &kernel : file->kernels)
      names.push_back(kernel.name);
    Expected<size_t> chosen = flags.choose(names);
    if (!chosen)
      return makeError("{0}: error: {1}", name, toString(chosen.takeError()));
    std::erase_if(file->functions, [&](const LoadedCase &each) {
      return each.name() != names[*chosen];
    });
    std::erase_if(file->kernels, [&](const MlirKernel &each) {
      return each.name != names[*chosen];
    });
  }
  loaded.functions = std::move(file->functions);
  if (!wantsKernels)
    return Error::success();

  for (const MlirKernel &kernel : file->kernels) {
    PartialKernelConfig own = config.orElse({kernel.config, /*runsOpt=*/true});
    if (!own.launch.threads && kernel.config.threads)
      own.launch.threads = *kernel.config.threads;
    kernel.module.get()->walk([&](mlir::gpu::GPUFuncOp function) {
      if (auto size = function.getKnownBlockSize(); size && function.isKernel())
        own.launch.threads = Dim3((*size)[0], (*size)[1], (*size)[2]);
    });
    std::vector<const Target *> open = kernel.config.targetsOrAll();
    erase_if(open,
             [](const Target *target) { return !target->backend().usesLlvm; });
    for (const Target *target : chooseTargets(open)) {
      LoadedKernel &added = addKernel(kernel.name, *target, own);
      added.program.kernel = kernel.name;
      if (Error error = setGpuKernel(added.program, *kernel.module)) {
        added.unsupported = toString(std::move(error));
        continue;
      }
      LLVMContext llvmContext;
      std::unique_ptr<Module> module =
          parseOwnLlvm(added.program.llvmIr, llvmContext);
      if (Error error = prepare(added, *module->getFunction(kernel.name), own))
        return error;
    }
  }
  return Error::success();
}

/// For standard input, which has no ending.
static bool looksLikeLlvm(StringRef text) {
  static const Regex definition("^define ", Regex::Newline);
  return isBitcode(text.bytes_begin(), text.bytes_end()) ||
         definition.match(text);
}

Expected<CaseFile> loadCaseFile(StringRef path, const LoadFlags &flags,
                                const Toolchain *toolchain,
                                mlir::MLIRContext &context) {
  Expected<CaseText> read =
      readCaseText(path, {"case.ll", "case.mlir"}, maxFileMebibytes << 20);
  if (!read)
    return read.takeError();
  auto &[file, text] = *read;
  bool isLlvm = file == "-" ? looksLikeLlvm(text) : isLlvmFileName(file);
  if (auto embedded = isLlvm ? std::nullopt : extractEmbedded(text, context)) {
    text = std::move(*embedded);
    isLlvm = true;
  }
  if (isLlvm && !toolchain)
    return CaseFile();
  if (isLlvm && text.size() > maxFileMebibytes << 20)
    return makeError("{0}: error: a file may have at most {1} MiB", file,
                     maxFileMebibytes);

  Loader loader(file == "-" ? "<stdin>" : StringRef(file), flags);
  if (Error error = loader.readHeader(text))
    return error;
  if (Error error = !isLlvm ? loader.addMlir(text, context, toolchain)
                    : is_contained({".hip", ".cu"}, endingOf(file))
                        ? loader.addSource(*toolchain)
                        : loader.addLlvm(text))
    return error;
  return std::move(loader.loaded);
}

CompileRequest requestFor(const KernelCase &program, const Toolchain &toolchain,
                          IrKind to, std::string &input) {
  const KernelPipeline &how = program.how;
  if (!program.mlir.empty()) {
    input = program.mlir;
    CompileRequest request{input, how.pipeline, kinds::kernels, to};
    if (!how.runsOpt)
      request.pipeline.optArgs.push_back(passLimitOption(0));
    return request;
  }
  input = program.llvmIr;
  if (toolchain.toolFolder()) {
    LLVMContext context;
    std::unique_ptr<Module> module = parseOwnLlvm(input, context);
    unsigned major = LLVM_VERSION_MAJOR;
    std::ignore = StringRef(toolchain.version()).consumeInteger(10, major);
    respellFor(*module, major);
    input = printLlvm(*module);
  }
  return {input, how.pipeline,
          how.runsOpt ? kinds::translated : kinds::optimized, to};
}

} // namespace lanefuzz
