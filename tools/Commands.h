// The commands of `lanefuzz`, and what the command line can say to them.

#ifndef LANEFUZZ_TOOLS_COMMANDS_H
#define LANEFUZZ_TOOLS_COMMANDS_H

#include "ir/Config.h"
#include "lowering/Recipe.h"
#include "oracle/Verdict.h"
#include "support/ExitStatus.h"
#include "tools/LaunchFlags.h"

namespace lanefuzz {

/// What a campaign generates.
enum class ProgramKinds : uint8_t { Mlir, Llvm, Gpu, Both };

struct Options {
  PartialConfig flags;
  LaunchFlags launch;
  Strings files;
  std::string out;
  /// The first is under test. With none, that is the linked one.
  Strings toolchains;
  /// Whether the second of `toolchains` is the baseline of a patch.
  bool hasBaseline = false;
  std::optional<std::string> focus;
  std::optional<ProgramKinds> kinds;
  Strings known;
  Strings seeds;
  Strings clangArguments;
  std::optional<std::string> junit, statusFile;
  std::optional<double> seconds;
  std::optional<uint64_t> programs;
  unsigned jobs = 0;
  /// In seconds.
  std::optional<unsigned> deviceTimeout;
  std::optional<unsigned> inputSets;
  /// In percent.
  double maxUnsupported = 5;
  std::string emit = std::string(kinds::assembly.name);
  /// For `check --bisect`: the only failure that counts.
  std::optional<Verdict> badVerdict;
  /// For `run`: the folder of expected buffers, and the tolerance.
  std::optional<std::string> expect;
  double rtol = 0, atol = 0;
  /// For `run`: of all the waves of one workgroup.
  uint64_t maxInstructions = 20'000'000;
  bool noOpt = false;
  bool traces = false;
  bool checksEachPass = false;
  bool listKernels = false;
  bool noRaces = false;
  bool bisects = false;
  bool json = false;
  bool strict = false;
  bool guided = false;
  bool noTriage = false;
  bool noDevices = false;
  bool listOperations = false;
};

/// An error is for the user, and stands for `ExitCannotCheck`.
using CommandResult = llvm::Expected<ExitStatus>;

CommandResult runFuzz(const Options &options);
CommandResult runSweep(const Options &options);
CommandResult runCheck(const Options &options);
CommandResult runKernel(const Options &options);
CommandResult runReduce(const Options &options);
CommandResult runReplay(const Options &options);
CommandResult runKeep(const Options &options);
CommandResult runBundle(const Options &options);
CommandResult runImport(const Options &options);
CommandResult runGen(const Options &options);
CommandResult runEval(const Options &options);
CommandResult runLower(const Options &options);
CommandResult runDoctor(const Options &options);

/// Writes to standard error.
void report(llvm::Error error);

} // namespace lanefuzz

#endif // LANEFUZZ_TOOLS_COMMANDS_H
