// Reads the command line and the input of an adapter, and writes its output.

#include "Tool.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <unistd.h>

namespace lanefuzz::adapters {

const std::string &toolPath() {
  static const std::string path =
      std::filesystem::read_symlink("/proc/self/exe");
  return path;
}

std::string toolName() { return toolPath().substr(toolPath().rfind('/') + 1); }

void fail(const std::string &message) {
  fprintf(stderr, "%s: error: %s\n", toolName().c_str(), message.c_str());
  _exit(1);
}

std::string readFile(const std::string &path) {
  FILE *file = path == "-" ? stdin : fopen(path.c_str(), "rb");
  if (!file)
    fail("cannot open '" + path + "': " + strerror(errno));
  std::string bytes;
  char block[1 << 16];
  while (!feof(file) && !ferror(file))
    bytes.append(block, fread(block, 1, sizeof block, file));
  if (ferror(file))
    fail("cannot read '" + path + "': " + strerror(errno));
  if (file != stdin)
    fclose(file);
  return bytes;
}

void writeFile(const std::string &path, std::string_view bytes) {
  FILE *file = path == "-" ? stdout : fopen(path.c_str(), "wb");
  if (!file || fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() ||
      (file == stdout ? fflush(file) : fclose(file)))
    fail("cannot write '" + path + "': " + strerror(errno));
}

Input readInput(const std::string &path) {
  return {path == "-" ? "<stdin>" : path, readFile(path)};
}

namespace {

struct Option {
  /// Empty if the argument is not an option.
  std::string name;
  std::optional<std::string> value;
};

} // namespace

static Option parseOption(const std::string &argument) {
  if (!argument.starts_with('-'))
    return {};
  std::string text = argument.substr(argument.starts_with("--") ? 2 : 1);
  size_t equals = text.find('=');
  if (equals == std::string::npos)
    return {text, std::nullopt};
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::vector<std::string> CommandLine::takeValues(std::string_view name) {
  std::vector<std::string> values;
  for (auto next = arguments.begin(); next != arguments.end();) {
    Option option = parseOption(*next);
    if (option.name != name) {
      ++next;
      continue;
    }
    next = arguments.erase(next);
    if (!option.value) {
      if (next == arguments.end())
        fail("the option -" + option.name + " requires a value");
      option.value = *next;
      next = arguments.erase(next);
    }
    values.push_back(*option.value);
  }
  return values;
}

std::optional<std::string> CommandLine::takeValue(std::string_view name) {
  std::vector<std::string> values = takeValues(name);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

bool CommandLine::takeFlag(std::string_view name, bool byDefault) {
  bool result = byDefault;
  std::erase_if(arguments, [&](const std::string &argument) {
    Option option = parseOption(argument);
    if (option.name != name)
      return false;
    std::string value = option.value.value_or("1");
    result = value == "1" || value == "true";
    if (!result && value != "0" && value != "false")
      fail("the option -" + option.name + " takes 0 or 1, not '" + value + "'");
    return true;
  });
  return result;
}

std::optional<char> CommandLine::takeLevel(std::string_view levels) {
  std::optional<char> result;
  std::erase_if(arguments, [&](const std::string &argument) {
    Option option = parseOption(argument);
    std::string joined = option.name + option.value.value_or("");
    if (joined.size() != 2 || joined[0] != 'O' ||
        levels.find(joined[1]) == std::string_view::npos)
      return false;
    result = joined[1];
    return true;
  });
  return result;
}

std::string CommandLine::takeInputPath() {
  for (size_t index = 0; index < arguments.size(); ++index) {
    std::string path = arguments[index];
    if (!parseOption(path).name.empty())
      continue;
    // Only the library knows whether its own options take a value, as in
    // `-stop-after finalize-isel`.
    Option before = index ? parseOption(arguments[index - 1]) : Option();
    if (!before.name.empty() && !before.value && path != "-" &&
        access(path.c_str(), F_OK) != 0)
      continue;
    arguments.erase(arguments.begin() + ptrdiff_t(index));
    return path;
  }
  return "-";
}

[[noreturn]] static void failUnknown(const std::string &argument) {
  std::string name = toolName();
  fprintf(stderr, "%s: Unknown command line argument '%s'.  Try: '%s --help'\n",
          name.c_str(), argument.c_str(), name.c_str());
  _exit(1);
}

void CommandLine::reject(std::string_view name) const {
  for (const std::string &argument : arguments)
    if (parseOption(argument).name == name)
      failUnknown(argument);
}

void CommandLine::rejectRest() const {
  if (!arguments.empty())
    failUnknown(arguments.front());
}

} // namespace lanefuzz::adapters
