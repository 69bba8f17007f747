// Runs a program under a supervisor process, which enforces the limits, and
// cleans up even if lanefuzz is killed.

#include "lowering/Tool.h"

#include "support/ProcessTree.h"

#include "llvm/Support/FormatVariadic.h"

#include <chrono>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {
namespace {

class Supervisor {
public:
  explicit Supervisor(const ToolLimits &limits) : limits(limits) {}

  ToolRun run(const Strings &command, StringRef input);

private:
  enum Source : uint8_t { Output, Log, Signals };

  bool start(const Strings &command, StringRef input);
  bool readFrom(Source source);
  void handleSignal();
  void checkUsage();
  void stop(int signal, const Twine &exceededLimit = "");

  const ToolLimits &limits;
  ToolRun result;
  std::array<pollfd, 3> sources = {};
  pid_t tool = 0;
  bool ended = false;
  double cpuSeconds = 0, idleSeconds = 0;
};

} // namespace

static constexpr std::chrono::milliseconds samplingPeriod(200);

bool Supervisor::start(const Strings &command, StringRef input) {
  sigset_t handled, none;
  sigemptyset(&none);
  sigemptyset(&handled);
  for (int signal : {SIGCHLD, SIGHUP, SIGINT, SIGTERM})
    sigaddset(&handled, signal);
  sigprocmask(SIG_BLOCK, &handled, nullptr);
  sources[Signals] = {signalfd(-1, &handled, SFD_CLOEXEC), POLLIN, 0};
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  adoptOrphans();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int file = memfd_create("input", MFD_CLOEXEC);
  raw_fd_ostream(file, /*shouldClose=*/false) << input;
  lseek(file, 0, SEEK_SET);
  posix_spawn_file_actions_adddup2(&actions, file, STDIN_FILENO);
  // The write ends stay open here, so a pipe never signals its end.
  for (Source source : {Output, Log}) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
      return false;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    sources[source] = {ends[0], POLLIN, 0};
    posix_spawn_file_actions_adddup2(
        &actions, ends[1], source == Output ? STDOUT_FILENO : STDERR_FILENO);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*overwrite=*/1);
  std::vector<char *> argv;
  for (const std::string &word : command)
    argv.push_back(const_cast<char *>(word.c_str()));
  argv.push_back(nullptr);
  errno = posix_spawn(&tool, argv.front(), &actions, &attributes, argv.data(),
                      environ);
  return errno == 0;
}

void Supervisor::stop(int signal, const Twine &exceededLimit) {
  if (std::exchange(ended, true))
    return;
  result.exitInfo.signal = signal;
  result.exitInfo.exceededLimit = exceededLimit.str();
}

/// Returns whether there was anything to read.
bool Supervisor::readFrom(Source source) {
  std::array<char, 65536> buffer;
  ssize_t count = read(sources[source].fd, buffer.data(), buffer.size());
  if (count <= 0)
    return false;
  std::string &text = source == Output ? result.output : result.exitInfo.output;
  text.append(buffer.data(), count);
  if (size_t limit = size_t(limits.logMebibytes) << 20;
      source == Log && text.size() > limit)
    text.replace(limit / 4, limit / 2, "\n[lanefuzz cut the log here]\n");
  if (source == Output && text.size() >> 20 >= limits.outputMebibytes)
    stop(SIGXFSZ, formatv("wrote more than {0} MiB", limits.outputMebibytes));
  return true;
}

void Supervisor::handleSignal() {
  signalfd_siginfo received;
  if (read(sources[Signals].fd, &received, sizeof received) < 0)
    return;
  if (received.ssi_signo != SIGCHLD)
    return stop(int(received.ssi_signo));
  int status = 0;
  if (waitpid(tool, &status, WNOHANG) != tool)
    return;
  if (WIFSIGNALED(status))
    return stop(WTERMSIG(status));
  result.exitInfo.exitStatus = WEXITSTATUS(status);
  // This is how a shell script passes a signal on.
  int signal = result.exitInfo.exitStatus - 128;
  stop(signal > 0 && signal < SIGRTMIN ? signal : 0);
}

void Supervisor::checkUsage() {
  TreeUsage usage = measureDescendants();
  double used = usage.cpuSeconds - std::exchange(cpuSeconds, usage.cpuSeconds);
  double period = std::chrono::duration<double>(samplingPeriod).count();
  // A disk that never answers must not block a campaign for ever either.
  idleSeconds += std::max(period - used, 0.0) * (usage.isBusy ? 0.01 : 1);
  if (cpuSeconds + idleSeconds > limits.seconds)
    stop(SIGXCPU);
  if (usage.residentBytes >> 20 > limits.memoryMebibytes)
    stop(SIGXFSZ,
         formatv("used more than {0} MiB of memory", limits.memoryMebibytes));
}

ToolRun Supervisor::run(const Strings &command, StringRef input) {
  if (!start(command, input))
    return {"", {0, 127, std::strerror(errno)}};
  using Clock = std::chrono::steady_clock;
  for (Clock::time_point sampled = Clock::now(); !ended;) {
    poll(sources.data(), sources.size(), int(samplingPeriod.count()));
    for (Source source : {Output, Log})
      if (sources[source].revents)
        readFrom(source);
    if (sources[Signals].revents)
      handleSignal();
    if (Clock::now() - sampled >= samplingPeriod) {
      checkUsage();
      sampled = Clock::now();
    }
  }
  kill(-tool, SIGKILL);
  killDescendants();
  while (readFrom(Output) || readFrom(Log)) {
  }
  return std::move(result);
}

ToolRun runTool(const Strings &command, StringRef input,
                const ToolLimits &limits) {
  Child supervisor([&](const Channel &parent) {
    fcntl(parent.descriptor(), F_SETFD, FD_CLOEXEC);
    auto [output, info] = Supervisor(limits).run(command, input);
    parent.send(output);
    parent.send(info.output);
    parent.send(info.exceededLimit);
    parent.send(std::string{char(info.signal), char(info.exitStatus)});
  });
  auto receive = [&] { return supervisor.channel().receive().value_or(""); };
  std::string output = receive(), log = receive(), exceededLimit = receive(),
              status = receive();
  ExitInfo own = supervisor.wait();
  if (status.empty())
    return {"", own};
  return {std::move(output),
          {status[0], uint8_t(status[1]), std::move(log), own.cpuSeconds,
           std::move(exceededLimit)}};
}

} // namespace lanefuzz
