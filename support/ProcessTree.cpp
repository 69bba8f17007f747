// Finds descendants through /proc, so that leaving a process group hides none.

#include "support/ProcessTree.h"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <vector>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz {

void adoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

static std::string folderOf(pid_t pid) {
  return "/proc/" + std::to_string(pid);
}

static std::vector<pid_t> childrenOf(pid_t pid) {
  std::vector<pid_t> children;
  std::error_code code;
  for (std::filesystem::directory_iterator task(folderOf(pid) + "/task", code),
       end;
       !code && task != end; task.increment(code)) {
    std::ifstream list(task->path() / "children");
    for (pid_t child = 0; list >> child;)
      children.push_back(child);
  }
  return children;
}

static void addUsage(pid_t pid, TreeUsage &usage) {
  std::string text;
  std::getline(std::ifstream(folderOf(pid) + "/stat"), text, '\0');
  // The name of the program, in parentheses, can hold anything.
  std::istringstream rest(text.substr(text.rfind(')') + 1));
  std::vector<std::string> fields(std::istream_iterator<std::string>(rest), {});
  // Their numbers in proc(5), where the name is the second.
  constexpr size_t state = 3, firstTime = 14, lastTime = 17, resident = 24;
  if (fields.size() <= resident - state)
    return;
  auto number = [&](size_t field) {
    return std::stoull(fields[field - state]);
  };
  for (size_t field = firstTime; field <= lastTime; ++field)
    usage.cpuSeconds += double(number(field)) / double(sysconf(_SC_CLK_TCK));
  if (pid != getpid()) {
    usage.residentBytes += number(resident) * getpagesize();
    usage.isBusy |= fields.front() == "R" || fields.front() == "D";
  }
  for (pid_t child : childrenOf(pid))
    addUsage(child, usage);
}

TreeUsage measureDescendants() {
  TreeUsage usage;
  addUsage(getpid(), usage);
  return usage;
}

void killDescendants() {
  // The children of each that dies are adopted, and die in the next round.
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    std::vector<pid_t> children = childrenOf(getpid());
    for (pid_t child : children)
      kill(child, SIGKILL);
    for (pid_t child : children)
      waitpid(child, nullptr, 0);
    if (children.empty())
      return;
  }
}

} // namespace lanefuzz
