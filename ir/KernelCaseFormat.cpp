// A kernel's configuration and expectation are JSON in comments, so that the
// file stays valid input for LLVM's own tools.

#include "ir/KernelCase.h"

#include "ir/AttributeJson.h"
#include "ir/Load.h"
#include "support/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"

using namespace llvm;

namespace lanefuzz {

static constexpr StringLiteral kindNames[] = {"buffer", "scalar", "null"};

static json::Value toJSON(Dim3 size) {
  return json::Array{size.x, size.y, size.z};
}

std::string
KernelCase::print(const std::optional<json::Value> &expectation) const {
  json::Value header = lanefuzz::toJSON(config());
  json::Object &keys = *header.getAsObject();
  for (StringRef key : {"threads", "known_size"})
    keys.erase(key);
  if (mlir.empty())
    for (StringRef key : {"passes", "mlir_args", "native_reductions"})
      keys.erase(key);
  keys["format"] = kernelCaseFormat;
  keys["no_opt"] = !how.runsOpt;
  keys["grid"] = toJSON(grid);
  keys["workgroup"] = toJSON(threads);
  keys["shared"] = sharedBytes;
  if (arguments) {
    json::Array list;
    for (const Argument &argument : *arguments)
      list.push_back(json::Object{
          {kindNames[int(argument.kind)], encodeBase64(argument.bytes)}});
    keys["arguments"] = std::move(list);
  }

  StringRef comment = mlir.empty() ? ";" : "//";
  std::string text =
      formatv("{0} {1} = {2}\n", comment, configAttrName, header);
  if (expectation)
    text += formatv("{0} {1} = {2}\n", comment, expectAttrName, *expectation);
  return text + (mlir.empty() ? llvmIr : mlir);
}

static Error readSize(const json::Value &value, std::optional<Dim3> &size) {
  std::vector<uint64_t> axes;
  json::Path::Root root;
  if (!fromJSON(value, axes, root) || axes.size() != 3 ||
      any_of(axes,
             [](uint64_t axis) { return axis == 0 || !isUInt<31>(axis); }))
    return makeError("`grid` and `workgroup` must be three numbers from 1 on");
  size = Dim3(axes[0], axes[1], axes[2]);
  return Error::success();
}

static Error readArguments(const json::Value &value,
                           std::vector<Argument> &arguments) {
  std::vector<std::map<std::string, std::string>> list;
  json::Path::Root root;
  bool isValid = fromJSON(value, list, root);
  for (const auto &entry : list) {
    const auto *kind = entry.size() == 1 ? find(kindNames, entry.begin()->first)
                                         : std::end(kindNames);
    std::vector<char> bytes;
    isValid = isValid && kind != std::end(kindNames) &&
              !errorToBool(decodeBase64(entry.begin()->second, bytes));
    arguments.push_back(
        {Argument::Kind(kind - kindNames), {bytes.begin(), bytes.end()}});
  }
  return isValid
             ? Error::success()
             : makeError(
                   R"(`arguments` must be a list such as [{{"buffer": BASE64}, {{"scalar": BASE64}, {{"null": ""}])");
}

static Error readConfig(json::Value value, PartialKernelConfig &config) {
  if (Error error = checkDictionary(value, kernelCaseFormat))
    return error;
  json::Object &keys = *value.getAsObject();
  auto take = [&](StringRef key) -> std::optional<json::Value> {
    const json::Value *found = keys.get(key);
    std::optional taken = found ? std::optional(*found) : std::nullopt;
    keys.erase(key);
    return taken;
  };
  PartialLaunch &launch = config.launch;
  for (auto [key, size] :
       {std::pair("grid", &launch.grid), {"workgroup", &launch.threads}})
    if (std::optional<json::Value> given = take(key))
      if (Error error = readSize(*given, *size))
        return error;
  if (std::optional<json::Value> given = take("arguments"))
    if (Error error = readArguments(*given, launch.arguments.emplace()))
      return error;
  if (std::optional<json::Value> given = take("shared")) {
    uint64_t bytes = given->getAsUINT64().value_or(UINT64_MAX);
    if (!isUInt<32>(bytes))
      return makeError("`shared` must be a number of bytes");
    launch.sharedBytes = bytes;
  }
  if (std::optional<json::Value> given = take("no_opt")) {
    if (!given->getAsBoolean())
      return makeError("`no_opt` must be true or false");
    config.runsOpt = *given == json::Value(false);
  }
  return readConfigKeys(value).moveInto(config.config);
}

Expected<KernelHeader> readKernelHeader(StringRef text) {
  KernelHeader header;
  text.consume_front("\xEF\xBB\xBF");
  unsigned number = 0;
  for (StringRef line : split(text, '\n')) {
    ++number;
    line = line.trim();
    if (!line.consume_front(";") && !line.consume_front("//"))
      continue;
    auto [name, rest] = line.split('=');
    name = name.trim();
    if ((name != configAttrName && name != expectAttrName) || rest.empty())
      continue;
    json::Value value = nullptr;
    Error error = json::parse(rest).moveInto(value);
    if (!error && name == configAttrName)
      error = readConfig(value, header.config);
    if (error)
      return makeError("{0}: error: {1}: {2}", number, name,
                       toString(std::move(error)));
    if (name == expectAttrName)
      header.expectation = std::move(value);
  }
  return header;
}

} // namespace lanefuzz
