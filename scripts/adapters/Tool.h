// What every adapter needs: its command line, its input and its output.

#ifndef LANEFUZZ_SCRIPTS_ADAPTERS_TOOL_H
#define LANEFUZZ_SCRIPTS_ADAPTERS_TOOL_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanefuzz::adapters {

/// The file that is running, such as `PREFIX/bin/llc`.
const std::string &toolPath();
std::string toolName();

/// Prints an error in the name of the tool, and exits with 1.
[[noreturn]] void fail(const std::string &message);

/// Reads standard input if `path` is `-`.
std::string readFile(const std::string &path);
/// Writes to standard output if `path` is `-`.
void writeFile(const std::string &path, std::string_view bytes);

struct Input {
  /// What diagnostics call it.
  std::string name;
  std::string bytes;
};

/// The arguments that nothing has taken yet. As in LLVM's tools, an option has
/// one dash or two, and its value follows `=` or is the next argument.
class CommandLine {
public:
  explicit CommandLine(std::vector<std::string> arguments)
      : arguments(std::move(arguments)) {}

  std::vector<std::string> takeValues(std::string_view name);
  /// The last occurrence counts.
  std::optional<std::string> takeValue(std::string_view name);
  bool takeFlag(std::string_view name, bool byDefault = false);
  /// The digit of `-O2` or `-O=2`, if it is one of `levels`.
  std::optional<char> takeLevel(std::string_view levels);
  /// Call it after the options are taken. The path is `-` if there is none.
  std::string takeInputPath();

  /// Fails as LLVM's parser does if this option is left.
  void reject(std::string_view name) const;
  void rejectRest() const;
  const std::vector<std::string> &rest() const { return arguments; }

private:
  std::vector<std::string> arguments;
};

Input readInput(const std::string &path);

// Each returns the exit status.
int runMlirOpt(CommandLine &line);
int runMlirTranslate(CommandLine &line);
int runOpt(CommandLine &line);
int runLlc(CommandLine &line);
int runLlvmMc(CommandLine &line);

} // namespace lanefuzz::adapters

#endif // LANEFUZZ_SCRIPTS_ADAPTERS_TOOL_H
