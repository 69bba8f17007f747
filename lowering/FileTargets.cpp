// Reads chips and features from attributes, triples and RUN lines.

#include "lowering/FileTargets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

static std::string groupOf(const Regex &pattern, StringRef text) {
  SmallVector<StringRef> groups;
  return pattern.match(text, &groups) ? groups.back().str() : "";
}

/// sm_90a and gfx942:xnack- are for sm_90 and gfx942. Null if the chip is not
/// ours.
static const Target *targetFor(StringRef chip, StringRef features) {
  chip = chip.split(':').first;
  if (chip.starts_with("sm_"))
    chip = chip.rtrim("af");
  const Target *wide = findTarget((chip + "-w64").str());
  return wide && features.contains("+wavefrontsize64") ? wide
                                                       : findTarget(chip);
}

/// amdgpu9.42 is gfx942.
static std::string chipOfTriple(StringRef triple) {
  StringRef architecture = triple.split('-').first;
  if (!architecture.consume_front("amdgpu"))
    return "";
  auto [major, rest] = architecture.split('.');
  return ("gfx" + major + rest).str();
}

static const LlvmConventions *backendOf(const Function &function,
                                        ArrayRef<std::string> triples) {
  for (const LlvmConventions &each : allLlvmConventions()) {
    auto isItsTriple = [&](StringRef triple) {
      return any_of(each.triplePrefixes, [&](StringRef prefix) {
        return triple.starts_with(prefix);
      });
    };
    auto isItsFunction = [&](const Function &other) {
      return other.getName().starts_with(each.intrinsicPrefix) ||
             other.getCallingConv() == each.kernelConvention;
    };
    if (any_of(triples, isItsTriple) ||
        any_of(*function.getParent(), isItsFunction))
      return &each;
  }
  return nullptr;
}

/// The chip of ours that is of the same generation, if any.
static StringRef relativeOf(StringRef chip) {
  static const std::pair<Regex, StringRef> relatives[] = {
      {Regex("^gfx94"), "gfx942"},     {Regex("^gfx10..$"), "gfx1030"},
      {Regex("^gfx115.$"), "gfx1151"}, {Regex("^gfx11..$"), "gfx1100"},
      {Regex("^gfx125.$"), "gfx1250"}, {Regex("^gfx12..$"), "gfx1201"},
      {Regex("^sm_10..?$"), "sm_100"}, {Regex("^sm_12..?$"), "sm_120"}};
  for (const auto &[pattern, relative] : relatives)
    if (pattern.match(chip))
      return relative;
  return chip;
}

FileTargets targetsOf(const Function &function, StringRef text) {
  static const Regex cpuOption("-mcpu[= ]([a-z0-9_]+)"),
      tripleOption("-(mtriple|march)[= ]([^ ]+)"),
      ptxFeature(R"(\+ptx([0-9]+))");
  FileTargets result;
  auto add = [&](const Target *target) {
    if (target && !is_contained(result.targets, target))
      result.targets.push_back(target);
  };
  auto notePtx = [&](StringRef features) {
    if (unsigned version = 0;
        to_integer(groupOf(ptxFeature, features), version))
      result.ptxVersion = std::max(result.ptxVersion, version);
  };

  StringRef features =
      function.getFnAttribute("target-features").getValueAsString();
  SmallVector<std::string> triples = {
      function.getParent()->getTargetTriple().str()};
  notePtx(features);
  add(targetFor(function.getFnAttribute("target-cpu").getValueAsString(),
                features));
  if (result.targets.empty())
    add(targetFor(chipOfTriple(triples.front()), features));

  bool isStated = !result.targets.empty();
  const Target *relative = targetFor(
      relativeOf(function.getFnAttribute("target-cpu").getValueAsString()),
      features);
  for (size_t at = text.find("RUN:"); at != StringRef::npos;
       at = text.find("RUN:", at + 1)) {
    StringRef line = text.substr(at).split('\n').first;
    // Such a line is meant to fail.
    if (line.contains(" not "))
      continue;
    triples.push_back(groupOf(tripleOption, line));
    notePtx(line);
    std::string chip = groupOf(cpuOption, line);
    if (!isStated)
      add(targetFor(chip.empty() ? chipOfTriple(triples.back()) : chip,
                    (line + features).str()));
    if (!relative)
      relative = targetFor(relativeOf(chip), (line + features).str());
  }
  if (result.targets.empty())
    add(relative);
  if (!result.targets.empty())
    return result;
  // It may be too old for the default chip.
  result.ptxVersion = 0;
  if (const LlvmConventions *conventions = backendOf(function, triples))
    add(findTarget(conventions->defaultTarget));
  else
    for (const Target &target : allTargets())
      add(target.backend().usesLlvm ? &target : nullptr);
  return result;
}

} // namespace lanefuzz
