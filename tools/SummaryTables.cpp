// Prints counts and findings.

#include "tools/SummaryTables.h"
#include "tools/Verdicts.h"
#include "triage/Corpus.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

std::string describeVerdicts(const Tally &tally) {
  Strings parts;
  for (Verdict verdict : allVerdicts())
    if (uint64_t count = tally.count(verdict))
      parts.push_back(formatv("{0:N} {1}", count, verdictName(verdict)));
  if (tally.unchanged)
    parts.push_back(formatv("{0:N} unchanged", tally.unchanged));
  return parts.empty() ? "none checked" : join(parts, ", ");
}

size_t countFindings(const FindingStore &store, bool strict) {
  return count_if(make_second_range(store.all()), [&](const Finding &finding) {
    return isFinding(finding.verdict, strict) && !finding.known;
  });
}

void printReasons(const Counts &reasons, StringRef label) {
  std::multimap<uint64_t, StringRef, std::greater<>> ordered;
  for (const auto &[reason, count] : reasons)
    ordered.emplace(count, reason);
  for (auto [rank, entry] : zip(seq(5), ordered))
    outs() << formatv("  {0:N} {1}: {2}\n", entry.first, label, entry.second);
}

static void printDevices(const Tally &tally) {
  for (const auto &[executor, count] : tally.ranOn)
    if (executor != "emulator")
      outs() << formatv("  {0:N} ran on {1} too\n", count, executor);
  for (const auto &[device, reasons] : tally.declinedBy)
    printReasons(reasons, "unsupported on " + device);
}

static void printSteering(const Tally &tally) {
  if (!tally.removed.programs)
    return;
  std::pair<double, StringRef> largest;
  for (const auto &[row, removed] : tally.removed.byRow) {
    auto kept = tally.rows.find(row);
    uint64_t drawn = removed + (kept == tally.rows.end() ? 0 : kept->second);
    largest = std::max(largest, {double(removed) / double(drawn), row});
  }
  outs() << formatv("Steering replaced {0:N} programs that were likely to hit "
                    "a known bug.",
                    tally.removed.programs);
  if (!largest.second.empty())
    outs() << formatv(
        " The operation most affected is {1}, with {0:P0} of its programs.",
        largest.first, largest.second);
  outs() << "\n";
}

void printTallies(const std::map<std::string, Tally> &tallies) {
  Tally total;
  for (const auto &[name, tally] : tallies) {
    outs() << formatv("{0}: {1:N} programs: {2}\n", name, tally.programs,
                      describeVerdicts(tally));
    printDevices(tally);
    total += tally;
  }
  if (total.kernels != 0 && total.kernels != total.programs)
    outs() << formatv("{0:N} of the {1:N} programs are kernels in LLVM IR.\n",
                      total.kernels, total.programs);
  printReasons(total.unsupported, "unsupported");
  printSteering(total);
}

void printChanges(const Tally &total, StringRef folder) {
  outs() << formatv("\nChanged: {0:N} of {1:N} programs\n", total.changed,
                    total.programs);
  printReasons(total.lost, "with no verdict, although the baseline has one");
  if (uint64_t fixed = sum_of(make_second_range(total.fixed)))
    outs() << formatv("Fixed: {0:N} that fail on the baseline; see {1}/fixed\n",
                      fixed, folder);
}

void printCoverage(const std::map<std::string, Tally> &tallies) {
  constexpr size_t shown = 3;
  outs() << "\n";
  for (const auto &[name, tally] : tallies) {
    size_t reached = 0;
    Strings missed;
    for (const auto &[row, types] : tally.cells)
      for (const auto &[type, programs] : types)
        if (programs)
          ++reached;
        else
          missed.push_back(
              type == fixedType ? row : (row + Twine(" : ") + type).str());
    outs() << formatv("{0}: reached {1} of {2} pairs of operation and type",
                      name, reached, reached + missed.size());
    if (const GuidanceCounts &counts = tally.guidance; counts.features)
      outs() << formatv(", and {0:N} coverage features with {1:N} kept cases",
                        counts.features, counts.keptCases);
    outs() << "\n";
    if (missed.empty())
      continue;
    outs() << "  not reached: "
           << join(ArrayRef(missed).take_front(shown), ", ");
    if (missed.size() > shown)
      outs() << formatv(", and {0} more in summary.json",
                        missed.size() - shown);
    outs() << "\n";
  }
}

void printFindings(const FindingStore &store) {
  std::multimap<std::pair<Verdict, int64_t>, const Finding *> ordered;
  uint64_t known = 0, knownHits = 0;
  std::map<std::string, uint64_t> hitsByBug;
  for (const Finding &finding : make_second_range(store.all())) {
    if (!finding.known) {
      ordered.insert({{finding.verdict, -int64_t(finding.hits)}, &finding});
      continue;
    }
    ++known;
    knownHits += finding.hits;
    if (finding.evidence.get("on_baseline"))
      hitsByBug["on the baseline too"] += finding.hits;
    if (finding.bug)
      hitsByBug[finding.bug->describe()] += finding.hits;
  }
  if (known)
    outs() << formatv("\nKnown findings: {0}, with {1:N} hits\n", known,
                      knownHits);
  for (const auto &[bug, hits] : hitsByBug)
    outs() << formatv("  {0,6:N} {1}\n", hits, bug);
  if (ordered.empty()) {
    outs() << (known ? "\nNo new findings.\n" : "\nNo findings.\n");
    return;
  }
  constexpr const char *row = "{0,-17} {1,6} {2,4}  {3,-11} {4}\n";
  outs() << "\n" << formatv(row, "VERDICT", "HITS", "OPS", "TARGET", "CASE");
  for (const Finding *finding : make_second_range(ordered)) {
    outs() << formatv(row, verdictName(finding->verdict), finding->hits,
                      finding->operations,
                      finding->config.pipeline.target->name,
                      caseFileIn(store.folderOf(*finding)));
    if (finding->reproduces != Reproduces::Always)
      outs() << "  " << finding->reason << "\n";
    if (finding->evidence.get("out_of_time"))
      outs() << "  not reduced, since the time was up; `lanefuzz reduce` does "
                "that\n";
    printKnownBug(*finding);
  }
}

} // namespace lanefuzz
