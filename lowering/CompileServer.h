// The child process in which the linked compiler runs. It serves one request
// after another, and ends at the first that fails.

#ifndef LANEFUZZ_LOWERING_COMPILESERVER_H
#define LANEFUZZ_LOWERING_COMPILESERVER_H

#include "lowering/Toolchain.h"
#include "support/Child.h"

namespace lanefuzz {

class CompileServer {
public:
  /// `options` are LLVM's command-line options, which hold for a whole process.
  /// The server calls `afterRequest`, if given, ahead of each answer.
  CompileServer(const Strings &options, unsigned cpuLimit,
                void (*afterRequest)() = nullptr);

  /// The request must have at least one step.
  /// After a failure or an error the server is gone.
  llvm::Expected<Compilation> compile(const CompileRequest &request);

private:
  Child child;
  double secondsReported = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_LOWERING_COMPILESERVER_H
