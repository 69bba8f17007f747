// Tells a refusal from a crash and from invalid output, and sums up each in a
// line.

#include "lowering/FailureLog.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

using Kind = CompileFailure::Kind;

namespace {

/// A message that decides the kind of a failure. Its first group is the reason.
struct KnownMessage {
  StringLiteral pattern;
  Kind kind;
};

} // namespace

/// The first that matches counts.
static constexpr KnownMessage knownMessages[] = {
    {"\\*\\*\\* (Bad machine code: .*) \\*\\*\\*", Kind::InvalidOutput},
    {"(Illegal instruction detected: .*)", Kind::InvalidOutput},
    {"(illegal [A-Z]+ to [A-Z]+ copy)", Kind::InvalidOutput},
    {"invalid output: (.*)", Kind::InvalidOutput},
    {"LLVM ERROR: (Broken [a-z]+ found)", Kind::InvalidOutput},
    {"(Assertion .* failed)", Kind::Crash},
    // GlobalISel is incomplete by design, and this is how it says so.
    {"LLVM ERROR: (unable to [a-z ]+|cannot select): ", Kind::Declined},
    {"LLVM ERROR: (AMDGPU RegBankLegalize): ", Kind::Declined},
    // A case has only what its chip has, so a conversion has brought this in.
    {"error: .* (llvm\\.[a-z0-9_.]+ requires target feature .*)",
     Kind::InvalidOutput},
    {"LLVM ERROR: Cannot select: (intrinsic .*)", Kind::Crash},
    {"LLVM ERROR: (Cannot select): ", Kind::Crash},
    {"LLVM ERROR: (.*)", Kind::Crash},
    {"(.*)\nUNREACHABLE executed", Kind::Crash},
    {"error: (failed to legalize operation '[^']*')", Kind::Declined},
    // MLIR's verifier. The input had passed it.
    {"error: ('[^']*' op .*)", Kind::InvalidOutput},
    {"error: (operand #[0-9]+ does not dominate this use|null operand found|"
     "block with no terminator|empty block: expect at least a terminator|"
     "branching to block of a different region|redefinition of symbol|"
     "type mismatch for bb argument|branch has [0-9]+ operands)",
     Kind::InvalidOutput},
};

static std::string firstGroup(StringRef pattern, StringRef text) {
  SmallVector<StringRef> groups;
  return Regex(pattern, Regex::Newline).match(text, &groups) ? groups[1].str()
                                                             : "";
}

static std::string withoutNumbering(std::string text) {
  static const Regex numbering(
      R"(0x[0-9a-f]+|%[a-z]*[0-9]+|'?[0-9]+\[%[^]]*\]'?|kernel_[A-Za-z0-9_]*)");
  while (numbering.match(text))
    text = numbering.sub("_", text);
  return text;
}

/// The instruction that a selector gave up on.
static std::string rejectedInstruction(StringRef log) {
  std::string generic = firstGroup("LLVM ERROR: .*[ :](G_[A-Z_0-9]+)", log);
  if (!generic.empty())
    return generic;
  return firstGroup("LLVM ERROR: Cannot select: [^=]*= ([A-Za-z_:]+)", log);
}

/// The innermost function of a stack dump that does not handle the crash.
static std::string faultingFunction(StringRef log) {
  static const Regex frame("^ *#?[0-9]+ .*0x[0-9a-f]+ ((llvm|mlir)::[^(<]*)");
  static const Regex handler(
      "llvm::sys::|report_fatal|reportFatal|unreachable");
  SmallVector<StringRef> groups;
  for (StringRef line : split(log, '\n'))
    if (frame.match(line, &groups) && !handler.match(groups[1]))
      return groups[1].str();
  return "";
}

/// The innermost pass in LLVM's report of a crash.
static std::string runningPass(StringRef log) {
  size_t last = log.rfind("Running pass ");
  return firstGroup("Running pass ['\"]([^'\"<]*)", log.substr(last));
}

CompileFailure classifyFailure(StringRef tool, StringRef pass,
                               const ExitInfo &exitInfo) {
  // This is how clang passes on a fatal error of LLVM's.
  std::string text = join(
      split(exitInfo.output, "fatal error: error in backend:"), "LLVM ERROR:");
  // Some lines of LLVM's stack dump end in one.
  std::erase(text, '\0');
  StringRef log = text;
  CompileFailure failure = {Kind::Crash, tool.str(),
                            pass.empty() ? runningPass(log) : pass.str(), "",
                            text};
  auto because = [&](Kind kind, const Twine &reason) {
    failure.kind = kind;
    failure.reason = withoutNumbering(StringRef(reason.str()).trim().str());
    return failure;
  };

  if (exitInfo.ranOutOfCpuTime())
    return because(Kind::Hang, tool + " did not finish");
  if (!exitInfo.exceededLimit.empty())
    return because(Kind::Crash, exitInfo.exceededLimit);
  failure.wasKilled = exitInfo.wasKilled();
  if (failure.wasKilled)
    return because(Kind::Crash, "killed by " + exitInfo.describe() +
                                    " in two runs; is memory short?");
  // llc wrote the text, so an error of the assembler is llc's fault.
  if (tool == "llvm-mc" && !exitInfo.signal)
    return because(Kind::InvalidOutput,
                   "does not assemble: " + firstGroup("error: (.*)", log));
  for (const KnownMessage &known : knownMessages) {
    std::string message = firstGroup(known.pattern, log);
    bool isFatal = known.pattern.starts_with("LLVM ERROR");
    // A refusal does not excuse a crash that follows it.
    if (!message.empty() &&
        (known.kind != Kind::Declined || isFatal || !exitInfo.signal))
      return because(known.kind, message + " " + rejectedInstruction(log));
  }
  if (!exitInfo.signal) {
    std::string message = firstGroup("error: (.*)", log);
    if (!message.empty())
      return because(Kind::Declined, message);
    // It prints what LLVM's verifier says, without the word "error".
    if (tool == "mlir-translate" && !log.empty())
      return because(Kind::InvalidOutput, log.split('\n').first);
  }
  std::string function = faultingFunction(log);
  return because(Kind::Crash, exitInfo.describe() +
                                  (function.empty() ? "" : " in ") + function);
}

} // namespace lanefuzz
