// Catches the signals of a crash, and names the frames of a stack.

#include "lowering/CrashReport.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PrettyStackTrace.h"

#include <csignal>

#include <dlfcn.h>
#include <execinfo.h>

using namespace llvm;

namespace lanefuzz {

static constexpr int maxFrames = 64;
static const Channel *listener;
static char stackTag;

/// The outermost first. Returns how many there are.
static unsigned printActivities(const PrettyStackTraceEntry *entry) {
  if (!entry)
    return 0;
  unsigned number = printActivities(entry->getNextEntry());
  errs() << number << ".\t";
  entry->print(errs());
  return number + 1;
}

static void reportCrash(int signal) {
  void *frames[maxFrames];
  // The first frame is this function's.
  size_t size = (backtrace(frames, maxFrames) - 1) * sizeof(void *);
  char message[sizeof frames] = {stackTag};
  std::memcpy(message + 1, static_cast<const void *>(frames + 1), size);
  listener->send({message, size + 1});
  printActivities(
      static_cast<const PrettyStackTraceEntry *>(SavePrettyStackState()));
  raise(signal);
}

void sendStackOnCrash(const Channel &parent, char tag) {
  listener = &parent;
  stackTag = tag;
  // The first call loads a library, which a handler must not do.
  void *frame = nullptr;
  backtrace(&frame, 1);

  // The stack itself may be what has run out.
  static char spareStack[1 << 17];
  stack_t spare = {.ss_sp = spareStack, .ss_size = sizeof spareStack};
  sigaltstack(&spare, nullptr);
  struct sigaction action = {};
  action.sa_handler = reportCrash;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

static std::string describeFrame(const char *address) {
  Dl_info info = {};
  if (!dladdr(address, &info))
    return formatv("? {0}", static_cast<const void *>(address));
  std::string text =
      formatv("{0} {1:x}", sys::path::filename(info.dli_fname),
              address - static_cast<const char *>(info.dli_fbase));
  if (info.dli_sname)
    text += formatv(" {0} + {1}", demangle(info.dli_sname),
                    address - static_cast<const char *>(info.dli_saddr));
  return text;
}

std::string describeStack(std::string_view addresses) {
  static DenseMap<const char *, std::string> known;
  std::string text;
  for (size_t index = 0; index < addresses.size() / sizeof(void *); ++index) {
    const char *address = nullptr;
    std::memcpy(static_cast<void *>(&address),
                addresses.data() + index * sizeof(void *), sizeof(void *));
    auto [frame, isNew] = known.try_emplace(address);
    if (isNew)
      frame->second = describeFrame(address);
    text += formatv("{0,-2} {1}\n", index, frame->second);
  }
  return text;
}

} // namespace lanefuzz
