// Finds the chip and the features that assembly is written for, and has an
// assembler read it.

#include "tools/run/Assembly.h"

#include "exec/amdgpu/Assembler.h"
#include "launch/ChipFeature.h"
#include "support/Child.h"
#include "support/Error.h"
#include "tools/Toolchains.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static constexpr unsigned assemblerSeconds = 30;

/// The first word after the first use of a directive or a key.
static StringRef operandOf(StringRef text, StringRef directive) {
  for (StringRef line : split(text, '\n'))
    if (line = line.ltrim(); line.consume_front(directive))
      return getToken(line, " \t\r\"';").first;
  return "";
}

/// Such as "gfx942:sramecc+:xnack-".
static StringRef targetIdOf(StringRef text) {
  StringRef name = operandOf(text, ".amdgcn_target");
  if (name.empty())
    name = operandOf(text, "amdhsa.target:");
  return name.substr(name.find("gfx"));
}

Expected<const Target *> targetOfAssembly(StringRef text) {
  StringRef chip = targetIdOf(text).split(':').first;
  if (chip.empty())
    return nullptr;
  unsigned waveSize = 0;
  bool saysSize =
      !operandOf(text, ".wavefront_size:").getAsInteger(0, waveSize);
  for (const Target &target : allTargets())
    if (chip == StringRef(target.chip.name) &&
        (!saysSize || target.waveSize == waveSize))
      return &target;
  return makeError("the assembly is for {0}, which is none of the targets: {1}",
                   chip, targetNames());
}

static std::string featuresOf(StringRef text, const Target &target) {
  std::string features = "+wavefrontsize" + utostr(target.waveSize);
  for (StringRef setting : split(targetIdOf(text).split(':').second, ':'))
    if (setting.ends_with('+') || setting.ends_with('-'))
      features += formatv(",{0}{1}", setting.back(), setting.drop_back());
  return features;
}

/// Sends the object, or else prints the first error.
static void assembleInChild(StringRef text, const Target &target,
                            const Channel &parent) {
  limitCpuTime(assemblerSeconds);
  // No directive says whether 16-bit operands are written as halves, like v1.l.
  // The error to show is that of the syntax that reads further.
  SmallVector<StringRef> syntaxes = {""};
  if (target.has(ChipFeature::True16))
    syntaxes = {",+real-true16", ",-real-true16"};
  std::pair<int, std::string> furthest = {INT_MIN, "it does not assemble"};
  for (StringRef syntax : syntaxes) {
    bool isFirst = true;
    auto onError = [&](const SMDiagnostic &error) {
      if (!std::exchange(isFirst, false) || error.getLineNo() <= furthest.first)
        return;
      furthest = {error.getLineNo(), error.getMessage().str()};
      if (error.getLineNo() > 0)
        furthest.second =
            formatv("line {0}: {1}\n  {2}", error.getLineNo(),
                    error.getMessage(), error.getLineContents().trim());
    };
    if (std::optional<std::string> object =
            gcn::runAssembler(text, target.chip.name,
                              featuresOf(text, target) + syntax.str(), onError))
      return parent.send(*object);
  }
  errs() << furthest.second;
}

static Expected<std::string> assembleWithLinked(StringRef text,
                                                const Target &target) {
  Child child(
      [&](const Channel &parent) { assembleInChild(text, target, parent); });
  if (std::optional<std::string> object = child.channel().receive())
    return *object;
  ExitInfo exitInfo = child.wait();
  return makeError(
      "{0}\nThis is the assembler of LLVM {1}. If another version wrote the "
      "file, run its .hsaco instead, or name that version with --toolchain",
      exitInfo.signal ? "the assembler ended with " + exitInfo.describe()
                      : StringRef(exitInfo.output).trim().str(),
      LLVM_VERSION_MAJOR);
}

Expected<std::string> assembleFile(StringRef text, const Target &target,
                                   const Options &options) {
  if (options.toolchains.empty() || options.toolchains.front() == "linked")
    return assembleWithLinked(text, target);
  auto toolchain = openToolchain(options, /*quiet=*/true);
  if (!toolchain)
    return toolchain.takeError();
  Pipeline pipeline = {&target};
  pipeline.llcArgs = {"-mattr=" + featuresOf(text, target)};
  Expected<Compilation> result =
      (*toolchain)->compile({text, pipeline, kinds::assembly});
  if (!result)
    return result.takeError();
  if (result->failure)
    return makeError("{0}\nThis is the assembler of LLVM {1}. If another "
                     "version wrote the file, run its .hsaco instead",
                     result->failure->reason, (*toolchain)->version());
  return std::move(result->output);
}

} // namespace lanefuzz
