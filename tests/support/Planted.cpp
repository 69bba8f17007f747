// Plants faults, and hunts for them.

#include "tests/support/Planted.h"

#include "tests/support/Cases.h"
#include "tests/support/TempFolder.h"

#include <regex>

namespace lanefuzz::test {
namespace {

class PlantedToolchain : public Toolchain {
public:
  PlantedToolchain(IrKind kind, Rewrite rewrite)
      : kind(kind), rewrite(std::move(rewrite)) {}

  llvm::Expected<Compilation> compile(const CompileRequest &request) override {
    Recipe recipe = recipeFor(request.pipeline);
    if (request.from == kind || !recipe.route(request.from, kind) ||
        !recipe.route(kind, request.to) || request.to == kinds::serialized)
      return sound->compile(request);
    llvm::Expected<Compilation> first = sound->compile(
        {request.input, request.pipeline, request.from, kind, request.verify});
    if (!first || first->failure)
      return first;
    return sound->compile({rewrite(first->output), request.pipeline, kind,
                           request.to, request.verify});
  }

  std::string version() const override { return sound->version(); }
  std::optional<std::string> revision() const override { return "planted"; }

private:
  IrKind kind;
  Rewrite rewrite;
  std::unique_ptr<Toolchain> sound = createLinkedToolchain();
};

class Hunter : public CampaignObserver {
public:
  explicit Hunter(IrKind kind) : sound(plantFault(kind, std::identity())) {}

  bool onProgress(const Summary &, const FindingStore &) override {
    return !caught;
  }

  void onNewFinding(const Finding &finding, const FindingStore &) override {
    if (caught || !isFinding(finding.verdict))
      return;
    Case program =
        parseCase(finding.caseText(), finding.config.pipeline.target->name);
    if (orDie(Oracle(*sound).judge(program)).front().verdict == Verdict::Agree)
      caught = finding;
  }

  std::optional<Finding> caught;

private:
  std::unique_ptr<Toolchain> sound;
};

} // namespace

std::unique_ptr<Toolchain> plantFault(IrKind kind, Rewrite rewrite) {
  return std::make_unique<PlantedToolchain>(kind, std::move(rewrite));
}

Rewrite replacing(const std::string &pattern, const std::string &replacement) {
  return
      [expression = std::regex(pattern), replacement](const std::string &text) {
        return std::regex_replace(text, expression, replacement);
      };
}

std::optional<Finding> huntFor(const PartialConfig &flags, IrKind kind,
                               const Rewrite &rewrite, uint64_t programs,
                               const ProgramSource *source) {
  TempFolder folder;
  CampaignOptions options = {folder.path(), flags};
  options.programs = programs;
  options.createToolchain = [&] { return plantFault(kind, rewrite); };
  options.source = source ? *source : generatedPrograms(flags);
  Hunter hunter(kind);
  orDie(runCampaign(options, hunter));
  return hunter.caught;
}

} // namespace lanefuzz::test
