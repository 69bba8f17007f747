// Child processes, on Linux.

#include "support/Child.h"

#include "support/ExitStatus.h"

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include <fstream>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz {

/// Repeats `transfer(offset)` until `size` bytes have moved.
template <typename Transfer>
static bool transferAll(size_t size, Transfer transfer) {
  for (size_t done = 0; done < size;) {
    ssize_t count = transfer(done);
    if (count > 0)
      done += count;
    else if (count == 0 || errno != EINTR)
      return false;
  }
  return true;
}

static bool sendAll(int fd, const void *data, size_t size) {
  return transferAll(size, [&](size_t done) {
    return send(fd, static_cast<const char *>(data) + done, size - done,
                MSG_NOSIGNAL);
  });
}

static bool receiveAll(int fd, void *data, size_t size) {
  return transferAll(size, [&](size_t done) {
    return read(fd, static_cast<char *>(data) + done, size - done);
  });
}

void Channel::send(std::string_view message) const {
  uint64_t size = message.size();
  if (sendAll(fd, &size, sizeof size))
    sendAll(fd, message.data(), message.size());
}

std::optional<std::string> Channel::receive() const {
  uint64_t size = 0;
  if (!receiveAll(fd, &size, sizeof size))
    return std::nullopt;
  std::string message(size, '\0');
  if (!receiveAll(fd, message.data(), size))
    return std::nullopt;
  return message;
}

bool ExitInfo::ranOutOfCpuTime() const {
  return signal == SIGPROF || signal == SIGXCPU || signal == SIGALRM;
}

bool ExitInfo::wasKilled() const {
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT ||
         signal == SIGHUP;
}

std::string ExitInfo::describe() const {
  if (signal)
    return std::string("SIG") + sigabbrev_np(signal);
  return "exit status " + std::to_string(exitStatus);
}

[[noreturn]] static void cannotStart() {
  std::perror("lanefuzz: cannot start a worker process");
  std::_Exit(ExitCannotCheck);
}

/// Cuts a new child loose from what it inherited: handlers, locks, and the
/// channels of its siblings.
static Channel detach(pid_t parent, int socket, int outputFile) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    std::_Exit(ExitCannotCheck);
  setpgid(0, 0);
  for (int number = 1; number < NSIG; ++number)
    std::signal(number, SIG_DFL);
  rlimit noCoreDumps{};
  setrlimit(RLIMIT_CORE, &noCoreDumps);

  constexpr int channelFd = STDERR_FILENO + 1;
  dup2(outputFile, STDOUT_FILENO);
  dup2(outputFile, STDERR_FILENO);
  dup2(socket, channelFd);
  closefrom(channelFd + 1);
  return Channel(channelFd);
}

Child::Child(const std::function<void(const Channel &)> &body) {
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
    cannotStart();
  outputFile = memfd_create("output", 0);
  pid_t parent = getpid();
  pid = outputFile < 0 ? -1 : fork();
  if (pid < 0)
    cannotStart();
  if (pid == 0) {
    body(detach(parent, sockets[1], outputFile));
    std::_Exit(0);
  }
  close(sockets[1]);
  toChild = Channel(sockets[0]);
}

Child::~Child() {
  if (pid) {
    kill(pid, SIGKILL);
    wait();
  }
  close(toChild.descriptor());
  close(outputFile);
}

ExitInfo Child::wait() {
  int status = 0;
  rusage usage{};
  while (wait4(pid, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  pid = 0;

  ExitInfo exitInfo;
  for (timeval time : {usage.ru_utime, usage.ru_stime})
    exitInfo.cpuSeconds += double(time.tv_sec) + double(time.tv_usec) * 1e-6;
  if (WIFSIGNALED(status))
    exitInfo.signal = WTERMSIG(status);
  else
    exitInfo.exitStatus = WEXITSTATUS(status);
  exitInfo.output.resize(lseek(outputFile, 0, SEEK_END));
  lseek(outputFile, 0, SEEK_SET);
  receiveAll(outputFile, exitInfo.output.data(), exitInfo.output.size());
  return exitInfo;
}

void limitCpuTime(unsigned seconds) {
  itimerval timer{};
  timer.it_value.tv_sec = seconds;
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void limitGrowth(uint64_t memoryBytes, uint64_t fileBytes) {
  // A sanitizer has reserved terabytes by now.
  uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  uint64_t total = pages * getpagesize() + memoryBytes;
  rlimit memory = {total, total}, file = {fileBytes, fileBytes};
  setrlimit(RLIMIT_AS, &memory);
  setrlimit(RLIMIT_FSIZE, &file);
}

double cpuSeconds() {
  // The process's clock turns coarse while limitCpuTime is in force. lanefuzz
  // has one thread in each process.
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return double(now.tv_sec) + double(now.tv_nsec) * 1e-9;
}

} // namespace lanefuzz
