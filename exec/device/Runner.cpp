// Starts the serving process, and watches it.

#include "exec/device/Runner.h"

#include "support/ExitStatus.h"

#include <cerrno>
#include <chrono>
#include <cstdio>

#include <poll.h>
#include <unistd.h>

namespace lanefuzz::device {

using Status = LaunchResult::Status;

[[noreturn]] static void becomeServer(const std::string &program,
                                      const Target &target,
                                      const Channel &parent) {
  dup2(parent.descriptor(), serverDescriptor);
  execl(program.c_str(), "lanefuzz-runner", "--serve",
        std::string(target.name).c_str(), nullptr);
  std::fprintf(stderr, "cannot start '%s': %s\n", program.c_str(),
               std::strerror(errno));
  std::_Exit(ExitCannotCheck);
}

Runner::Runner(const RunnerOptions &options, const Target &target)
    : child([&](const Channel &parent) {
        becomeServer(options.program, target, parent);
      }) {}

static bool becomesReadable(int descriptor, double seconds) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  pollfd wait = {descriptor, POLLIN, 0};
  while (poll(&wait, 1, /*timeout=*/100) <= 0)
    if (Clock::now() - start > std::chrono::duration<double>(seconds))
      return poll(&wait, 1, 0) > 0;
  return true;
}

static std::string lastLineOf(std::string text) {
  text.erase(text.find_last_not_of('\n') + 1);
  return text.substr(text.rfind('\n') + 1);
}

Reply Runner::explainExit() {
  ExitInfo exitInfo = child.wait();
  std::string lastLine = lastLineOf(exitInfo.output);
  if (exitInfo.exitStatus == ExitCannotCheck)
    return {{Status::Unsupported, lastLine}};
  if (exitInfo.wasKilled())
    return {{Status::Unsupported,
             "the runner was killed by " + exitInfo.describe()}};
  // This is how HIP reports a bad address, among others.
  return {{Status::Fault, "the driver died (" + exitInfo.describe() + ")" +
                              (lastLine.empty() ? "" : ": " + lastLine)}};
}

Reply Runner::ask(const Request &request, double timeoutSeconds) {
  std::string encoded = wire::encode(request);
  // Lengths have 32 bits.
  if (encoded.size() > UINT32_MAX)
    return {{Status::Unsupported, "a device takes at most 4 GiB of arguments"}};
  usable = false;
  child.channel().send(encoded);
  if (!becomesReadable(child.channel().descriptor(), timeoutSeconds))
    return {{Status::Hang, "the device did not answer in time"}};
  std::optional<std::string> message = child.channel().receive();
  if (!message)
    return explainExit();
  std::optional<Reply> reply = wire::decode<Reply>(*message);
  if (!reply)
    return {{Status::Unsupported, "lanefuzz-runner is from another build; use "
                                  "the one that was built with this lanefuzz"}};
  usable = reply->succeeded() || reply->result.status == Status::Unsupported;
  return *reply;
}

} // namespace lanefuzz::device
