// The adapters for opt, llc and llvm-mc. The layouts that are stated here hold
// for the packages in requirements.txt, on x86-64.

#include "Library.h"
#include "Tool.h"

#include <cstdio>
#include <functional>
#include <sys/mman.h>
#include <unistd.h>

namespace lanefuzz::adapters {
namespace {

/// One of the two builds of LLVM.
struct Build {
  std::string_view library;
  /// The offset of `MCOptions` in `TargetOptions`.
  size_t mcOptionsOffset;
};

/// It is the newer, but lacks NVPTX and the instrumentation that opt needs.
constexpr Build amdgpuBuild = {"amdgpu", 0x70};
constexpr Build generalBuild = {"llvm", 0x78};

/// `AsmVerbose`, among the bit fields at the start of `MCTargetOptions`.
constexpr uint16_t asmVerboseBit = 0x800;

/// The offset of `TargetTriple` in `Module`, whose setter is inline.
constexpr size_t moduleTripleOffset = 0xe0;

/// `CodeGenFileType`.
enum class FileType { Assembly, Object, Null };

/// The start of `DiagnosticInfo`.
struct Diagnostic {
  struct VirtualTable {
    void *anchor, *destructors[2];
    void (*print)(const Diagnostic *, void *printer);
  };
  const VirtualTable *table;
  int kind;
  unsigned char severity;
};

/// `ParserCallbacks`.
struct ParserCallbacks {
  std::optional<std::function<std::optional<std::string>(StringRef, StringRef)>>
      dataLayout;
  std::optional<std::function<void()>> valueType, metadataType;
};

/// What opt and llc both take.
struct CommonOptions {
  explicit CommonOptions(CommandLine &line);

  std::string triple, cpu, features, output;
  bool verify;
};

/// A module in one build of LLVM, with the machine that it is compiled for.
class Compiler {
public:
  /// Hands what is left of `line` to the library.
  Compiler(const Build &build, const CommonOptions &options,
           const CommandLine &line);

  void parse(const Input &input, bool replacesLayout);
  void createMachine(int level, bool verboseAssembly);
  void addTargetAttributes();
  void optimize(const std::string &pipeline, bool verifyEach, bool debug);
  std::string print(bool asText);
  std::string emit(FileType type);

  /// It prints nothing without -stats.
  void printStatistics() const { llvm.call("llvm::PrintStatistics()"); }

  bool hasTarget() const { return target; }
  bool hadError() const { return reportedError; }

private:
  void findTarget(const std::string &name);
  void report(const Diagnostic &diagnostic);
  void addPasses(void *builder, void *manager, const std::string &pipeline);
  /// What `write` puts into the `raw_fd_ostream` that it is given.
  std::string capture(const std::function<void(void *)> &write);
  void *errors() const { return llvm.call<void *>("llvm::errs("); }

  Build build;
  Library llvm;
  CommonOptions options;
  void *context = nullptr, *module = nullptr;
  void *triple = nullptr, *target = nullptr, *machine = nullptr;
  bool reportedError = false;
};

} // namespace

static std::string takeFeatures(CommandLine &line) {
  std::string features;
  for (const std::string &list : line.takeValues("mattr"))
    features += (features.empty() || list.empty() ? "" : ",") + list;
  return features;
}

CommonOptions::CommonOptions(CommandLine &line)
    : triple(line.takeValue("mtriple").value_or("")),
      cpu(line.takeValue("mcpu").value_or("")), features(takeFeatures(line)),
      output(line.takeValue("o").value_or("-")),
      verify(!line.takeFlag("disable-verify")) {
  // The library parses these, but leaves it to the tool to act on them.
  for (const char *name : {"march", "relocation-model", "code-model"})
    line.reject(name);
}

Compiler::Compiler(const Build &build, const CommonOptions &options,
                   const CommandLine &line)
    : build(build), llvm(build.library), options(options) {
  llvm.call("llvm::EnablePrettyStackTrace(");
  llvm.call("llvm::sys::PrintStackTraceOnErrorSignal(", StringRef(toolPath()),
            false);

  // Options such as -stop-after only know the passes that are registered.
  void *registry = llvm.call<void *>("llvm::PassRegistry::getPassRegistry(");
  for (const char *name :
       {"llvm::initializeCore(", "llvm::initializeCodeGen(",
        "llvm::initializeScalarOpts(", "llvm::initializeVectorization(",
        "llvm::initializeTransformUtils("})
    if (llvm.has(name))
      llvm.call(name, registry);
  for (const char *name :
       {"LLVMInitializeAMDGPUTargetInfo", "LLVMInitializeAMDGPUTarget",
        "LLVMInitializeAMDGPUTargetMC", "LLVMInitializeAMDGPUAsmPrinter",
        "LLVMInitializeAMDGPUAsmParser", "LLVMInitializeNVPTXTargetInfo",
        "LLVMInitializeNVPTXTarget", "LLVMInitializeNVPTXTargetMC",
        "LLVMInitializeNVPTXAsmPrinter"})
    if (llvm.has(name))
      llvm.call(name);
  const char *codeGenFlags =
      "llvm::codegen::RegisterCodeGenFlags::RegisterCodeGenFlags(";
  if (llvm.has(codeGenFlags))
    llvm.create(codeGenFlags);

  std::vector<const char *> arguments = {toolPath().c_str()};
  for (const std::string &argument : line.rest())
    arguments.push_back(argument.c_str());
  // With no stream for errors, it prints them and exits.
  llvm.call("llvm::cl::ParseCommandLineOptions(", int(arguments.size()),
            arguments.data(), StringRef(""), nullptr, nullptr, nullptr, false);

  context = llvm.create("llvm::LLVMContext::LLVMContext(");
  llvm.call(
      "llvm::LLVMContext::setDiagnosticHandlerCallBack(", context,
      +[](const Diagnostic *diagnostic, Compiler *self) {
        self->report(*diagnostic);
      },
      this, /*RespectFilters=*/true);
}

/// LLVM's own handler exits at an error. llc goes on, and may crash later.
void Compiler::report(const Diagnostic &diagnostic) {
  constexpr const char *severities[] = {"error", "warning", "remark", "note"};
  reportedError |= diagnostic.severity == 0;
  // An object points past the first two entries of its virtual table.
  void *printer[] = {
      llvm.address("vtable for llvm::DiagnosticPrinterRawOStream") +
          2 * sizeof(void *),
      errors()};
  fprintf(stderr, "%s: ", severities[diagnostic.severity]);
  diagnostic.table->print(&diagnostic, static_cast<void *>(printer));
  fputc('\n', stderr);
}

void Compiler::findTarget(const std::string &name) {
  auto normal = llvm.call<std::string>("llvm::Triple::normalize[abi:cxx11]("
                                       "llvm::StringRef,",
                                       StringRef(name), /*Form=*/0);
  triple = llvm.create("llvm::Triple::Triple(char const*)", normal.c_str());
  std::string error;
  target = llvm.call<void *>(
      "llvm::TargetRegistry::lookupTarget(llvm::Triple const&", triple, &error);
  if (!target)
    fail("unable to get target for '" + name + "': " + error);
}

void Compiler::parse(const Input &input, bool replacesLayout) {
  // The parser needs the layout for default alignments and address spaces.
  ParserCallbacks callbacks;
  callbacks.dataLayout =
      [&](StringRef itsTriple,
          StringRef itsLayout) -> std::optional<std::string> {
    std::string name =
        options.triple.empty() ? itsTriple.str() : options.triple;
    if (!name.empty())
      findTarget(name);
    if (!target || (itsLayout.size && !replacesLayout))
      return std::nullopt;
    return llvm.call<std::string>("llvm::Triple::computeDataLayout[", triple,
                                  StringRef(""));
  };
  struct {
    StringRef bytes, name;
  } buffer = {{input.bytes}, {input.name}};
  void *problem =
      llvm.create("llvm::SMDiagnostic::SMDiagnostic(llvm::StringRef,",
                  StringRef(""), /*Kind=*/0, StringRef(""));
  llvm.call("llvm::parseIR(", &module, buffer, problem, context, &callbacks,
            nullptr);
  if (!module) {
    llvm.call("llvm::SMDiagnostic::print(", problem, toolName().c_str(),
              errors(), false, true, true);
    _exit(1);
  }
  if (!options.triple.empty())
    llvm.call("llvm::Triple::Triple(llvm::Triple const&)",
              static_cast<char *>(module) + moduleTripleOffset, triple);
  if (options.verify &&
      llvm.call<bool>("llvm::verifyModule(", module, errors(), nullptr))
    fail(input.name + ": input module is broken!");
}

void Compiler::createMachine(int level, bool verboseAssembly) {
  const char *fromFlags = "llvm::codegen::InitTargetOptionsFromCodeGenFlags(";
  void *targetOptions =
      llvm.has(fromFlags) ? llvm.create(fromFlags, triple)
                          : llvm.create("llvm::TargetOptions::TargetOptions()");
  if (verboseAssembly)
    static_cast<uint16_t *>(targetOptions)[build.mcOptionsOffset / 2] |=
        asmVerboseBit;
  // A triple starts with its text.
  bool isNvptx = static_cast<std::string *>(triple)->starts_with("nvptx");
  machine = llvm.call<void *>(
      isNvptx
          ? "llvm::RegisterTargetMachine<llvm::NVPTXTargetMachine>::Allocator("
          : "llvm::RegisterTargetMachine<llvm::GCNTargetMachine>::Allocator(",
      target, triple, StringRef(options.cpu), StringRef(options.features),
      targetOptions, /*RelocModel=*/std::optional<int>(),
      /*CodeModel=*/std::optional<int>(), level, /*JIT=*/false);
}

/// A function keeps its own chip, and gets the features after its own.
void Compiler::addTargetAttributes() {
  const char *ofLibrary = "llvm::codegen::setFunctionAttributes(llvm::Module&";
  if (llvm.has(ofLibrary)) {
    llvm.call(ofLibrary, module, StringRef(options.cpu),
              StringRef(options.features), StringRef(""));
    return;
  }
  for (void *function = llvm.call<void *>("LLVMGetFirstFunction", module);
       function;
       function = llvm.call<void *>("LLVMGetNextFunction", function)) {
    auto get = [&](std::string_view key) -> std::string {
      void *attribute =
          llvm.call<void *>("LLVMGetStringAttributeAtIndex", function,
                            /*Idx=*/~0U, key.data(), unsigned(key.size()));
      unsigned size = 0;
      const char *text =
          attribute ? llvm.call<const char *>("LLVMGetStringAttributeValue",
                                              attribute, &size)
                    : "";
      return {text, size};
    };
    auto set = [&](const char *key, const std::string &value) {
      llvm.call("LLVMAddTargetDependentFunctionAttr", function, key,
                value.c_str());
    };
    if (!options.cpu.empty() && get("target-cpu").empty())
      set("target-cpu", options.cpu);
    if (std::string own = get("target-features"); !options.features.empty())
      set("target-features", own + (own.empty() ? "" : ",") + options.features);
  }
}

void Compiler::addPasses(void *builder, void *manager,
                         const std::string &pipeline) {
  uintptr_t error = 0;
  llvm.call("llvm::PassBuilder::parsePassPipeline(llvm::PassManager<"
            "llvm::Module,",
            &error, builder, manager, StringRef(pipeline));
  // The lowest bit of an `Error` says that it has not been checked.
  if (uintptr_t payload = error & ~uintptr_t(1))
    fail(llvm.call<const char *>("LLVMGetErrorMessage", payload));
}

void Compiler::optimize(const std::string &pipeline, bool verifyEach,
                        bool debug) {
  // `PipelineTuningOptions` is passed on the stack, as the only argument there.
  struct {
    uint64_t words[16];
  } tuning = {};
  llvm.call("llvm::PipelineTuningOptions::PipelineTuningOptions(", &tuning);
  // These two hold only containers, which are empty when they are zero.
  void *callbacks = allocateObject(), *passes = allocateObject();

  void *loops = llvm.create("llvm::AnalysisManager<llvm::Loop, "
                            "llvm::LoopStandardAnalysisResults&>::"
                            "AnalysisManager()");
  void *functions =
      llvm.create("llvm::AnalysisManager<llvm::Function>::AnalysisManager()");
  void *components = llvm.create("llvm::AnalysisManager<llvm::LazyCallGraph::"
                                 "SCC, llvm::LazyCallGraph&>::"
                                 "AnalysisManager()");
  void *modules =
      llvm.create("llvm::AnalysisManager<llvm::Module>::AnalysisManager()");

  void *instrumentations =
      llvm.create("llvm::StandardInstrumentations::StandardInstrumentations(",
                  context, debug, verifyEach, /*PrintPassOpts=*/0U);
  llvm.call("llvm::StandardInstrumentations::registerCallbacks(",
            instrumentations, callbacks, modules);
  void *builder =
      llvm.create("llvm::PassBuilder::PassBuilder(", machine, tuning,
                  /*PGOOpt=*/allocateObject(), callbacks,
                  llvm.create("llvm::vfs::getRealFileSystem("));
  llvm.call("llvm::PassBuilder::registerModuleAnalyses(", builder, modules);
  llvm.call("llvm::PassBuilder::registerCGSCCAnalyses(", builder, components);
  llvm.call("llvm::PassBuilder::registerFunctionAnalyses(", builder, functions);
  llvm.call("llvm::PassBuilder::registerLoopAnalyses(", builder, loops);
  llvm.call("llvm::PassBuilder::crossRegisterProxies(", builder, loops,
            functions, components, modules, nullptr);

  if (!pipeline.empty())
    addPasses(builder, passes, pipeline);
  if (options.verify)
    addPasses(builder, passes, "verify");
  llvm.create("llvm::PassManager<llvm::Module, "
              "llvm::AnalysisManager<llvm::Module>>::run(",
              passes, module, modules);
}

std::string Compiler::capture(const std::function<void(void *)> &write) {
  // An object file cannot be written straight to a pipe, which cannot seek.
  int file = memfd_create("output", 0);
  if (file < 0)
    fail("cannot create a file in memory");
  void *stream =
      llvm.create("llvm::raw_fd_ostream::raw_fd_ostream(int,", file,
                  /*shouldClose=*/false, /*unbuffered=*/false, /*Kind=*/0);
  write(stream);
  llvm.call("llvm::raw_fd_ostream::~raw_fd_ostream(", stream);
  return readFile("/proc/self/fd/" + std::to_string(file));
}

std::string Compiler::print(bool asText) {
  return capture([&](void *stream) {
    if (asText)
      llvm.call("llvm::Module::print(", module, stream, nullptr, false, false);
    else
      llvm.call("llvm::WriteBitcodeToFile(", module, stream,
                /*ShouldPreserveUseListOrder=*/true, nullptr, false, nullptr);
  });
}

std::string Compiler::emit(FileType type) {
  return capture([&](void *stream) {
    void *passes = llvm.create("llvm::legacy::PassManager::PassManager(");
    llvm.call("llvm::legacy::PassManager::add(", passes,
              llvm.create("llvm::TargetLibraryInfoWrapperPass::"
                          "TargetLibraryInfoWrapperPass(llvm::Triple const&",
                          triple));
    if (llvm.call<bool>("llvm::CodeGenTargetMachineImpl::addPassesToEmitFile(",
                        machine, passes, stream, nullptr, type, !options.verify,
                        nullptr))
      fail("target does not support generation of this file type");
    llvm.call("llvm::legacy::PassManager::run(", passes, module);
    // The printer of assembly flushes when it is destroyed.
    llvm.call("llvm::legacy::PassManager::~PassManager(", passes);
  });
}

int runOpt(CommandLine &line) {
  CommonOptions options(line);
  std::optional<std::string> pipeline = line.takeValue("passes");
  if (std::optional<std::string> alias = line.takeValue("p"))
    pipeline = alias;
  if (std::optional<char> level = line.takeLevel("0123sz")) {
    if (pipeline)
      fail("cannot specify both -O# and -passes");
    pipeline = std::string("default<O") + *level + ">";
  }
  bool asText = line.takeFlag("S"), quiet = line.takeFlag("disable-output");
  bool verifyEach = line.takeFlag("verify-each");
  bool debug = line.takeFlag("debug-pass-manager");
  std::string path = line.takeInputPath();

  Compiler compiler(generalBuild, options, line);
  compiler.parse(readInput(path), /*replacesLayout=*/false);
  // The -O of opt chooses the passes, and leaves the machine at level 0.
  if (compiler.hasTarget())
    compiler.createMachine(/*level=*/0, /*verboseAssembly=*/false);
  compiler.addTargetAttributes();
  compiler.optimize(pipeline.value_or(""), verifyEach, debug);
  compiler.printStatistics();
  if (compiler.hadError())
    return 1;
  if (!quiet)
    writeFile(options.output, compiler.print(asText));
  return 0;
}

static FileType takeFileType(CommandLine &line) {
  std::string name = line.takeValue("filetype").value_or("asm");
  if (name == "asm")
    return FileType::Assembly;
  if (name == "obj")
    return FileType::Object;
  if (name == "null")
    return FileType::Null;
  fail("-filetype takes asm, obj or null, not '" + name + "'");
}

int runLlc(CommandLine &line) {
  CommonOptions options(line);
  int level = line.takeLevel("0123").value_or('2') - '0';
  FileType type = takeFileType(line);
  bool verboseAssembly = line.takeFlag("asm-verbose", true);
  Input input = readInput(line.takeInputPath());

  // The library is chosen before it can parse the module. Bitcode has the
  // triple in plain text too, in its symbol table.
  bool isNvptx = options.triple.empty()
                     ? input.bytes.find("nvptx") != std::string::npos
                     : options.triple.starts_with("nvptx");
  Compiler compiler(isNvptx ? generalBuild : amdgpuBuild, options, line);
  compiler.parse(input, /*replacesLayout=*/true);
  if (!compiler.hasTarget())
    fail("the module has no triple; give -mtriple");
  compiler.createMachine(level, verboseAssembly);
  compiler.addTargetAttributes();
  std::string code = compiler.emit(type);
  compiler.printStatistics();
  if (compiler.hadError())
    return 1;
  writeFile(options.output, code);
  return 0;
}

int runLlvmMc(CommandLine &line) {
  std::string triple = line.takeValue("triple").value_or("");
  std::string cpu = line.takeValue("mcpu").value_or("");
  std::string features = takeFeatures(line);
  std::string output = line.takeValue("o").value_or("-");
  FileType type = takeFileType(line);
  std::string path = line.takeInputPath();
  line.rejectRest();
  if (triple.empty() || type == FileType::Assembly)
    fail("this adapter needs -triple and -filetype=obj");

  Input input = readInput(path);
  Library llvm(amdgpuBuild.library);
  llvm.call("llvm::sys::PrintStackTraceOnErrorSignal(", StringRef(toolPath()),
            false);
  char *object = nullptr, *error = nullptr;
  size_t size = 0;
  if (llvm.call<int>("triton_amdgpu_assemble", input.bytes.c_str(),
                     input.bytes.size(), triple.c_str(), cpu.c_str(),
                     features.c_str(), &object, &size, &error))
    fail(error ? error : "the assembler failed");
  writeFile(output, {object, type == FileType::Null ? 0 : size});
  return 0;
}

} // namespace lanefuzz::adapters
