// Turns failures into findings, and findings into JSON and back.

#include "triage/Finding.h"

#include "ir/OpTable.h"
#include "support/Files.h"

using namespace llvm;

namespace lanefuzz {

static constexpr StringLiteral reproducesNames[] = {"always", "in-batch",
                                                    "sometimes"};

std::string BugReference::describe() const {
  return name + (title ? ": " + *title : "") + (link ? " (" + *link + ")" : "");
}

static Finding describe(std::string signature, const Failure &failure,
                        const Failure &original) {
  const auto &[program, outcome] = failure;
  Finding finding = {std::move(signature), outcome.verdict, program.config,
                     outcome.reason};
  if (const std::optional<CompileFailure> &where = outcome.compileFailure) {
    finding.blame = where->pass.empty() ? where->tool : where->pass;
    if (!where->log.empty())
      finding.files["compiler.log"] = json::fixUTF8(where->log);
  }
  for (const OpRow *row : rowsUsedBy(program))
    if (row->category != Category::Constant)
      finding.rows.push_back(row->name());
  finding.operations = program.countOperations();
  finding.stoodIn = outcome.stoodIn;
  append_range(finding.rules, outcome.rules);
  finding.ranOn = outcome.ranOn;
  finding.device = outcome.device;
  for (const Outcome *each : {&outcome, &original.outcome})
    finding.confirmedOn.insert(each->confirmedOn.begin(),
                               each->confirmedOn.end());
  finding.hitsByTarget[std::string(program.config.pipeline.target->name)] = 1;
  if (const std::optional<Intermittent> &batch = outcome.intermittent) {
    finding.reproduces =
        batch->repeatsInBatch ? Reproduces::InBatch : Reproduces::Sometimes;
    finding.files["batch.mlir"] = batch->cases;
    finding.files["module.mlir"] = batch->module;
  }
  finding.files["case.mlir"] = program.print();
  finding.files["original.mlir"] = original.program.print();
  return finding;
}

Finding describeFailure(const Failure &failure) {
  return describe(unreducedSignatureOf(failure), failure, failure);
}

Finding markAsOnBaseline(Finding finding) {
  finding.signature = signatureUnlike(finding.signature, "baseline");
  finding.known = true;
  finding.evidence["on_baseline"] = true;
  return finding;
}

Finding describeBaselineFailure(const Failure &failure) {
  return markAsOnBaseline(describeFailure(failure));
}

Finding describeReduced(const Failure &reduced, const Failure &original,
                        const std::optional<Blame> &blame) {
  Finding finding = describe(signatureOf(reduced, blame), reduced, original);
  finding.reduced = true;
  addTrigger(finding.triggers, triggerOf(reduced.program));
  if (blame) {
    finding.blame = blame->name;
    finding.blameKind = kindName(blame->kind);
  }
  return finding;
}

json::Object knownKeysOf(const Finding &finding) {
  BugReference bug = finding.bug.value_or(BugReference());
  auto ifKnown = [&](const json::Value &value) {
    return finding.bug && finding.known ? value : nullptr;
  };
  json::Value resembles = nullptr;
  if (finding.bug && !finding.known)
    resembles = json::Object{{"name", bug.name},
                             {"title", bug.title},
                             {"link", bug.link},
                             {"difference", finding.difference}};
  return json::Object{{"known_as", ifKnown(bug.name)},
                      {"known_title", ifKnown(bug.title)},
                      {"known_link", ifKnown(bug.link)},
                      {"resembles", std::move(resembles)}};
}

static bool readKnownKeys(const json::Value &value, Finding &finding,
                          json::Path path) {
  json::ObjectMapper object(value, path);
  std::optional<std::string> name;
  std::optional<std::map<std::string, std::optional<std::string>>> resembles;
  BugReference bug;
  if (!object.map("known_as", name) || !object.map("known_title", bug.title) ||
      !object.map("known_link", bug.link) ||
      !object.map("resembles", resembles))
    return false;
  if (name)
    finding.bug = {*name, bug.title, bug.link};
  if (resembles) {
    auto &keys = *resembles;
    finding.bug = {keys["name"].value_or(""), keys["title"], keys["link"]};
    finding.difference = keys["difference"].value_or("");
  }
  return true;
}

static json::Object ownKeysOf(const Finding &finding) {
  json::Object object{
      {"format", findingFormat},
      {"signature", finding.signature},
      {"signature_version", finding.signedIn},
      {"known", finding.known},
      {"triggers", toJSON(finding.triggers)},
      {"toolchains", toObject(finding.toolchains)},
      {"blame_kind", finding.blameKind},
      {"blame_confirmed", finding.blameConfirmed},
      {"reproduces", reproducesNames[int(finding.reproduces)]},
      {"last_batch", finding.lastBatch},
      {"hits_of_last_batch", toObject(finding.hitsOfLastBatch)},
      {"verdict", verdictName(finding.verdict)},
      {"target", StringRef(finding.config.pipeline.target->name)},
      {"config", finding.config},
      {"reason", json::fixUTF8(finding.reason)},
      {"blame", finding.blame},
      {"rows", finding.rows},
      {"operations", finding.operations},
      {"reduced", finding.reduced},
      {"exported", finding.exported},
      {"stand_in", finding.stoodIn},
      {"unverified_rules", finding.rules},
      {"ran_on", finding.ranOn},
      {"device", finding.device},
      {"confirmed_on", json::Array(finding.confirmedOn)},
      {"hits", finding.hits},
      {"hits_by_target", toObject(finding.hitsByTarget)}};
  for (const auto &[key, value] : knownKeysOf(finding))
    object[key] = value;
  return object;
}

json::Object toJSON(const Finding &finding) {
  json::Object object = ownKeysOf(finding);
  for (const auto &[key, value] : finding.evidence)
    object.try_emplace(key, value);
  return object;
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
  std::string reproduces;
  if (!object.mapOptional("confirmed_on", confirmedOn) ||
      !object.mapOptional("reproduces", reproduces) ||
      !mapTriggers(object, "triggers", finding.triggers) ||
      !readKnownKeys(value, finding, path) ||
      !object.map("config", finding.config))
    return false;
  finding.confirmedOn = {confirmedOn.begin(), confirmedOn.end()};
  if (const auto *name = find(reproducesNames, reproduces);
      name != std::end(reproducesNames))
    finding.reproduces = Reproduces(name - reproducesNames);
  json::Object own = ownKeysOf(finding);
  for (const auto &[key, each] : *value.getAsObject())
    if (!own.get(key))
      finding.evidence[key.str()] = each;
  return object.mapOptional("ran_on", finding.ranOn) &&
         object.mapOptional("device", finding.device) &&
         object.map("signature", finding.signature) &&
         object.map("signature_version", finding.signedIn) &&
         object.mapOptional("exported", finding.exported) &&
         object.mapOptional("known", finding.known) &&
         object.mapOptional("toolchains", finding.toolchains) &&
         object.mapOptional("blame_kind", finding.blameKind) &&
         object.map("blame_confirmed", finding.blameConfirmed) &&
         object.mapOptional("last_batch", finding.lastBatch) &&
         object.mapOptional("hits_of_last_batch", finding.hitsOfLastBatch) &&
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
