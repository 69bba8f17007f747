// Starts a program with limits on its time.

#include "lowering/Tool.h"

#include <csignal>

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace lanefuzz {

[[noreturn]] static void become(const Strings &command, llvm::StringRef input,
                                int output, unsigned cpuLimit) {
  int file = memfd_create("input", 0);
  llvm::raw_fd_ostream(file, /*shouldClose=*/false) << input;
  lseek(file, 0, SEEK_SET);
  dup2(file, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);

  // The first limit reaches the programs that a script starts. The second ends
  // one that waits forever.
  rlimit seconds = {cpuLimit, cpuLimit + 5};
  setrlimit(RLIMIT_CPU, &seconds);
  alarm(cpuLimit * 20);
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*overwrite=*/1);

  std::vector<char *> argv;
  for (const std::string &word : command)
    argv.push_back(const_cast<char *>(word.c_str()));
  argv.push_back(nullptr);
  execv(argv.front(), argv.data());
  std::perror(argv.front());
  std::_Exit(127);
}

ToolRun runTool(const Strings &command, llvm::StringRef input,
                unsigned cpuLimit) {
  Child child([&](const Channel &parent) {
    become(command, input, parent.descriptor(), cpuLimit);
  });
  ToolRun run;
  std::array<char, 65536> buffer;
  while (ssize_t count =
             read(child.channel().descriptor(), buffer.data(), buffer.size())) {
    if (count > 0)
      run.output.append(buffer.data(), count);
    else if (errno != EINTR)
      break;
  }
  run.exitInfo = child.wait();
  // This is how a shell script passes a signal on.
  if (int signal = run.exitInfo.exitStatus - 128;
      signal > 0 && signal < SIGRTMIN)
    run.exitInfo.signal = signal;
  return run;
}

} // namespace lanefuzz
