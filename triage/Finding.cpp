// Turns failures into findings, and findings into JSON and back.

#include "triage/Finding.h"

#include "ir/OpTable.h"
#include "support/Files.h"
#include "triage/Signature.h"

using namespace llvm;

namespace lanefuzz {

static Finding describe(const Failure &failure, const Failure &original,
                        bool reduced) {
  const auto &[program, outcome] = failure;
  Finding finding = {signatureOf(failure, reduced), outcome.verdict,
                     program.config, outcome.reason};
  if (const std::optional<CompileFailure> &where = outcome.compileFailure) {
    finding.blame = where->pass.empty() ? where->tool : where->pass;
    finding.log = where->log;
  }
  for (const OpRow *row : rowsUsedBy(program))
    if (row->category != Category::Constant)
      finding.rows.push_back(row->name());
  finding.operations = program.countOperations();
  finding.reduced = reduced;
  finding.stoodIn = outcome.stoodIn;
  append_range(finding.rules, outcome.rules);
  finding.ranOn = outcome.ranOn;
  finding.device = outcome.device;
  for (const Outcome *each : {&outcome, &original.outcome})
    finding.confirmedOn.insert(each->confirmedOn.begin(),
                               each->confirmedOn.end());
  finding.hitsByTarget[std::string(program.config.pipeline.target->name)] = 1;
  finding.caseText = program.print();
  finding.originalText = original.program.print();
  return finding;
}

Finding describeFailure(const Failure &failure) {
  return describe(failure, failure, /*reduced=*/false);
}

Expected<Finding> triage(const Failure &failure, Oracle &oracle,
                         const PartialConfig &fixed) {
  // A candidate nearly always fails alone as it does in a batch. If the result
  // does not, reduce again and confirm every step. Devices are slow, and take
  // part from the start only if the failure needs one.
  Rigour quick = {failure.outcome.verdict == Verdict::InvalidOutput, false,
                  failure.outcome.device.has_value()};
  for (Rigour rigour : {quick, Rigour()}) {
    Expected<Failure> reduced = reduce(
        failure,
        [&](ArrayRef<Case> programs) { return oracle.judge(programs, rigour); },
        fixed);
    if (!reduced)
      return reduced.takeError();
    Expected<std::vector<Outcome>> alone = oracle.judge(reduced->program);
    if (!alone)
      return alone.takeError();
    if (isSameFailure(alone->front(), failure.outcome)) {
      reduced->outcome = alone->front();
      return describe(*reduced, failure, /*reduced=*/true);
    }
  }
  return describeFailure(failure);
}

json::Object toJSON(const Finding &finding) {
  return json::Object{
      {"format", findingFormat},
      {"signature", finding.signature},
      {"signature_version", signatureVersion},
      {"verdict", verdictName(finding.verdict)},
      {"target", StringRef(finding.config.pipeline.target->name)},
      {"config", finding.config},
      {"reason", json::fixUTF8(finding.reason)},
      {"blame", finding.blame},
      {"rows", finding.rows},
      {"operations", finding.operations},
      {"reduced", finding.reduced},
      {"stand_in", finding.stoodIn},
      {"unverified_rules", finding.rules},
      {"ran_on", finding.ranOn},
      {"device", finding.device},
      {"confirmed_on", json::Array(finding.confirmedOn)},
      {"hits", finding.hits},
      {"hits_by_target", toObject(finding.hitsByTarget)}};
}

bool fromJSON(const json::Value &value, Finding &finding, json::Path path) {
  json::ObjectMapper object(value, path);
  std::string verdict;
  if (!object || !object.map("verdict", verdict))
    return false;
  if (!parseVerdict(verdict)) {
    path.field("verdict").report("unknown verdict");
    return false;
  }
  finding.verdict = *parseVerdict(verdict);
  Strings confirmedOn;
  if (!object.mapOptional("confirmed_on", confirmedOn))
    return false;
  finding.confirmedOn = {confirmedOn.begin(), confirmedOn.end()};
  return object.mapOptional("ran_on", finding.ranOn) &&
         object.mapOptional("device", finding.device) &&
         object.map("signature", finding.signature) &&
         object.map("config", finding.config) &&
         object.map("reason", finding.reason) &&
         object.map("blame", finding.blame) &&
         object.map("rows", finding.rows) &&
         object.map("operations", finding.operations) &&
         object.map("reduced", finding.reduced) &&
         object.map("stand_in", finding.stoodIn) &&
         object.map("unverified_rules", finding.rules) &&
         object.map("hits", finding.hits) &&
         object.map("hits_by_target", finding.hitsByTarget);
}

} // namespace lanefuzz
