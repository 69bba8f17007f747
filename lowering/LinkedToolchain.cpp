// The MLIR and LLVM that lanefuzz is built against.

#include "lowering/CompileServer.h"
#include "lowering/Toolchain.h"
#include "support/Error.h"
#include "support/Files.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VCSRevision.h"

#include <link.h>

using namespace llvm;

namespace lanefuzz {
namespace {

class LinkedToolchain : public Toolchain {
public:
  LinkedToolchain(unsigned cpuLimit, void (*afterRequest)())
      : cpuLimit(cpuLimit), afterRequest(afterRequest) {}

  Expected<Compilation> compile(const CompileRequest &request) override;

  std::string version() const override { return LLVM_VERSION_STRING; }
  std::optional<std::string> revision() const override {
#ifdef LLVM_REVISION
    return LLVM_REVISION;
#else
    return std::nullopt;
#endif
  }
  std::string hashBinaries() const override;

private:
  Expected<Compilation> compileOnce(const CompileRequest &request);
  Expected<Compilation> compileToolByTool(const CompileRequest &request,
                                          const Route &route);

  /// An MLIR context never frees its attributes, so a server is replaced after
  /// this many requests.
  static constexpr unsigned requestsPerServer = 200;

  unsigned cpuLimit;
  void (*afterRequest)();
  /// For batches, and for single kernels. Many of those are suspects, and their
  /// crashes should not cost the batches a server that has warmed up.
  struct {
    std::optional<CompileServer> server;
    unsigned requests = 0;
  } slots[2];
};

} // namespace

/// An option holds for a whole process, and some keep a count. So with options
/// each tool gets a new process, as it would on a command line.
Expected<Compilation>
LinkedToolchain::compileToolByTool(const CompileRequest &request,
                                   const Route &route) {
  Compilation result = {request.input.str()};
  for (ArrayRef rest(route); !rest.empty() && !result.failure;) {
    // A step that takes no options stays with the one before it.
    const CompileStep &first = *rest.consume_front();
    CompileRequest part = request;
    part.input = result.output;
    part.from = first.reads;
    part.to = first.writes;
    while (!rest.empty() && !rest.front()->userArguments)
      part.to = rest.consume_front()->writes;
    Expected<Compilation> next =
        CompileServer(first.processOptions, cpuLimit, afterRequest)
            .compile(part);
    if (!next)
      return next.takeError();
    result.continueWith(std::move(*next));
  }
  return result;
}

std::string LinkedToolchain::hashBinaries() const {
  std::set<std::string> libraries;
  dl_iterate_phdr(
      [](dl_phdr_info *library, size_t, void *found) {
        StringRef name = sys::path::filename(library->dlpi_name);
        if (name.starts_with("libLLVM") || name.starts_with("libMLIR"))
          static_cast<std::set<std::string> *>(found)->insert(
              library->dlpi_name);
        return 0;
      },
      &libraries);
  // Then LLVM is linked statically.
  if (libraries.empty())
    libraries.insert("/proc/self/exe");
  return hashFiles(libraries);
}

Expected<Compilation> LinkedToolchain::compile(const CompileRequest &request) {
  Expected<Compilation> first = compileOnce(request);
  // One kill from outside says nothing about the compiler.
  if (first && first->failure && first->failure->wasKilled)
    return compileOnce(request);
  return first;
}

Expected<Compilation>
LinkedToolchain::compileOnce(const CompileRequest &request) {
  Recipe recipe = recipeFor(request.pipeline);
  Expected<Route> route = routeOf(request, recipe);
  if (!route)
    return route.takeError();
  if (route->empty())
    return Compilation{request.input.str()};
  if (any_of(*route, [](const CompileStep *step) {
        return !step->processOptions.empty();
      }))
    return compileToolByTool(request, *route);

  auto &[server, requests] = slots[request.input.count("gpu.func") == 1];
  if (!server || ++requests % requestsPerServer == 0)
    server.emplace(Strings(), cpuLimit, afterRequest);
  Expected<Compilation> result = server->compile(request);
  if (!result || result->failure)
    server.reset();
  return result;
}

std::unique_ptr<Toolchain> createLinkedToolchain(unsigned cpuLimit,
                                                 void (*afterRequest)()) {
  return std::make_unique<LinkedToolchain>(cpuLimit, afterRequest);
}

} // namespace lanefuzz
