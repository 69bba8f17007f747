// Both ends of the conversation with a worker.

#include "campaign/Worker.h"

#include "campaign/KernelRunner.h"
#include "support/Error.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static json::Value encode(const Assignment &assignment) {
  return json::Object{{"target", StringRef(assignment.target->name)},
                      {"first", assignment.first},
                      {"end", assignment.end},
                      {"parents", assignment.parents},
                      {"probe", assignment.isOfProbe},
                      {"kernels", assignment.isOfKernels},
                      {"reduced_bugs", assignment.reducedBugs}};
}

static Assignment decodeAssignment(StringRef message) {
  json::Value value = cantFail(json::parse(message));
  json::Path::Root root;
  json::ObjectMapper object(value, root);
  std::string target;
  Assignment assignment = {};
  if (!object.map("target", target) || !object.map("first", assignment.first) ||
      !object.map("end", assignment.end) ||
      !object.map("parents", assignment.parents) ||
      !object.map("probe", assignment.isOfProbe) ||
      !object.map("kernels", assignment.isOfKernels) ||
      !object.map("reduced_bugs", assignment.reducedBugs))
    internalError("a worker's assignment: " + toString(root.getError()));
  assignment.target = findTarget(target);
  return assignment;
}

static json::Value encode(Expected<WorkReport> report) {
  if (!report)
    return json::Object{{"error", json::fixUTF8(toString(report.takeError()))}};
  json::Array findings;
  for (const Finding &finding : report->findings) {
    // A file need not be UTF-8.
    json::Object files;
    for (const auto &[name, contents] : finding.files)
      files[name] = toHex(contents);
    findings.push_back(json::Array{toJSON(finding), std::move(files)});
  }
  json::Array candidates;
  for (const Candidate &candidate : report->candidates)
    candidates.push_back(json::Array{candidate.text, candidate.features});
  return json::Object{{"tally", toJSON(report->tally)},
                      {"candidates", std::move(candidates)},
                      {"fixed", toObject(report->fixed)},
                      {"findings", std::move(findings)}};
}

static Expected<WorkReport> decode(const json::Object &message) {
  if (std::optional<StringRef> error = message.getString("error"))
    return createStringError(*error);
  WorkReport report;
  json::Path::Root root;
  bool understood = fromJSON(*message.get("tally"), report.tally, root) &&
                    fromJSON(*message.get("fixed"), report.fixed, root);
  for (const json::Value &value : *message.getArray("findings")) {
    Finding &finding = report.findings.emplace_back();
    understood &= fromJSON(value.getAsArray()->front(), finding, root) &&
                  fromJSON(value.getAsArray()->back(), finding.files, root);
    for (std::string &contents : make_second_range(finding.files))
      contents = fromHex(contents);
  }
  for (const json::Value &value : *message.getArray("candidates")) {
    Candidate &candidate = report.candidates.emplace_back();
    understood &=
        fromJSON(value.getAsArray()->front(), candidate.text, root) &&
        fromJSON(value.getAsArray()->back(), candidate.features, root);
  }
  if (!understood)
    internalError("a worker's report: " + toString(root.getError()));
  return report;
}

/// Every other step has a budget of its own. With this one, an endless loop in
/// the generator or a mutator is an internal error, and no stalled campaign.
static constexpr unsigned secondsToDraw = 600;

Worker::Worker(const CampaignOptions &options)
    : child([&](const Channel &parent) {
        reportCrashesOfChild();
        std::optional<BatchRunner> batches;
        std::optional<KernelRunner> kernels;
        auto check = [&](const Assignment &assignment) {
          if (assignment.isOfKernels)
            return (kernels ? *kernels : kernels.emplace(options))
                .check(assignment);
          BatchRunner &runner = batches ? *batches : batches.emplace(options);
          limitCpuTime(secondsToDraw);
          std::vector<Case> programs = runner.draw(assignment);
          limitCpuTime(0);
          return runner.check(assignment, programs);
        };
        while (std::optional<std::string> request = parent.receive())
          parent.send(
              formatv("{0}", encode(check(decodeAssignment(*request)))).str());
      }) {}

void Worker::assign(const Assignment &assignment) {
  child.channel().send(formatv("{0}", encode(assignment)).str());
}

Expected<WorkReport> Worker::collect() {
  if (std::optional<std::string> message = child.channel().receive())
    return decode(*cantFail(json::parse(*message)).getAsObject());
  ExitInfo exitInfo = child.wait();
  if (exitInfo.wasKilled() || exitInfo.exitStatus == ExitCannotCheck)
    return makeError("a worker was stopped ({0}); is the machine out of "
                     "memory? {1}",
                     exitInfo.describe(), exitInfo.output);
  internalError("a worker died (" + exitInfo.describe() + "):\n" +
                exitInfo.output);
}

} // namespace lanefuzz
