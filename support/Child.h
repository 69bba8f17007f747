// A forked child process that exchanges messages with its parent. Whatever may
// crash or hang runs in one.

#ifndef LANEFUZZ_SUPPORT_CHILD_H
#define LANEFUZZ_SUPPORT_CHILD_H

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace lanefuzz {

/// One end of a connection that carries whole messages.
class Channel {
public:
  explicit Channel(int descriptor) : fd(descriptor) {}

  /// Does nothing if the other end is gone, which `receive` then shows.
  void send(std::string_view message) const;
  /// Waits for a message. Gives nothing once the other end is gone.
  std::optional<std::string> receive() const;

  int descriptor() const { return fd; }

private:
  int fd;
};

struct ExitInfo {
  /// The signal that ended the child, or 0 if it exited.
  int signal = 0;
  int exitStatus = 0;
  /// All that it wrote to its standard output and error.
  std::string output;
  double cpuSeconds = 0;
  /// Such as "used more than 4096 MiB of memory", if it was stopped for that.
  std::string exceededLimit;

  bool ranOutOfCpuTime() const;
  /// Whether somebody else ended it, such as the kernel when memory ran out.
  bool wasKilled() const;
  std::string describe() const;
};

/// The child dies with its parent and with this object. It is outside the
/// terminal's process group, so Ctrl-C reaches the parent alone.
class Child {
public:
  explicit Child(const std::function<void(const Channel &)> &body);
  ~Child();
  Child(const Child &) = delete;
  Child &operator=(const Child &) = delete;

  const Channel &channel() const { return toChild; }

  /// Waits for the child to end.
  ExitInfo wait();

private:
  int pid = 0;
  int outputFile = -1;
  Channel toChild{-1};
};

/// Ends the calling process after it has used this much more CPU time. Unlike a
/// limit on the wall clock, this does not trip on a busy machine.
void limitCpuTime(unsigned seconds);

/// Lets the calling process allocate this much more, and write as much to a
/// file. The second covers the output of a `Child`.
void limitGrowth(uint64_t memoryBytes, uint64_t fileBytes);

/// The CPU time that the calling process has used.
double cpuSeconds();

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_CHILD_H
