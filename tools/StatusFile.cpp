// Carries a cause in an error, and writes it as JSON.

#include "tools/StatusFile.h"

#include "support/Files.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class ErrorWithCause : public ErrorInfo<ErrorWithCause> {
public:
  ErrorWithCause(Cause cause, std::string text)
      : cause(cause), text(std::move(text)) {}

  void log(raw_ostream &stream) const override { stream << text; }
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }

  // NOLINTNEXTLINE(readability-identifier-naming): ErrorInfo needs this name.
  static inline char ID = 0;
  Cause cause;
  std::string text;
};

} // namespace

static constexpr int64_t statusFormat = 1;

Error errorWithCause(Cause cause, const Twine &message) {
  return make_error<ErrorWithCause>(cause, message.str());
}

CommandResult writeStatusFile(const std::string &path, CommandResult result) {
  constexpr StringLiteral causes[] = {"other", "nothing-checked", "interrupted",
                                      "too-many-unchecked"};
  ExitStatus status = result ? *result : ExitCannotCheck;
  Cause cause = Cause::Other;
  std::string message = toString(
      handleErrors(result.takeError(), [&](const ErrorWithCause &error) {
        cause = error.cause;
        return createStringError(error.text);
      }));
  json::Value error = nullptr;
  if (status == ExitCannotCheck)
    error = json::Object{{"cause", causes[int(cause)]},
                         {"message", message.empty()
                                         ? "see the messages on standard error"
                                         : json::fixUTF8(message)}};
  Error all = joinErrors(
      message.empty() ? Error::success() : createStringError(message),
      writeJson(path, json::Object{{"format", statusFormat},
                                   {"exit_status", int(status)},
                                   {"error", std::move(error)}}));
  return all ? CommandResult(std::move(all)) : status;
}

} // namespace lanefuzz
