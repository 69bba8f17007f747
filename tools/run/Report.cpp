// The text and the JSON of `run`.

#include "tools/run/Report.h"

#include "launch/LaunchCheck.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace lanefuzz {

using Parameter = KernelSignature::Parameter;

static constexpr int64_t runFormat = 1;
/// JSON has them all.
static constexpr size_t shownRaces = 10;

static StringRef nameOf(RunStatus status) {
  constexpr StringLiteral names[] = {
      "fault", "invalid", "hang", "race", "differs", "unsupported", "finished"};
  return names[int(status)];
}

RunOutcome outcomeOf(const LaunchResult &result) {
  using enum RunStatus;
  constexpr RunStatus statuses[] = {Finished, Fault,       Hang,
                                    Invalid,  Unsupported, Race};
  return {statuses[int(result.status)],
          result.reason + (result.detail.empty() ? "" : ": " + result.detail)};
}

ExitStatus exitStatusOf(RunStatus status) {
  if (status == RunStatus::Finished)
    return ExitNothingFound;
  return status == RunStatus::Unsupported ? ExitCannotCheck : ExitFinding;
}

static std::string describe(const RunOutcome &outcome) {
  return nameOf(outcome.status).str() + (outcome.reason.empty() ? "" : ": ") +
         outcome.reason;
}

static std::string describe(const Race &race) {
  std::string text = formatv("race at offset {0} of {1}: {2}", race.offset,
                             race.memory, race.cause);
  for (const Race::Access *access : {&race.first, &race.second})
    text += formatv("\n  {0} by thread {1} of workgroup {2}: {3}", access->kind,
                    formatIndex(access->thread), formatIndex(access->workgroup),
                    formatLocation(access->location));
  return text;
}

static json::Object objectOf(const Race::Access &access) {
  const CodeLocation &location = access.location;
  return json::Object{
      {"kind", access.kind},
      {"instruction", json::fixUTF8(location.instruction)},
      {"position", json::fixUTF8(location.position)},
      {"source", location.source.empty()
                     ? json::Value(nullptr)
                     : json::Value(json::fixUTF8(location.source))},
      {"workgroup", json::Array(access.workgroup)},
      {"thread", json::Array(access.thread)}};
}

static json::Object objectOf(const RunOutcome &outcome) {
  return json::Object{{"status", nameOf(outcome.status)},
                      {"reason", json::fixUTF8(outcome.reason)}};
}

static json::Object objectOf(const RunReport &report) {
  json::Array races, devices;
  for (const Race &race : report.races)
    races.push_back(json::Object{{"memory", json::fixUTF8(race.memory)},
                                 {"offset", race.offset},
                                 {"cause", race.cause},
                                 {"first", objectOf(race.first)},
                                 {"second", objectOf(race.second)},
                                 {"text", json::fixUTF8(describe(race))}});
  for (const DeviceRun &device : report.devices) {
    json::Object object = objectOf(device.outcome);
    object["name"] = json::fixUTF8(device.name);
    devices.push_back(std::move(object));
  }
  json::Object object = objectOf(report.outcome);
  object["format"] = runFormat;
  object["kernel"] = json::fixUTF8(report.kernel);
  object["target"] = StringRef(report.target->name);
  object["races"] = std::move(races);
  object["unverified_rules"] = json::Array(report.rules);
  object["devices"] = std::move(devices);
  return object;
}

void printReport(const RunReport &report, bool asJson) {
  if (asJson) {
    outs() << json::Value(objectOf(report)) << "\n";
    return;
  }
  outs() << formatv("{0} on {1}: {2}\n", demangle(report.kernel),
                    report.target->name, describe(report.outcome));
  for (const Race &race : ArrayRef(report.races).take_front(shownRaces))
    outs() << describe(race) << "\n";
  if (report.races.size() > shownRaces)
    outs() << formatv("and {0} more races, which --json lists\n",
                      report.races.size() - shownRaces);
  for (const std::string &rule : report.rules)
    outs() << formatv("note: the result changes if the hardware behaves the "
                      "other way on the unverified rule {0}\n",
                      rule);
  for (const DeviceRun &device : report.devices)
    outs() << formatv("on {0}: {1}\n", device.name, describe(device.outcome));
}

static StringRef nameOf(Parameter::Kind kind) {
  constexpr StringLiteral names[] = {"pointer", "scalar", "pointer-or-scalar"};
  return names[int(kind)];
}

static json::Object objectOf(const KernelSignature &kernel) {
  json::Array arguments;
  for (Parameter parameter : kernel.parameters)
    arguments.push_back(json::Object{{"kind", nameOf(parameter.kind)},
                                     {"bytes", parameter.size}});
  json::Value threads = nullptr;
  if (const std::optional<Dim3> &size = kernel.requiredThreads)
    threads = json::Array{size->x, size->y, size->z};
  return json::Object{{"name", json::fixUTF8(kernel.name)},
                      {"arguments", std::move(arguments)},
                      {"threads", std::move(threads)},
                      {"max_threads", kernel.maxThreads}};
}

static void printKernel(const KernelSignature &kernel, const Target &target) {
  outs() << formatv("{0} on {1}: {2} threads\n", kernel.name, target.name,
                    kernel.requiredThreads
                        ? formatSize(*kernel.requiredThreads)
                        : "up to " + utostr(kernel.maxThreads));
  if (std::string readable = demangle(kernel.name); readable != kernel.name)
    outs() << "  " << readable << "\n";
  for (auto [index, parameter] : enumerate(kernel.parameters)) {
    outs() << formatv("  argument {0}: {1}", index, nameOf(parameter.kind));
    if (parameter.kind != Parameter::Kind::Pointer && parameter.size != 0)
      outs() << formatv(", {0} bits", 8 * parameter.size);
    outs() << "\n";
  }
}

void printKernels(ArrayRef<KernelSignature> kernels, const Target &target,
                  bool asJson) {
  json::Array objects;
  for (const KernelSignature &kernel : kernels)
    if (asJson)
      objects.push_back(objectOf(kernel));
    else
      printKernel(kernel, target);
  if (asJson)
    outs() << json::Value(json::Object{{"format", runFormat},
                                       {"target", StringRef(target.name)},
                                       {"kernels", std::move(objects)}})
           << "\n";
}

} // namespace lanefuzz
