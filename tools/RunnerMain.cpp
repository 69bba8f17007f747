// The command line of `lanefuzz-runner`, which runs kernels on real devices. It
// needs neither LLVM nor MLIR, so it can be copied to a machine that has only a
// driver.

#include "exec/device/BundleRun.h"
#include "exec/device/Server.h"

#include <CLI/CLI.hpp>

using namespace lanefuzz;

static int run(int argc, char **argv) {
  CLI::App app("Runs a bundle from `lanefuzz bundle` on this machine's GPUs.",
               "lanefuzz-runner");
  app.set_version_flag("--version", "lanefuzz-runner " LANEFUZZ_VERSION);
  device::RunnerOptions options = {"/proc/self/exe"};
  std::string bundle, results, served;
  app.add_option("bundle", bundle, "The bundle");
  app.add_option("--out", results,
                 "The results file (default: the bundle's path and .results)");
  app.add_option("--device-timeout", options.timeoutSeconds,
                 "Seconds after which a launch counts as hung (default: 20)")
      ->check(CLI::Range(1, 86400));
  // How lanefuzz and this program itself start the process with the driver.
  app.add_option("--serve", served)->group("");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) ? ExitCannotCheck : ExitNothingFound;
  }

  if (!served.empty()) {
    const Target *target = findTarget(served);
    if (!target) {
      std::cerr << "lanefuzz-runner does not know the target " << served
                << "\n";
      return ExitCannotCheck;
    }
    device::serve(*target, Channel(device::serverDescriptor));
    return ExitNothingFound;
  }
  if (bundle.empty()) {
    std::cerr << app.help();
    return ExitCannotCheck;
  }
  return device::runBundle(
      bundle, results.empty() ? bundle + ".results" : results, options);
}

int main(int argc, char **argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception &error) {
    std::cerr << "lanefuzz-runner: internal error: " << error.what() << "\n";
    return ExitInternalError;
  }
}
