// Reads and writes configurations. The attribute and the JSON object have the
// same keys, so an attribute is converted and read as JSON.

#include "ir/Config.h"

#include "ir/AttributeJson.h"
#include "support/Error.h"

using namespace mlir;
namespace json = llvm::json;

namespace lanefuzz {

json::Value toJSON(const PartialConfig &config) {
  json::Object object;
  json::Array targets;
  for (const Target *target : config.targets)
    targets.push_back(StringRef(target->name));
  if (targets.size() == 1)
    object["target"] = targets.front();
  else if (!targets.empty())
    object["target"] = std::move(targets);
  if (config.selector)
    object["isel"] = selectorName(*config.selector);

  auto put = [&](StringRef key, const auto &field) {
    if (field)
      object[key] = *field;
  };
  put("opt", config.opt);
  put("passes", config.passes);
  put("mlir_args", config.mlirArgs);
  put("opt_args", config.optArgs);
  put("llc_args", config.llcArgs);
  put("threads", config.threads);
  put("seed", config.seed);
  put("native_reductions", config.nativeReductions);
  put("known_size", config.knownSize);
  return object;
}

json::Value toJSON(const Config &config) {
  auto unlessEmpty = [](const Strings &strings) {
    return strings.empty() ? std::nullopt : std::optional(strings);
  };
  const Pipeline &pipeline = config.pipeline;
  return toJSON(PartialConfig{{pipeline.target},
                              pipeline.opt,
                              pipeline.selector,
                              pipeline.passes,
                              unlessEmpty(pipeline.mlirArgs),
                              unlessEmpty(pipeline.optArgs),
                              unlessEmpty(pipeline.llcArgs),
                              config.threads,
                              config.seed,
                              pipeline.nativeReductions,
                              config.knownSize});
}

static llvm::Error readTargets(const json::Value &value,
                               std::vector<const Target *> &targets) {
  const json::Array *list = value.getAsArray();
  for (const json::Value &name : list ? *list : json::Array{value}) {
    const Target *target = findTarget(name.getAsString().value_or(""));
    if (!target)
      return makeError("unknown target {0}; the targets are {1}", name,
                       targetNames());
    targets.push_back(target);
  }
  return llvm::Error::success();
}

static llvm::Error readField(StringRef key, const json::Value &value,
                             PartialConfig &config) {
  auto number = [&](auto &field, uint64_t min, uint64_t max) -> llvm::Error {
    std::optional<uint64_t> given = value.getAsUINT64();
    if (!given || *given < min || *given > max)
      return makeError("`{0}` must be a number from {1} to {2}", key, min, max);
    field.emplace(*given);
    return llvm::Error::success();
  };
  auto strings = [&](std::optional<Strings> &field) -> llvm::Error {
    json::Path::Root root;
    if (!json::fromJSON(value, field.emplace(), root))
      return makeError("`{0}` must be a list of strings", key);
    return llvm::Error::success();
  };

  auto truth = [&](std::optional<bool> &field) -> llvm::Error {
    field = value.getAsBoolean();
    return field ? llvm::Error::success()
                 : makeError("`{0}` must be true or false", key);
  };

  if (key == "native_reductions")
    return truth(config.nativeReductions);
  if (key == "known_size")
    return truth(config.knownSize);
  if (key == "target")
    return readTargets(value, config.targets);
  if (key == "opt")
    return number(config.opt, 0, 3);
  if (key == "threads")
    return number(config.threads, 1, maxThreads);
  if (key == "seed")
    return number(config.seed, 0, UINT64_MAX);
  if (key == "passes")
    return strings(config.passes);
  if (key == "mlir_args")
    return strings(config.mlirArgs);
  if (key == "opt_args")
    return strings(config.optArgs);
  if (key == "llc_args")
    return strings(config.llcArgs);
  if (key != "isel")
    return makeError("unknown key `{0}`", key);
  config.selector = parseSelector(value.getAsString().value_or(""));
  if (!config.selector)
    return makeError(R"(`isel` must be "dag" or "global")");
  return llvm::Error::success();
}

llvm::Expected<PartialConfig> readConfigKeys(const json::Value &value) {
  if (llvm::Error error = checkDictionary(value, caseFormat))
    return error;

  PartialConfig config;
  for (const auto *entry : json::sortedElements(*value.getAsObject()))
    if (StringRef(entry->first) != "format")
      if (llvm::Error error = readField(entry->first, entry->second, config))
        return error;
  return config;
}

bool fromJSON(const json::Value &value, PartialConfig &config,
              json::Path path) {
  if (!errorToBool(readConfigKeys(value).moveInto(config)))
    return true;
  path.report("expected a configuration");
  return false;
}

bool fromJSON(const json::Value &value, Config &config, json::Path path) {
  PartialConfig partial;
  if (!fromJSON(value, partial, path))
    return false;
  config = partial.simplest(*partial.targetsOrAll().front());
  return true;
}

DictionaryAttr toAttribute(const Config &config, MLIRContext *context) {
  json::Value object = toJSON(config);
  (*object.getAsObject())["format"] = caseFormat;
  return cast<DictionaryAttr>(jsonToAttribute(object, context));
}

llvm::Expected<PartialConfig> parseConfig(Attribute attribute) {
  return readConfigKeys(attributeToJSON(attribute));
}

} // namespace lanefuzz
