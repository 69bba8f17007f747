// Both ends of the conversation with a worker.

#include "campaign/Worker.h"

#include "gen/Generator.h"
#include "ir/Context.h"
#include "oracle/Stopwatch.h"
#include "support/Error.h"
#include "triage/Triager.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class Labour {
public:
  explicit Labour(const CampaignOptions &options);

  Expected<WorkReport> perform(const Assignment &assignment);

private:
  /// An MLIR context never frees its attributes, so it is replaced after this
  /// many assignments.
  static constexpr unsigned assignmentsPerContext = 100;

  /// Verifying the output triples the time of a compilation, so only one batch
  /// in this many is verified, and whatever fails.
  static constexpr unsigned batchesPerVerified = 16;

  const ProgramSource &source;
  std::unique_ptr<Toolchain> toolchain;
  SmallVector<std::unique_ptr<Toolchain>> others;
  Oracle oracle;
  Triager triager;
  std::unique_ptr<mlir::MLIRContext> context;
  unsigned assignments = 0;
};

} // namespace

Labour::Labour(const CampaignOptions &options)
    : source(options.source), toolchain(options.createToolchain()),
      others(
          map_range(options.otherToolchains,
                    [](const ToolchainFactory &create) { return create(); })),
      oracle(*toolchain, options.devices), triager(oracle, *toolchain,
                                                   {.reduce = {options.flags},
                                                    .reduces = options.reduces,
                                                    .known = options.known,
                                                    .others = others}) {}

Expected<WorkReport> Labour::perform(const Assignment &assignment) {
  if (assignments++ % assignmentsPerContext == 0)
    context = createContext();
  CpuTimes generating;
  std::vector<Case> programs;
  for (uint64_t number : seq(assignment.first, assignment.end))
    programs.push_back(timed(generating, "generate", [&] {
      return source.make(*context, *assignment.target, number);
    }));
  bool verify =
      assignment.first / programsPerPipeline % batchesPerVerified == 0;
  Expected<std::vector<Outcome>> outcomes = oracle.judge(programs, {verify});
  if (!outcomes)
    return outcomes.takeError();

  WorkReport report;
  CpuTimes &times = report.tally.cpuSeconds = oracle.takeCpuTimes();
  times.merge(generating);
  double start = cpuSeconds() + oracle.compilerSeconds();
  for (auto [program, outcome] : zip_equal(programs, *outcomes)) {
    report.tally.add(program, outcome);
    if (outcome.verdict < Verdict::Agree)
      if (Error error =
              triager.examine({std::move(program), std::move(outcome)})
                  .moveInto(report.findings.emplace_back()))
        return error;
  }
  times["triage"] = cpuSeconds() + oracle.compilerSeconds() - start;
  oracle.takeCpuTimes();
  return report;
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
  return json::Object{{"tally", toJSON(report->tally)},
                      {"findings", std::move(findings)}};
}

static Expected<WorkReport> decode(const json::Object &message) {
  if (std::optional<StringRef> error = message.getString("error"))
    return createStringError(*error);
  WorkReport report;
  json::Path::Root root;
  bool understood = fromJSON(*message.get("tally"), report.tally, root);
  for (const json::Value &value : *message.getArray("findings")) {
    Finding &finding = report.findings.emplace_back();
    understood &= fromJSON(value.getAsArray()->front(), finding, root) &&
                  fromJSON(value.getAsArray()->back(), finding.files, root);
    for (std::string &contents : make_second_range(finding.files))
      contents = fromHex(contents);
  }
  if (!understood)
    internalError("a worker's report: " + toString(root.getError()));
  return report;
}

Worker::Worker(const CampaignOptions &options)
    : child([&](const Channel &parent) {
        reportCrashesOfChild();
        Labour labour(options);
        while (std::optional<std::string> request = parent.receive()) {
          // A fork has its parent's addresses, so the pointer holds.
          Assignment assignment;
          std::memcpy(&assignment, request->data(), sizeof assignment);
          parent.send(formatv("{0}", encode(labour.perform(assignment))).str());
        }
      }) {}

void Worker::assign(const Assignment &assignment) {
  child.channel().send(
      {reinterpret_cast<const char *>(&assignment), sizeof assignment});
}

Expected<WorkReport> Worker::collect() {
  if (std::optional<std::string> message = child.channel().receive())
    return decode(*cantFail(json::parse(*message)).getAsObject());
  Death death = child.wait();
  if (death.wasKilled() || death.exitStatus == ExitCannotCheck)
    return makeError("a worker was stopped ({0}); is the machine out of "
                     "memory? {1}",
                     death.describe(), death.output);
  internalError("a worker died (" + death.describe() + "):\n" + death.output);
}

} // namespace lanefuzz
