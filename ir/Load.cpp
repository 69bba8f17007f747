// Parses files, and finds the cases in them.

#include "ir/Load.h"

#include "ir/Inputs.h"
#include "ir/IntrinsicCalls.h"
#include "ir/MlirFile.h"
#include "ir/TrunkSyntax.h"
#include "support/Child.h"
#include "support/Error.h"
#include "support/Files.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using llvm::Error;
using llvm::Expected;
using llvm::MemoryBufferRef;

namespace lanefuzz {
namespace {

/// The text between two `// -----` lines.
struct FileSection {
  StringRef text;
  unsigned linesBefore;
};

/// How far a child process got with a chunk.
enum class Trial { Valid, Rejected, CrashesParser, CrashesVerifier };

class Loader {
public:
  Loader(StringRef name, const PartialConfig &flags, MLIRContext &context)
      : name(name), flags(flags), context(context) {}

  Error load(ArrayRef<FileSection> chunks);

  MlirFile loaded;

private:
  OwningOpRef<ModuleOp> parse(const FileSection &chunk,
                              llvm::SourceMgr &sources);
  void tryInChild(ArrayRef<FileSection> chunks, const Channel &parent);
  Error checkInChildren(ArrayRef<FileSection> chunks);
  Expected<PartialConfig> configOf(Operation *function);
  Error addCase(FunctionOpInterface function);
  Error addKernel(gpu::GPUFuncOp kernel);
  Error errorAt(Operation *op, const Twine &message);

  StringRef name;
  const PartialConfig &flags;
  MLIRContext &context;
};

} // namespace

static constexpr size_t maxFileMebibytes = 16;
static constexpr unsigned maxOperations = 100'000, maxNesting = 64;

/// The reference and the reducer recurse, and take more than linear time.
static LogicalResult checkLimits(ModuleOp module) {
  unsigned depth = 0, operations = 0;
  WalkResult result =
      module->walk([&](Operation *op, const WalkStage &stage) -> WalkResult {
        bool isScope = isa<FunctionOpInterface>(op) ||
                       op->hasTrait<OpTrait::SymbolTable>();
        if (stage.isBeforeAllRegions()) {
          operations = isScope ? 0 : operations + 1;
          depth += !isScope && op->getNumRegions();
        }
        if (operations > maxOperations)
          return emitError(op->getLoc(), "a function may have at most ")
                 << maxOperations << " operations";
        if (depth > maxNesting)
          return emitError(op->getLoc(), "branches and loops may nest at most ")
                 << maxNesting << " deep";
        if (stage.isAfterAllRegions())
          depth -= !isScope && op->getNumRegions();
        return WalkResult::advance();
      });
  return failure(result.wasInterrupted());
}

static std::vector<FileSection> splitChunks(MemoryBufferRef buffer) {
  StringRef text = buffer.getBuffer();
  if (isBytecode(buffer))
    return {{text, 0}};
  text.consume_front("\xEF\xBB\xBF");

  std::vector<FileSection> chunks = {{text, 0}};
  unsigned lineCount = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    if (line.trim() == "// -----") {
      StringRef rest(line.begin(), text.end() - line.begin());
      chunks.back().text = chunks.back().text.drop_back(rest.size());
      chunks.push_back({rest, lineCount});
    }
    ++lineCount;
  }
  return chunks;
}

OwningOpRef<ModuleOp> Loader::parse(const FileSection &chunk,
                                    llvm::SourceMgr &sources) {
  // Empty lines in place of the earlier chunks keep the line numbers right.
  std::string text(chunk.linesBefore, '\n');
  text += isBytecode({chunk.text, name}) ? chunk.text.str()
                                         : respellFromTrunk(chunk.text);
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text, name),
                             SMLoc());
  return parseSourceFile<ModuleOp>(
      sources, ParserConfig(&context, /*verifyAfterParse=*/false));
}

/// Reports, ahead of each step, what it means if the process ends there.
void Loader::tryInChild(ArrayRef<FileSection> chunks, const Channel &parent) {
  auto report = [&](Trial trial) { parent.send(std::string(1, char(trial))); };
  for (const FileSection &chunk : chunks) {
    limitCpuTime(60);
    llvm::SourceMgr sources;
    SourceMgrDiagnosticHandler diagnostics(sources, &context);
    report(Trial::CrashesParser);
    OwningOpRef<ModuleOp> module = parse(chunk, sources);
    if (!module || failed(checkLimits(*module)))
      return report(Trial::Rejected);
    report(Trial::CrashesVerifier);
    if (failed(verify(*module)))
      return report(Trial::Rejected);
    report(Trial::Valid);
  }
}

Error Loader::checkInChildren(ArrayRef<FileSection> chunks) {
  while (!chunks.empty()) {
    Child child([&](const Channel &parent) { tryInChild(chunks, parent); });
    Trial last = Trial::CrashesParser;
    while (std::optional<std::string> message = child.channel().receive()) {
      last = Trial(message->front());
      if (last == Trial::Valid)
        chunks = chunks.drop_front();
    }
    ExitInfo exitInfo = child.wait();
    if (last == Trial::CrashesVerifier) {
      chunks = chunks.drop_front();
    } else if (last == Trial::CrashesParser) {
      return makeError("{0}:{1}: error: MLIR's parser died ({2}) on the text "
                       "that starts here; does it nest more than {3} deep?",
                       name, chunks.front().linesBefore + 1,
                       exitInfo.describe(), maxNesting);
    } else if (last == Trial::Rejected) {
      StringRef message = StringRef(exitInfo.output).rtrim();
      if (message.starts_with(name))
        return llvm::createStringError(message);
      // The error is at a loc(...) that names some other file.
      return makeError("{0}:{1}: error: in the text that starts here:\n{2}",
                       name, chunks.front().linesBefore + 1, message);
    }
  }
  return Error::success();
}

Error Loader::errorAt(Operation *op, const Twine &message) {
  std::string prefix = locationPrefix(op->getLoc());
  if (!StringRef(prefix).starts_with(name))
    prefix = name.str() + ": " + prefix;
  return llvm::createStringError(prefix + "error: " + message);
}

/// Copies a `func.func`, `llvm.func` or `gpu.func` into a plain `func.func`.
static OwningOpRef<func::FuncOp> copyAsFunc(FunctionOpInterface original) {
  OpBuilder builder(original.getContext());
  auto copy =
      func::FuncOp::create(original.getLoc(), original.getName(),
                           builder.getFunctionType(original.getArgumentTypes(),
                                                   original.getResultTypes()));
  if (ArrayAttr attributes = original.getAllArgAttrs())
    copy.setAllArgAttrs(attributes);
  IRMapping mapping;
  original.getFunctionBody().cloneInto(&copy.getBody(), mapping);

  Block &entry = copy.front();
  if (!entry.empty() &&
      llvm::is_contained({"llvm.return", "gpu.return"},
                         entry.back().getName().getStringRef())) {
    Operation &last = entry.back();
    builder.setInsertionPoint(&last);
    func::ReturnOp::create(builder, last.getLoc(), last.getOperands());
    last.erase();
  }
  return copy;
}

Expected<PartialConfig> Loader::configOf(Operation *function) {
  PartialConfig config = flags;
  for (Operation *op = function; op; op = op->getParentOp()) {
    Attribute attribute = op->getAttr(configAttrName);
    if (!attribute)
      continue;
    Expected<PartialConfig> recorded = parseConfig(attribute);
    if (!recorded)
      return errorAt(op,
                     configAttrName + ": " + toString(recorded.takeError()));
    config = config.orElse(*recorded);
  }
  return config;
}

Error Loader::addKernel(gpu::GPUFuncOp kernel) {
  MlirKernel &added = loaded.kernels.emplace_back(MlirKernel{
      kernel.getName().str(), ModuleOp::create(UnknownLoc::get(&context))});
  added.module.get()->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                              UnitAttr::get(&context));
  Operation *home = kernel->getParentOp()->clone();
  added.module->push_back(home);
  home->walk([&](gpu::GPUFuncOp other) {
    if (other.isKernel() && other.getName() != kernel.getName())
      other.erase();
  });
  return configOf(kernel).moveInto(added.config);
}

Error Loader::addCase(FunctionOpInterface function) {
  PartialConfig config;
  if (Error error = configOf(function).moveInto(config))
    return error;
  Attribute expectation;
  for (Operation *op = function; op && !expectation; op = op->getParentOp())
    expectation = op->getAttr(expectAttrName);

  OwningOpRef<func::FuncOp> copy = copyAsFunc(function);
  replaceIntrinsicCalls(*copy);
  std::optional<unsigned> pinned;
  if (Error error = checkInputAttributes(*copy).moveInto(pinned))
    return errorAt(function, toString(std::move(error)));
  if (pinned && config.threads && pinned != config.threads)
    return errorAt(function,
                   llvm::formatv("the inputs are pinned for {0} threads, but "
                                 "{1} are asked for",
                                 *pinned, *config.threads));
  if (pinned)
    config.threads = pinned;
  loaded.functions.push_back({std::move(copy), std::move(config), expectation});
  return Error::success();
}

/// What a saved `gpu.func` has in the place of a device library.
static bool isPartOfKernel(FunctionOpInterface function) {
  return function.getName().starts_with("__ockl_") &&
         isa<gpu::GPUModuleOp>(function->getParentOp());
}

Error Loader::load(ArrayRef<FileSection> chunks) {
  if (Error error = checkInChildren(chunks))
    return error;
  for (const FileSection &chunk : chunks) {
    llvm::SourceMgr sources;
    OwningOpRef<ModuleOp> module = parse(chunk, sources);
    SmallVector<FunctionOpInterface> functions;
    module->walk([&](FunctionOpInterface function) {
      if (!function.isExternal() && !isPartOfKernel(function))
        functions.push_back(function);
    });
    for (FunctionOpInterface function : functions) {
      auto gpuFunction = dyn_cast<gpu::GPUFuncOp>(function.getOperation());
      if (Error error = gpuFunction && gpuFunction.isKernel()
                            ? addKernel(gpuFunction)
                            : addCase(function))
        return error;
    }
  }
  return Error::success();
}

Expected<MlirFile> loadMlirFile(MemoryBufferRef buffer,
                                const PartialConfig &flags,
                                MLIRContext &context) {
  StringRef name = buffer.getBufferIdentifier();
  if (buffer.getBufferSize() > maxFileMebibytes << 20)
    return makeError("{0}: error: a file may have at most {1} MiB", name,
                     maxFileMebibytes);
  if (buffer.getBuffer().trim().empty())
    return makeError("{0}:1: error: the file is empty", name);
  if (!isBytecode(buffer) && buffer.getBuffer().take_front(4).contains('\0'))
    return makeError("{0}:1: error: not UTF-8 text (is it UTF-16?)", name);

  Loader loader(name, flags, context);
  if (Error error = loader.load(splitChunks(buffer)))
    return error;
  if (loader.loaded.functions.empty() && loader.loaded.kernels.empty())
    return makeError("{0}:1: error: no case here; a case is a function that "
                     "has a body",
                     name);
  return std::move(loader.loaded);
}

Expected<std::vector<LoadedCase>> loadCases(MemoryBufferRef buffer,
                                            const PartialConfig &flags,
                                            MLIRContext &context) {
  Expected<MlirFile> file = loadMlirFile(buffer, flags, context);
  if (!file)
    return file.takeError();
  if (file->functions.empty())
    return makeError("{0}:1: error: this command takes plain functions, and "
                     "the file has only kernels",
                     buffer.getBufferIdentifier());
  return std::move(file->functions);
}

Expected<CaseText> readCaseText(StringRef path,
                                ArrayRef<StringRef> namesInFolder,
                                size_t maxBytes) {
  std::string file = path.str();
  if (llvm::sys::fs::is_directory(path)) {
    std::string folder = (path.rtrim('/') + "/").str();
    const StringRef *name = llvm::find_if(namesInFolder, [&](StringRef each) {
      return llvm::sys::fs::exists(folder + each);
    });
    if (name == namesInFolder.end())
      return makeError("{0}: error: this is a folder, and not that of a "
                       "finding; name a file in it",
                       path);
    file = folder + name->str();
  }
  Expected<std::string> text = readFileUpTo(file, maxBytes);
  if (!text)
    return makeError("{0}: error: cannot read it: {1}", file,
                     toString(text.takeError()));
  return CaseText{std::move(file), std::move(*text)};
}

Expected<std::vector<LoadedCase>>
loadFile(StringRef path, const PartialConfig &flags, MLIRContext &context) {
  Expected<CaseText> read =
      readCaseText(path, {"case.mlir"}, maxFileMebibytes << 20);
  if (!read)
    return read.takeError();
  const auto &[file, text] = *read;
  return loadCases({text, file == "-" ? "<stdin>" : StringRef(file)}, flags,
                   context);
}

} // namespace lanefuzz
