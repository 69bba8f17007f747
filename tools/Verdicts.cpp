// Prints verdicts, as text and as JSON.

#include "tools/Verdicts.h"

#include "oracle/LaneGrid.h"
#include "support/Files.h"
#include "tools/Commands.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace lanefuzz {

static std::map<Verdict, unsigned> countVerdicts(const CheckResult &checked) {
  std::map<Verdict, unsigned> counts;
  for (const Outcome &outcome : checked.outcomes)
    ++counts[outcome.verdict];
  return counts;
}

static json::Object toJSON(const Difference &difference) {
  return json::Object{{"argument", difference.argument},
                      {"offset", difference.offset},
                      {"expected", difference.expected},
                      {"actual", difference.actual},
                      {"store", json::fixUTF8(difference.instruction)},
                      {"workgroup", json::Array(difference.workgroup)},
                      {"thread", json::Array(difference.thread)}};
}

static void addKernelKeys(json::Object &object, const CheckResult &checked) {
  size_t index = checked.mostSevere();
  const KernelEvidence &evidence = checked.evidence[index];
  object["no_opt"] = !checked.kernel->pipelines[index].runsOpt;
  object["judged_by"] =
      evidence.comparedConfigurations ? "configurations" : "reference";
  object["detail"] = json::fixUTF8(evidence.detail);
  json::Array differences;
  for (const Difference &difference : evidence.differences)
    differences.push_back(toJSON(difference));
  object["differences"] = std::move(differences);
}

json::Object toJSON(StringRef file, const CheckResult &checked) {
  const Outcome &outcome = checked.outcome();
  json::Object counts;
  for (auto [verdict, count] : countVerdicts(checked))
    counts[verdictName(verdict)] = count;
  json::Object object{{"file", json::fixUTF8(file)},
                      {"function", json::fixUTF8(checked.name())},
                      {"target", StringRef(checked.target->name)},
                      {"verdict", verdictName(outcome.verdict)},
                      {"reason", json::fixUTF8(outcome.reason)},
                      {"config", checked.config()},
                      {"configurations", std::move(counts)},
                      {"unverified_rules", json::Array(outcome.rules)}};
  object["stand_in"] = outcome.stoodIn;
  object["ran_on"] = checked.ranOn();
  object["confirmed_on"] = outcome.confirmedOn;
  object["device"] = outcome.device;
  object["unsupported_on"] = toObject(checked.declinedBy());
  if (const std::optional<Mismatch> &mismatch = outcome.mismatch) {
    SetVector<size_t> threads;
    for (size_t index : seq(mismatch->actual.size()))
      if (mismatch->isWrong(index))
        threads.insert(index / mismatch->port.elements());
    object["mismatch"] = json::Object{{"output", mismatch->port.name()},
                                      {"input_set", outcome.inputSet},
                                      {"threads", json::Array(threads)}};
  }
  if (checked.kernel)
    addKernelKeys(object, checked);
  return object;
}

void printText(StringRef file, const CheckResult &checked) {
  const Outcome &outcome = checked.outcome();
  outs() << formatv("{0}: @{1} on {2}: ", file, checked.name(),
                    checked.target->name);
  WithColor(outs(),
            isFinding(outcome.verdict)          ? raw_ostream::RED
            : outcome.verdict == Verdict::Agree ? raw_ostream::GREEN
                                                : raw_ostream::YELLOW,
            /*Bold=*/true)
      << verdictName(outcome.verdict);
  outs() << (outcome.reason.empty() ? "" : ": ") << outcome.reason;
  if (Strings names = checked.ranOn(); !names.empty())
    outs() << " [ran on " << join(names, "; ") << "]";
  if (outcome.stoodIn)
    outs() << " [with a stand-in for gpu.ballot]";
  outs() << "\n";
  for (const auto &[device, reason] : checked.declinedBy())
    outs() << formatv("  unsupported on {0}: {1}\n", device, reason);
  if (!outcome.confirmedOn.empty())
    outs() << "  confirmed on " << join(outcome.confirmedOn, "; ") << "\n";

  std::map<Verdict, unsigned> counts = countVerdicts(checked);
  if (counts.size() > 1) {
    outs() << "  configurations: ";
    interleaveComma(counts, outs(), [](const auto &entry) {
      outs() << entry.second << " " << verdictName(entry.first);
    });
    outs() << "\n";
    std::set<std::pair<Verdict, std::string>> shown;
    for (auto [index, each] : enumerate(checked.outcomes))
      if (!wasChecked(each.verdict) && each.verdict != outcome.verdict &&
          shown.emplace(each.verdict, each.reason).second)
        outs() << formatv("  {0} with {1}: {2}\n", verdictName(each.verdict),
                          checked.describe(index), each.reason);
  }
  if (outcome.verdict >= Verdict::Agree)
    return;
  outs() << "  with " << checked.describe(checked.mostSevere());
  if (outcome.inputSet)
    outs() << formatv(", seed {0}, input set {1}", checked.config().seed,
                      *outcome.inputSet);
  outs() << "\n";
  if (!outcome.rules.empty())
    outs() << "  unverified hardware rules in this run: "
           << join(outcome.rules, ", ") << "\n";
  if (outcome.mismatch)
    printMismatch(outs(), *outcome.mismatch, checked.target->waveSize);
  if (checked.kernel)
    printEvidence(outs(), checked.evidence[checked.mostSevere()]);
}

bool succeeded(Error error, bool &badInput) {
  if (!error)
    return true;
  report(std::move(error));
  badInput = true;
  return false;
}

void printKnownBug(const Finding &finding) {
  if (finding.bug && finding.known)
    outs() << "  known as " << finding.bug->describe() << "\n";
  else if (finding.bug)
    outs() << formatv("  resembles {0}\n  but is new: {1}\n",
                      finding.bug->describe(), finding.difference);
}

void VerdictCounts::add(Verdict verdict, bool isKnown) {
  ++counts[verdict];
  known += isKnown;
  found |= isFinding(verdict, strict) && !isKnown;
}

CommandResult VerdictCounts::status() const {
  if (none_of(make_first_range(counts), wasChecked))
    return nothingChecked();
  return found ? ExitFinding : ExitNothingFound;
}

std::string VerdictCounts::describe() const {
  unsigned total = 0;
  Strings parts;
  for (auto [verdict, count] : counts) {
    total += count;
    parts.push_back(formatv("{0} {1}", count, verdictName(verdict)));
  }
  std::string text = formatv("{0} result{1}", total, total == 1 ? "" : "s");
  if (total)
    text += ": " + join(parts, ", ");
  if (known)
    text += formatv("; {0} of the failures known", known);
  return text;
}

} // namespace lanefuzz
