// The MLIR and LLVM that lanefuzz is built against.

#include "lowering/CompileServer.h"
#include "lowering/Toolchain.h"
#include "support/Error.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/VCSRevision.h"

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

private:
  Expected<Compilation> compileToolByTool(const CompileRequest &request);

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
LinkedToolchain::compileToolByTool(const CompileRequest &request) {
  Recipe recipe = recipeFor(request.pipeline, request.input);
  const std::pair<Stage, const Strings &> tools[] = {
      {Stage::Translated, recipe.mlirOptions},
      {Stage::Optimized, recipe.optOptions},
      {Stage::Binary, recipe.llcOptions}};

  Compilation result = {request.input.str()};
  Stage reached = request.from;
  for (auto [last, options] : tools) {
    Stage next = std::min(last, request.to);
    if (next <= reached || result.failure)
      continue;
    Expected<Compilation> step = CompileServer(options, cpuLimit, afterRequest)
                                     .compile({result.output, request.pipeline,
                                               reached, next, request.verify});
    if (!step)
      return step.takeError();
    step->cpuSeconds.merge(result.cpuSeconds);
    if (step->passes.empty())
      step->passes = std::move(result.passes);
    result = std::move(*step);
    reached = next;
  }
  return result;
}

Expected<Compilation> LinkedToolchain::compile(const CompileRequest &request) {
  if (request.to == request.from)
    return Compilation{request.input.str()};
  Recipe recipe = recipeFor(request.pipeline, request.input);
  if (recipe.backend == spirvBackend) {
    if (request.to == Stage::Translated || request.to == Stage::Optimized)
      return makeError("SPIR-V does not go through LLVM IR");
    if (!recipe.mlirOptions.empty())
      return CompileServer(recipe.mlirOptions, cpuLimit, afterRequest)
          .compile(request);
  } else if (!recipe.mlirOptions.empty() || !recipe.optOptions.empty() ||
             !recipe.llcOptions.empty()) {
    return compileToolByTool(request);
  }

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
