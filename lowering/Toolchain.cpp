// What both kinds of toolchain share.

#include "lowering/Toolchain.h"

#include "support/Error.h"

using namespace llvm;

namespace lanefuzz {

Expected<Route> routeOf(const CompileRequest &request, const Recipe &recipe) {
  if (std::optional<Route> route = recipe.route(request.from, request.to))
    return *route;
  const Backend &backend = request.pipeline.target->backend();
  if (!backend.usesLlvm)
    return makeError("{0} does not go through LLVM IR", backend.name);
  return makeError("no step for {0} leads from '{1}' to '{2}'", backend.name,
                   request.from.name, request.to.name);
}

void Compilation::continueWith(Compilation next) {
  output = std::move(next.output);
  failure = std::move(next.failure);
  for (const auto &[tool, seconds] : next.cpuSeconds)
    cpuSeconds[tool] += seconds;
  if (!next.passes.empty())
    passes = std::move(next.passes);
}

} // namespace lanefuzz
