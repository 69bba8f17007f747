// The command line of `lanefuzz`.

#include "support/Error.h"
#include "tools/Commands.h"
#include "tools/StatusFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Signals.h"

#include <CLI/CLI.hpp>

#include <csignal>

using namespace lanefuzz;

namespace {

class CommandLine {
public:
  CommandLine();

  /// Returns the exit status.
  int run(int argc, char **argv);

private:
  CLI::App *addCommand(const char *name, const char *description,
                       CommandResult (*function)(const Options &));
  void addTargetFlag(CLI::App *command);
  void addRunFlags(CLI::App *command);
  void addLaunchFlags(CLI::App *command);
  void addKernelFlags(CLI::App *command);
  void addKindsFlag(CLI::App *command, const Strings &names,
                    const char *description);
  void addTraceFlag(CLI::App *command);
  CLI::App *addCaseCommand(const char *name, const char *description,
                           CommandResult (*function)(const Options &));
  void addCompileFlags(CLI::App *command);
  void addToolchainFlag(CLI::App *command);
  void addBaselineFlag(CLI::App *command);
  void addKnownFlag(CLI::App *command);
  void addCampaignFlags(CLI::App *command);
  void addStrictFlag(CLI::App *command);
  void addDeviceFlags(CLI::App *command);
  void addCampaigns();
  void addBundleCommands();
  void addCheck();
  void addRun();
  void addCorpusCommands();
  void addLower();

  CLI::App app{"Finds wrong code in the compilation of GPU cross-lane "
               "operations.",
               "lanefuzz"};
  Options options;
  std::optional<std::string> baseline;
  CommandResult (*chosen)(const Options &) = nullptr;
};

} // namespace

/// Decimal digits alone. CLI11 would read -1 as a huge number and 010 as 8.
template <typename T>
static CLI::Option *addNumber(CLI::App *command, const char *name, T &value,
                              uint64_t min, uint64_t max,
                              const char *description) {
  auto read = [=, &value](const std::string &text) {
    uint64_t number = 0;
    if (llvm::StringRef(text).getAsInteger(10, number) || number < min ||
        number > max)
      throw CLI::ValidationError(
          name, llvm::formatv("'{0}' is not a number from {1} to {2}", text,
                              min, max));
    value = number;
  };
  return command->add_option_function<std::string>(name, read, description)
      ->type_name("N");
}

static void addSize(CLI::App *command, const char *name,
                    std::optional<Dim3> &size, uint64_t max,
                    const char *description) {
  auto read = [=, &size](const std::string &text) {
    size = parseSize(text);
    if (!size || size->count() > max)
      throw CLI::ValidationError(
          name, llvm::formatv("'{0}' is not a number from 1 to {1}, or a size "
                              "such as 16,16 or 8,8,4 with such a product",
                              text, max));
  };
  command->add_option_function<std::string>(name, read, description)
      ->type_name("X[,Y[,Z]]");
}

static CLI::Option *addTolerance(CLI::App *command, const char *name,
                                 double &value, const char *description) {
  auto read = [=, &value](const std::string &text) {
    if (llvm::StringRef(text).getAsDouble(value) || !std::isfinite(value) ||
        value < 0)
      throw CLI::ValidationError(name, "'" + text +
                                           "' is not a tolerance such as 1e-5");
  };
  return command->add_option_function<std::string>(name, read, description)
      ->type_name("X");
}

/// A last number without a unit has the next smaller one, as in 1h30.
static double readDuration(const std::string &text) {
  static const std::map<std::string, double> units = {
      {"ms", 1e-3}, {"s", 1},    {"m", 60},
      {"min", 60},  {"h", 3600}, {"d", 86400}};
  static const std::map<double, std::string> below = {
      {60, "s"}, {3600, "m"}, {86400, "h"}};
  double seconds = 0;
  std::string implied = "s";
  for (llvm::StringRef rest = text; !rest.empty();) {
    llvm::StringRef digits = rest.take_until(llvm::isAlpha);
    llvm::StringRef written =
        rest.drop_front(digits.size()).take_while(llvm::isAlpha);
    auto unit = units.find(written.empty() ? implied : written.lower());
    double amount = 0;
    if (digits.trim().getAsDouble(amount) || amount < 0 ||
        unit == units.end()) {
      seconds = 0;
      break;
    }
    seconds += amount * unit->second;
    implied = below.contains(unit->second) ? below.at(unit->second) : "";
    rest = rest.drop_front(digits.size() + written.size());
  }
  if (seconds <= 0)
    throw CLI::ValidationError(
        "--time", "'" + text + "' is not a duration such as 90s, 10m or 1h30m");
  return seconds;
}

CLI::App *CommandLine::addCommand(const char *name, const char *description,
                                  CommandResult (*function)(const Options &)) {
  CLI::App *command = app.add_subcommand(name, description);
  command->callback([this, function] { chosen = function; });
  addTargetFlag(command);
  addToolchainFlag(command);
  addCompileFlags(command);
  addRunFlags(command);
  return command;
}

/// For a command that reads the user's files, which may hold whole kernels.
CLI::App *
CommandLine::addCaseCommand(const char *name, const char *description,
                            CommandResult (*function)(const Options &)) {
  CLI::App *command = addCommand(name, description, function);
  command->remove_option(command->get_option("--threads"));
  addLaunchFlags(command);
  addKernelFlags(command);
  return command;
}

void CommandLine::addKernelFlags(CLI::App *command) {
  command->add_flag("--no-opt", options.noOpt,
                    "Give LLVM IR to llc as it is, without running opt");
  command
      ->add_option("--clang-arg", options.clangArguments,
                   "An argument for clang, such as -Iinclude; repeatable")
      ->allow_extra_args(false)
      ->type_name("ARG");
}

void CommandLine::addKindsFlag(CLI::App *command, const Strings &names,
                               const char *description) {
  auto read = [this](const std::string &name) {
    options.kinds = name == "mlir"   ? ProgramKinds::Mlir
                    : name == "llvm" ? ProgramKinds::Llvm
                    : name == "gpu"  ? ProgramKinds::Gpu
                                     : ProgramKinds::Both;
  };
  command->add_option_function<std::string>("--ir", read, description)
      ->check(CLI::IsMember(names));
}

void CommandLine::addTraceFlag(CLI::App *command) {
  command->add_flag("--trace", options.traces,
                    "Show each value in each lane, by the reference");
}

void CommandLine::addTargetFlag(CLI::App *command) {
  auto readTargets = [this](const Strings &names) {
    for (const std::string &each : names) {
      const Target *target = findTarget(each);
      if (!target)
        throw CLI::ValidationError("--target", "unknown target '" + each +
                                                   "'; the targets are " +
                                                   targetNames());
      if (!llvm::is_contained(options.flags.targets, target))
        options.flags.targets.push_back(target);
    }
  };
  command
      ->add_option_function<Strings>("--target", readTargets,
                                     "One of " + targetNames() +
                                         "; repeatable (default: all)")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->type_name("T");
}

void CommandLine::addRunFlags(CLI::App *command) {
  addNumber(command, "--threads", options.flags.threads, 1, maxThreads,
            "Threads in the workgroup");
  addNumber(command, "--seed", options.flags.seed, 0, UINT64_MAX,
            "The random seed for programs and inputs (default: 0)");
}

void CommandLine::addLaunchFlags(CLI::App *command) {
  LaunchFlags &flags = options.launch;
  command
      ->add_option("--kernel", flags.kernel,
                   "Its symbol or its C++ name, if the file has several")
      ->type_name("NAME");
  addSize(command, "--grid", flags.grid, UINT32_MAX, "Workgroups (default: 1)");
  addSize(command, "--threads", flags.threads, maxThreads,
          "Threads in each workgroup (default: what the kernel requires)");
  addNumber(command, "--shared", flags.sharedBytes, 0, UINT32_MAX,
            "Bytes of dynamic shared memory (default: 0)");
  command
      ->add_option("--arg", flags.arguments,
                   "One for each argument, in order: a buffer (FILE.npy, "
                   "zeros:f32:64,1024), a scalar (i32:1000, f32:1e-5), a "
                   "struct (i32:1,f64:2 or value:FILE.npy) or null")
      ->allow_extra_args(false)
      ->type_name("A");
}

void CommandLine::addCompileFlags(CLI::App *command) {
  PartialConfig &flags = options.flags;
  addNumber(command, "--opt", flags.opt, 0, 3, "Optimization level");
  command
      ->add_option_function<std::string>(
          "--isel",
          [&](const std::string &name) {
            flags.selector = parseSelector(name);
          },
          "Instruction selector")
      ->check(CLI::IsMember({"dag", "global"}));
  auto addArguments = [&](const std::string &tool, const std::string &name,
                          std::optional<Strings> &arguments) {
    command
        ->add_option_function<Strings>(
            name, [&](const Strings &given) { arguments = given; },
            "An argument for " + tool + "; repeatable")
        ->allow_extra_args(false)
        ->type_name("ARG");
  };
  addArguments("mlir-opt", "--mlir-arg", flags.mlirArgs);
  addArguments("opt", "--opt-arg", flags.optArgs);
  addArguments("llc", "--llc-arg", flags.llcArgs);
}

void CommandLine::addToolchainFlag(CLI::App *command) {
  command
      ->add_option("--toolchain", options.toolchains,
                   "Test the tools in PREFIX/bin instead of the linked LLVM")
      ->expected(1)
      ->allow_extra_args(false)
      ->type_name("PREFIX");
}

static void allowSeveralToolchains(CLI::App *command) {
  CLI::Option *flag = command->get_option("--toolchain");
  flag->take_all()->description(
      flag->get_description() +
      ". If repeated, the first is tested and findings are tried on the "
      "others; 'linked' is the LLVM built into lanefuzz");
}

void CommandLine::addBaselineFlag(CLI::App *command) {
  command
      ->add_option("--baseline", baseline,
                   "The unpatched toolchain, or 'linked'. The failures that it "
                   "shares count as known")
      ->type_name("PREFIX");
}

void CommandLine::addKnownFlag(CLI::App *command) {
  command
      ->add_option(
          "--known", options.known,
          "A corpus or earlier findings, whose bugs are not new; repeatable")
      ->allow_extra_args(false)
      ->type_name("DIR");
}

void CommandLine::addStrictFlag(CLI::App *command) {
  command->add_flag("--strict", options.strict,
                    "Also fail on a difference in undocumented or unverified "
                    "behaviour (spec-gap)");
}

void CommandLine::addDeviceFlags(CLI::App *command) {
  command->add_flag("--no-devices", options.noDevices,
                    "Use the emulators alone");
  addNumber(command, "--device-timeout", options.deviceTimeout, 1, 86400,
            "Seconds after which a launch counts as hung (default: 20)");
}

void CommandLine::addBundleCommands() {
  CLI::App *bundle = addCommand(
      "bundle", "Pack programs for lanefuzz-runner on another machine",
      runBundle);
  bundle->add_option("--out", options.out, "The bundle to write")->required();
  CLI::Option *files = bundle->add_option(
      "files", options.files, "Cases to pack instead of generated programs");
  addNumber(bundle, "--programs", options.programs, 1, INT64_MAX,
            "How many to generate, over all targets (default: 1000)")
      ->excludes(files);
  addNumber(bundle, "--input-sets", options.inputSets, 1, 8,
            "Sets of inputs for each program (default: 3, or 2 for 128 lanes)");

  // The results say how each program was compiled, so no flag does.
  CLI::App *import = app.add_subcommand(
      "import", "Turn the results of lanefuzz-runner into findings");
  import->callback([this] { chosen = runImport; });
  import->add_option("results", options.files)->required();
  import->add_option("--out", options.out, "The output folder")->required();
  import->add_flag("--no-triage", options.noTriage, "Do not reduce failures");
  addToolchainFlag(import);
  allowSeveralToolchains(import);
  addKnownFlag(import);
  addStrictFlag(import);
  addDeviceFlags(import);
}

void CommandLine::addCampaigns() {
  CLI::App *fuzz = addCommand(
      "fuzz", "Run a campaign; on the same folder it resumes", runFuzz);
  fuzz->add_option_function<std::string>(
      "--time",
      [this](const std::string &text) { options.seconds = readDuration(text); },
      "How long to run (default: 10m, unless --programs is given)");
  addNumber(fuzz, "--programs", options.programs, 1, INT64_MAX,
            "How many programs to check, over all targets");
  CLI::Option *guided = fuzz->add_flag(
      "--guided", options.guided,
      "Mutate the cases whose compiled code shows something new");
  CLI::Option *seeds =
      fuzz->add_option("--seeds", options.seeds,
                       "A file or a folder of cases to mutate as well; "
                       "repeatable")
          ->allow_extra_args(false)
          ->type_name("PATH");
  fuzz->add_flag_callback(
          "--blind", [this] { options.guided = false; },
          "Check generated programs alone")
      ->excludes(guided, seeds);
  addBaselineFlag(fuzz);
  fuzz->add_option(
          "--focus", options.focus,
          "Aim at an operation, such as amdgpu.dpp, or at the programs "
          "that a pass changes, such as gcn-dpp-combine")
      ->type_name("WHAT");
  addKernelFlags(fuzz);
  addKindsFlag(fuzz, {"mlir", "llvm", "gpu", "both"},
               "What to generate: functions in MLIR, kernels in LLVM IR, "
               "gpu.func kernels, or "
               "both functions and kernels (default: both, but mlir with "
               "--programs, --guided, "
               "--focus, --baseline or --mlir-arg)");
  addCampaignFlags(fuzz);

  addCampaignFlags(
      addCommand("sweep", "Try every value of each immediate of each operation",
                 runSweep));
}

void CommandLine::addCampaignFlags(CLI::App *command) {
  command->add_option("--out", options.out, "The output folder")->required();
  addNumber(command, "--jobs", options.jobs, 1, 4096,
            "Worker processes (default: one for each core)");
  command->add_flag("--no-triage", options.noTriage, "Do not reduce failures");
  command->add_option_function<std::string>(
      "--max-unsupported",
      [this](const std::string &text) {
        double &percent = options.maxUnsupported;
        if (llvm::StringRef(text).rtrim('%').getAsDouble(percent) ||
            !(percent >= 0 && percent <= 100))
          throw CLI::ValidationError("--max-unsupported",
                                     "'" + text + "' is not a percentage");
      },
      "Exit with 2 if more than this percentage of a target's programs are "
      "unsupported (default: 5). Also if unsupported and undefined programs "
      "together exceed the larger of this and 50%");
  allowSeveralToolchains(command);
  addKnownFlag(command);
  addStrictFlag(command);
  addDeviceFlags(command);
}

void CommandLine::addCheck() {
  CLI::App *check =
      addCaseCommand("check",
                     "Compile, run and compare with the reference, in every "
                     "configuration that the file and the flags allow",
                     runCheck);
  check->add_option("files", options.files, "Files, or folders of them")
      ->required();
  check->add_flag("--json", options.json, "Print JSON, one object per line");
  CLI::Option *bisect = check->add_flag(
      "--bisect", options.bisects,
      "For git bisect run: exit with 125 where it cannot judge");
  Strings failures;
  for (Verdict verdict : allVerdicts())
    if (verdict < Verdict::Agree)
      failures.push_back(verdictName(verdict).str());
  check
      ->add_option_function<std::string>(
          "--bad",
          [this](const std::string &name) {
            options.badVerdict = parseVerdict(name);
          },
          "The verdict that marks a commit as bad; any other failure exits "
          "with 125")
      ->check(CLI::IsMember(failures))
      ->needs(bisect);
  addBaselineFlag(check);
  addTraceFlag(check);
  check->add_flag("--each-pass", options.checksEachPass,
                  "Also run a kernel's IR after each pass on the reference");
  addKnownFlag(check);
  addStrictFlag(check);
  addDeviceFlags(check);
}

void CommandLine::addRun() {
  CLI::App *run = app.add_subcommand(
      "run", "Run a kernel without a GPU, and find its races, faults and "
             "missing waits");
  run->callback([this] { chosen = runKernel; });
  run->add_option("file", options.files,
                  "A .hsaco, .o, .s, .ptx or .spv file, or a case to compile")
      ->required()
      ->expected(1)
      ->allow_extra_args(false);
  addTargetFlag(run);
  run->get_option("--target")
      ->description("One of " + targetNames() + ", if the file does not say");
  addLaunchFlags(run);
  run->add_option("--out", options.out, "Write each buffer as DIR/argN.npy")
      ->type_name("DIR");
  run->add_option("--expect", options.expect,
                  "Compare the buffers with the files DIR/argN.npy")
      ->type_name("DIR");
  addTolerance(run, "--rtol", options.rtol,
               "The relative tolerance, as in numpy.isclose (default: 0)");
  addTolerance(run, "--atol", options.atol,
               "The absolute tolerance (default: 0)");
  run->add_flag("--json", options.json, "Print one JSON object");
  run->add_flag("--list", options.listKernels,
                "List the kernels and their arguments, and run none");
  run->add_flag("--no-races", options.noRaces, "Do not look for races");
  addNumber(run, "--max-instructions", options.maxInstructions, 1, INT64_MAX,
            "After how many instructions of its waves a workgroup counts as "
            "hung (default: 20000000)");
  addNumber(run, "--jobs", options.jobs, 1, 4096,
            "Workgroups to run at a time (default: one for each core)");
  addNumber(run, "--seed", options.flags.seed, 0, UINT64_MAX,
            "The random seed for the order of the waves and for uninitialized "
            "memory (default: 0)");
  addDeviceFlags(run);
  addToolchainFlag(run);
  run->get_option("--toolchain")
      ->description("Assemble or compile with the tools in PREFIX/bin");
  addCompileFlags(run);
  addKernelFlags(run);
}

void CommandLine::addCorpusCommands() {
  CLI::App *replay = addCommand(
      "replay",
      "Check that a corpus, or findings, still give their recorded verdicts",
      runReplay);
  replay->add_option("paths", options.files, "Folders or files")->required();
  replay->add_flag("--json", options.json, "Print JSON, one object per line");
  replay->add_option("--junit", options.junit, "Write JUnit XML too")
      ->type_name("FILE");
  addStrictFlag(replay);
  addDeviceFlags(replay);

  // A finding says how it is compiled, so no flag does.
  CLI::App *keep = app.add_subcommand("keep", "Add findings to a corpus");
  keep->callback([this] { chosen = runKeep; });
  keep->add_option("findings", options.files, "The findings' folders")
      ->required();
  keep->add_option("--out", options.out,
                   "The corpus, or a new .mlir or .ll file in it")
      ->required();
  addToolchainFlag(keep);
  allowSeveralToolchains(keep);
  addDeviceFlags(keep);
}

void CommandLine::addLower() {
  Strings names;
  for (IrKind kind : {kinds::assembly, kinds::binary, kinds::converted,
                      kinds::translated, kinds::kernels, kinds::optimized})
    names.emplace_back(kind.name);
  CLI::App *lower = addCaseCommand(
      "lower", "Print one stage of a file's cases, as one module", runLower);
  lower->add_option("file", options.files)->required()->expected(1);
  lower
      ->add_option_function<std::string>(
          "--emit", [this](const std::string &name) { options.emit = name; },
          "The stage (default: asm)")
      ->check(CLI::IsMember(names));
}

CommandLine::CommandLine() {
  app.require_subcommand(0, 1);
  app.set_version_flag("--version",
                       "lanefuzz " LANEFUZZ_VERSION
                       ", with MLIR and LLVM " LLVM_VERSION_STRING);
  addCampaigns();

  addCheck();
  addRun();

  CLI::App *reduce =
      addCaseCommand("reduce", "Turn a failing case into a finding", runReduce);
  reduce->add_option("file", options.files)->required()->expected(1);
  reduce->add_option("--out", options.out, "The output folder")->required();
  allowSeveralToolchains(reduce);
  addKnownFlag(reduce);
  addStrictFlag(reduce);
  addDeviceFlags(reduce);

  addCorpusCommands();
  addBundleCommands();

  CLI::App *gen = addCommand(
      "gen", "Print the cases that fuzz generates for the same flags", runGen);
  addNumber(gen, "--programs", options.programs, 1, INT64_MAX,
            "How many, over all targets (default: 1)");
  addKnownFlag(gen);
  addKindsFlag(gen, {"mlir", "llvm", "gpu"},
               "Functions in MLIR, kernels in LLVM IR, or gpu.func kernels "
               "(default: mlir)");
  gen->add_flag("--no-opt", options.noOpt,
                "Generate kernels that go to llc without opt");
  gen->add_option("--out", options.out,
                  "Write each program to a file in this folder")
      ->type_name("DIR");

  CLI::App *eval = addCaseCommand(
      "eval", "Print what a case should compute, by the reference interpreter",
      runEval);
  eval->add_option("file", options.files)->required()->expected(1);
  eval->add_flag("--json", options.json, "Print JSON, one object per line");

  addTraceFlag(eval);

  addLower();
  CLI::App *doctor = addCommand(
      "doctor", "Show what works here, and what is missing", runDoctor);
  doctor->add_flag("--operations", options.listOperations,
                   "List the table of operations");
  doctor->add_flag("--json", options.json, "Print one JSON object");
  addDeviceFlags(doctor);

  for (CLI::App *command : app.get_subcommands(/*filter=*/nullptr))
    command
        ->add_option(
            "--status-file", options.statusFile,
            "Write the exit status and any error to this file, as JSON")
        ->type_name("FILE");
}

int CommandLine::run(int argc, char **argv) {
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) ? ExitCannotCheck : ExitNothingFound;
  }
  if (!chosen) {
    llvm::errs() << app.help();
    return ExitCannotCheck;
  }
  if (baseline) {
    options.hasBaseline = true;
    if (options.toolchains.empty())
      options.toolchains = {"linked"};
    options.toolchains.insert(options.toolchains.begin() + 1, *baseline);
  }
  CommandResult status = chosen(options);
  llvm::outs().flush();
  if (std::error_code code = llvm::outs().error(); code && status) {
    llvm::outs().clear_error();
    status = llvm::createFileError("standard output", code);
  }
  if (options.statusFile)
    status = writeStatusFile(*options.statusFile, std::move(status));
  if (status)
    return *status;
  report(status.takeError());
  return ExitCannotCheck;
}

void lanefuzz::report(llvm::Error error) {
  std::string message = toString(std::move(error));
  llvm::outs().flush();
  // A message about a file starts with its place, so that editors can find it.
  if (!llvm::StringRef(message).contains(" error: "))
    llvm::errs() << "lanefuzz: error: ";
  llvm::errs() << message << "\n";
}

static void reportOwnCrash(int signal) {
  llvm::errs() << "lanefuzz: internal error: signal " << signal << "\n";
  llvm::sys::PrintStackTrace(llvm::errs());
  std::_Exit(ExitInternalError);
}

int main(int argc, char **argv) {
  for (int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    std::signal(signal, reportOwnCrash);
  try {
    return CommandLine().run(argc, argv);
  } catch (const std::exception &error) {
    internalError(error.what());
  }
}
