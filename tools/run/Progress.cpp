// A thread watches the launch, since one workgroup alone may take long.

#include "tools/run/Progress.h"

#include "tools/Interrupt.h"
#include "tools/StatusFile.h"

#include <future>
#include <thread>

using namespace llvm;
using namespace std::chrono_literals;

namespace lanefuzz {

/// An emulator cannot be told to stop.
[[noreturn]] static void exitInterrupted(const Options &options) {
  CommandResult result = errorWithCause(Cause::Interrupted, "interrupted");
  if (options.statusFile && !result)
    result = writeStatusFile(*options.statusFile, result.takeError());
  report(result.takeError());
  std::_Exit(ExitCannotCheck);
}

static void watch(std::future<void> end, const std::atomic<uint64_t> &finished,
                  uint64_t total, StringRef activity, const Options &options) {
  // A terminal has one line that changes. A log gets a line now and then.
  bool isTerminal = errs().is_displayed(), hasOpenLine = false;
  auto start = std::chrono::steady_clock::now();
  auto next = start + 2s;
  while (end.wait_for(50ms) != std::future_status::ready && !interrupted) {
    auto now = std::chrono::steady_clock::now();
    if (now < next)
      continue;
    next = now + (isTerminal ? 500ms : 10s);
    hasOpenLine = isTerminal;
    errs() << formatv("{0}lanefuzz: {1}: {2} of {3} workgroups after {4} s{5}",
                      isTerminal ? "\r" : "", activity, finished.load(), total,
                      (now - start) / 1s, isTerminal ? "" : "\n")
                  .str();
  }
  if (hasOpenLine)
    errs() << "\r\033[K";
  if (interrupted)
    exitInterrupted(options);
}

LaunchResult runWithProgress(Executor &emulator, Launch &launch,
                             StringRef activity, const Options &options) {
  std::atomic<uint64_t> finished = 0;
  launch.onProgress = [&](uint64_t count) { finished = count; };
  catchInterrupts();
  std::promise<void> end;
  std::thread watcher(watch, end.get_future(), std::cref(finished),
                      launch.grid.count(), activity, std::cref(options));
  LaunchResult result = emulator.run(launch);
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, SIG_DFL);
  end.set_value();
  watcher.join();
  launch.onProgress = nullptr;
  return result;
}

} // namespace lanefuzz
