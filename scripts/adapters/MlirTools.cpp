// The adapters for mlir-opt and mlir-translate. The library hides LLVM, with
// its parser of options and its handler of crashes, so they are made here.

#include "Library.h"
#include "Tool.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

namespace lanefuzz::adapters {

static const Library &mlir() {
  static const Library library("mlir");
  return library;
}

/// Prints the stack as LLVM does without a symbolizer, and dies of the signal.
static void printStack(int signal) {
  // The heap may be broken, and this must not wait for its lock for ever.
  alarm(10);
  void *frames[64];
  int count = backtrace(frames, std::size(frames));
  fputs("Stack dump:\n", stderr);
  for (int index = 0; index < count; ++index) {
    Dl_info place = {};
    dladdr(frames[index], &place);
    const char *name = place.dli_sname ? place.dli_sname : "";
    const char *plain = abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
    fprintf(stderr, "%-2d %s %p %s\n", index,
            place.dli_fname ? place.dli_fname : "", frames[index],
            plain ? plain : name);
  }
  raise(signal);
}

static void printStackOnCrash() {
  // With a stack of its own, the handler also runs after an overflow.
  static char memory[1 << 18];
  stack_t stack = {memory, 0, sizeof memory};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = printStack;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

/// An `MlirStringCallback`.
static void append(StringRef piece, std::string *text) {
  text->append(piece.data, piece.size);
}

namespace {

/// What mlir-opt and mlir-translate both take.
struct CommonOptions {
  explicit CommonOptions(CommandLine &line)
      : output(line.takeValue("o").value_or("-")),
        allowUnregistered(line.takeFlag("allow-unregistered-dialect")),
        implicitModule(!line.takeFlag("no-implicit-module")),
        threads(!line.takeFlag("mlir-disable-threading")) {}

  std::string output;
  bool allowUnregistered, implicitModule, threads;
};

/// A text with a context of its own, whose diagnostics go to standard error.
class Source {
public:
  /// The text follows `linesBefore` lines of its file.
  Source(Input input, const CommonOptions &options, int linesBefore = 0);
  Source(const Source &) = delete;
  Source &operator=(const Source &) = delete;

  /// The verified operation at the top, or null.
  void *parse();
  void *getContext() const { return context; }

private:
  void report(void *diagnostic, void *parentLocation = nullptr) const;
  std::string_view lineAt(int number) const;

  Input input;
  int linesBefore;
  bool implicitModule;
  void *context = nullptr;
};

struct OptOptions : CommonOptions {
  explicit OptOptions(CommandLine &line)
      : CommonOptions(line), pipeline(line.takeValue("pass-pipeline")),
        split(line.takeFlag("split-input-file")),
        verifyEach(line.takeFlag("verify-each", true)),
        localScope(line.takeFlag("mlir-print-local-scope")),
        generic(line.takeFlag("mlir-print-op-generic")),
        debugInfo(line.takeFlag("mlir-print-debuginfo")),
        printBefore(line.takeFlag("mlir-print-ir-before-all")),
        printAfter(line.takeFlag("mlir-print-ir-after-all")) {}

  std::optional<std::string> pipeline;
  bool split, verifyEach;
  bool localScope, generic, debugInfo, printBefore, printAfter;
};

} // namespace

static void *allDialects() {
  static void *const registry = [] {
    void *created = mlir().call<void *>("mlirDialectRegistryCreate");
    mlir().call("mlirRegisterAllDialects", created);
    return created;
  }();
  return registry;
}

Source::Source(Input input, const CommonOptions &options, int linesBefore)
    : input(std::move(input)), linesBefore(linesBefore),
      implicitModule(options.implicitModule),
      context(mlir().call<void *>("mlirContextCreateWithRegistry",
                                  allDialects(), options.threads)) {
  mlir().call("mlirContextSetAllowUnregisteredDialects", context,
              options.allowUnregistered);
  mlir().call(
      "mlirContextAttachDiagnosticHandler", context,
      +[](void *diagnostic, const Source *self) -> int8_t {
        self->report(diagnostic);
        return 1;
      },
      this, nullptr);
}

void *Source::parse() {
  if (!implicitModule)
    return mlir().call<void *>("mlirOperationCreateParse", context,
                               StringRef(input.bytes), StringRef(input.name));
  void *module = mlir().call<void *>("mlirModuleCreateParse", context,
                                     StringRef(input.bytes));
  return module ? mlir().call<void *>("mlirModuleGetOperation", module)
                : nullptr;
}

std::string_view Source::lineAt(int number) const {
  std::string_view rest = input.bytes;
  for (; number > 1; --number)
    rest.remove_prefix(rest.find('\n') + 1);
  return rest.substr(0, rest.find('\n'));
}

void Source::report(void *diagnostic, void *parentLocation) const {
  constexpr const char *severities[] = {"error", "warning", "note", "remark"};
  void *location = mlir().call<void *>("mlirDiagnosticGetLocation", diagnostic);
  std::string text, excerpt;
  if (mlir().call<bool>("mlirLocationIsAFileLineColRange", location)) {
    int line =
        mlir().call<int>("mlirLocationFileLineColRangeGetStartLine", location);
    int column = mlir().call<int>("mlirLocationFileLineColRangeGetStartColumn",
                                  location);
    text = input.name + ":" + std::to_string(linesBefore + line) + ":" +
           std::to_string(column);
    if (column > 0 && location != parentLocation)
      excerpt = std::string(lineAt(line)) + "\n" +
                std::string(column - 1, ' ') + "^\n";
  } else if (mlir().call<bool>("mlirLocationIsAUnknown", location)) {
    text = "<unknown>:0";
  } else {
    mlir().call("mlirLocationPrint", location, append, &text);
  }
  text += ": ";
  text += severities[mlir().call<int>("mlirDiagnosticGetSeverity", diagnostic)];
  text += ": ";
  mlir().call("mlirDiagnosticPrint", diagnostic, append, &text);
  fprintf(stderr, "%s\n%s", text.c_str(), excerpt.c_str());

  auto notes = mlir().call<intptr_t>("mlirDiagnosticGetNumNotes", diagnostic);
  for (intptr_t index = 0; index < notes; ++index)
    report(mlir().call<void *>("mlirDiagnosticGetNote", diagnostic, index),
           location);
}

static void *printingFlags(const OptOptions &options) {
  void *flags = mlir().call<void *>("mlirOpPrintingFlagsCreate");
  if (options.localScope)
    mlir().call("mlirOpPrintingFlagsUseLocalScope", flags);
  if (options.generic)
    mlir().call("mlirOpPrintingFlagsPrintGenericOpForm", flags);
  if (options.debugInfo)
    mlir().call("mlirOpPrintingFlagsEnableDebugInfo", flags, true, false);
  return flags;
}

static bool runPasses(void *context, void *top, const OptOptions &options) {
  void *manager = mlir().call<void *>("mlirPassManagerCreate", context);
  mlir().call("mlirPassManagerEnableVerifier", manager, options.verifyEach);
  if (options.printBefore || options.printAfter)
    mlir().call("mlirPassManagerEnableIRPrinting", manager, options.printBefore,
                options.printAfter, /*printModuleScope=*/false,
                /*printAfterOnlyOnChange=*/false,
                /*printAfterOnlyOnFailure=*/false, printingFlags(options),
                /*treePrintingPath=*/StringRef(""));
  std::string error;
  if (!mlir().call<int8_t>(
          "mlirParsePassPipeline",
          mlir().call<void *>("mlirPassManagerGetAsOpPassManager", manager),
          StringRef(*options.pipeline), append, &error)) {
    fprintf(stderr, "<unknown>:0: error: %s\n", error.c_str());
    return false;
  }
  return mlir().call<int8_t>("mlirPassManagerRunOnOp", manager, top);
}

/// Appends to `output` unless it fails.
static bool optimize(Input input, int linesBefore, const OptOptions &options,
                     std::string &output) {
  Source source(std::move(input), options, linesBefore);
  void *top = source.parse();
  bool succeeded = top && (!options.pipeline ||
                           runPasses(source.getContext(), top, options));
  if (succeeded) {
    mlir().call("mlirOperationPrintWithFlags", top, printingFlags(options),
                append, &output);
    output += '\n';
  }
  if (options.split) {
    if (top)
      mlir().call("mlirOperationDestroy", top);
    mlir().call("mlirContextDestroy", source.getContext());
  }
  return succeeded;
}

int runMlirOpt(CommandLine &line) {
  OptOptions options(line);
  std::string path = line.takeInputPath();
  line.rejectRest();
  Input input = readInput(path);
  printStackOnCrash();
  if (options.pipeline)
    mlir().call("mlirRegisterAllPasses");

  std::string output;
  if (!options.split) {
    if (!optimize(std::move(input), 0, options, output))
      return 1;
    writeFile(options.output, output);
    return 0;
  }

  constexpr std::string_view marker = "// -----";
  int status = 0, linesBefore = 0;
  for (size_t start = 0;;) {
    size_t end = input.bytes.find(marker, start);
    std::string chunk = input.bytes.substr(start, end - start);
    if (!optimize({input.name, chunk}, linesBefore, options, output))
      status = 1;
    linesBefore += int(std::ranges::count(chunk, '\n'));
    if (end == std::string::npos)
      break;
    output += std::string(marker) + "\n";
    start = end + marker.size();
  }
  if (status == 0 || options.output == "-")
    writeFile(options.output, output);
  return status;
}

/// The library calls this in place of its own `translateModuleToLLVMIR`, since
/// the program exports it. The C API would crash on a result that is null.
void **translateOrExit(
    void **result, void *top, void *context, StringRef name,
    bool disableVerification,
    void *fileSystem) asm("_ZN4mlir23translateModuleToLLVMIREPNS_"
                          "9OperationERN4llvm11LLVMContext"
                          "ENS2_9StringRefEbPNS2_3vfs10FileSystemE");

void **translateOrExit(void **result, void *top, void *context, StringRef name,
                       bool disableVerification, void *fileSystem) {
  mlir().call("mlir::translateModuleToLLVMIR(", result, top, context, name,
              disableVerification, fileSystem);
  if (!*result)
    _exit(1);
  return result;
}

static std::string serializeSpirv(void *top) {
  auto name = mlir().call<StringRef>(
      "mlirIdentifierStr", mlir().call<void *>("mlirOperationGetName", top));
  if (name.str() != "spirv.module")
    fail("expected a 'spirv.module' op, got '" + name.str() + "'");
  // An empty `SmallVector`, and the default `SerializationOptions`.
  struct {
    const char *words;
    uint32_t size, capacity;
  } binary = {};
  struct {
    bool emitSymbolName = true;
    bool others[255] = {};
  } options;
  if (!mlir().call<bool>("mlir::spirv::serialize(", top, &binary, &options))
    _exit(1);
  return {binary.words, binary.size * sizeof(uint32_t)};
}

int runMlirTranslate(CommandLine &line) {
  CommonOptions options(line);
  bool toLlvm = line.takeFlag("mlir-to-llvmir");
  bool toSpirv = line.takeFlag("serialize-spirv");
  std::string path = line.takeInputPath();
  line.rejectRest();
  if (toLlvm == toSpirv)
    fail("give one of --mlir-to-llvmir and --serialize-spirv");

  printStackOnCrash();
  Source source(readInput(path), options);
  if (toLlvm)
    mlir().call("mlirRegisterAllLLVMTranslations", source.getContext());
  void *top = source.parse();
  if (!top)
    return 1;
  writeFile(options.output,
            toSpirv ? serializeSpirv(top)
                    : mlir().call<const char *>(
                          "mlirTranslateModuleToLLVMIRToString", top));
  return 0;
}

} // namespace lanefuzz::adapters
