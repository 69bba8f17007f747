// Writes the verdict first, and keeps within what GitHub takes as a comment.

#include "tools/ReviewSummary.h"

#include "report/Markdown.h"
#include "support/Files.h"
#include "tools/SummaryTables.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

static constexpr size_t findingsShown = 4, linesShown = 20;

static std::string describeFinding(const Finding &finding,
                                   const FindingStore &store, bool showsCase) {
  std::string folder = store.folderOf(finding);
  std::string text = formatv(
      "**{0}** on {1}{2}, in {3} program{4}: {5}. See {6}.{7}\n\n",
      verdictName(finding.verdict), finding.config.pipeline.target->name,
      finding.blame ? ", blamed on " + codeSpan(*finding.blame) : "",
      finding.hits, finding.hits == 1 ? "" : "s", codeSpan(finding.reason),
      codeSpan(folder.substr(
          sys::path::parent_path(sys::path::parent_path(folder)).size() + 1)),
      finding.reduced ? "" : " It is not reduced.");
  if (!showsCase || !finding.reduced)
    return text;
  for (auto [name, language] : {std::pair("/minimal.ll", "llvm"),
                                {"/case.ll", "llvm"},
                                {"/case.mlir", "mlir"}})
    if (auto contents =
            expectedToOptional(readFileUpTo(folder + name, 1 << 20)))
      return text + codeBlock(*contents, language);
  return text;
}

static std::string whatBroke(const CampaignResult &result, bool strict) {
  std::vector<const Finding *> findings;
  for (const Finding &finding : make_second_range(result.findings.all()))
    if (isFinding(finding.verdict, strict) && !finding.known)
      findings.push_back(&finding);
  sort(findings, [](const Finding *a, const Finding *b) {
    return std::tie(a->reduced, a->hits, b->signature) >
           std::tie(b->reduced, b->hits, a->signature);
  });
  std::string text;
  for (auto [rank, finding] : zip(seq(linesShown), findings))
    text += describeFinding(*finding, result.findings, rank < findingsShown);
  if (findings.size() > linesShown)
    text += formatv("There are {0} more findings.\n\n",
                    findings.size() - linesShown);
  Tally total = result.summary.total();
  for (auto [rank, entry] : zip(seq(linesShown), total.lost))
    text += formatv("{0} program{1} with no verdict, although the baseline has "
                    "one: {2}\n\n",
                    entry.second, entry.second == 1 ? "" : "s",
                    codeSpan(entry.first));
  return text.empty() ? "Nothing.\n\n" : text;
}

static std::string whatChanged(const Summary &summary) {
  std::string text =
      "| Target | Programs | Changed | Verdicts |\n|---|---|---|---|\n";
  Strings same;
  for (const auto &[name, tally] : summary.targets)
    if (tally.changed)
      text += formatv("| {0} | {1:N} | {2:N} | {3} |\n", name, tally.programs,
                      tally.changed, describeVerdicts(tally));
    else if (tally.programs)
      same.push_back(formatv("{0} ({1:N} programs)", name, tally.programs));
  return text + (same.empty()
                     ? "\n"
                     : "\nNo change showed on " + join(same, ", ") + ".\n\n");
}

std::string writeReview(const CampaignResult &result, StringRef problem,
                        bool strict) {
  Tally total = result.summary.total();
  size_t count = countFindings(result.findings, strict);
  std::string text = count ? formatv("## lanefuzz: {0} new finding{1}\n\n",
                                     count, count == 1 ? "" : "s")
                                 .str()
                     : problem.empty()
                         ? "## lanefuzz: no new findings\n\n"
                         : "## lanefuzz: the patch was not fully tested\n\n";
  if (!problem.empty())
    text += codeSpan(problem) + "\n\n";
  uint64_t old = 0;
  for (const Finding &finding : make_second_range(result.findings.all()))
    old += finding.known ? finding.hits : 0;
  text +=
      formatv("The patch changes the code of {0:N} of {1:N} programs. {2:N} "
              "of those fail on the baseline too, and are not counted.\n\n",
              total.changed, total.programs, old);

  text += "### What broke\n\n" + whatBroke(result, strict);
  text += "### What was fixed\n\n";
  for (const auto &[verdict, programs] : total.fixed)
    text += formatv("- {0} on the baseline, and now right: {1:N} program{2}\n",
                    verdict, programs, programs == 1 ? "" : "s");
  text += total.fixed.empty() ? "Nothing.\n\n"
                              : "\nThe first of them are in `fixed/`.\n\n";
  return json::fixUTF8(text + "### What changed\n\n" +
                       whatChanged(result.summary));
}

} // namespace lanefuzz
