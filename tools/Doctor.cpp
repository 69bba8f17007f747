// The command `doctor`.

#include "ir/Context.h"
#include "ir/OpTable.h"
#include "lowering/CrossLaneIntrinsics.h"
#include "lowering/Ptxas.h"
#include "lowering/backends/Descriptor.h"
#include "oracle/Oracle.h"
#include "oracle/SelfTest.h"
#include "support/Files.h"
#include "tools/Devices.h"
#include "tools/Toolchains.h"
#include "triage/Signature.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// What the toolchain can do for one target.
struct Diagnosis {
  enum State { Works, Broken, Missing };

  const Target *target;
  State state = Works;
  std::string reason;
  std::map<Selector, Probe> probes;
};

} // namespace

/// The version of what --json prints.
static constexpr int64_t doctorFormat = 1;

static void listOperations(ArrayRef<Diagnosis> diagnoses) {
  outs() << "\nOperations:\n";
  for (const OpRow &row : opTable()) {
    outs() << formatv("  {0,-48}", row.name());
    auto compiles = [&](const Diagnosis &each) {
      return row.runsOn(*each.target) &&
             any_of(each.probes, [&](const auto &entry) {
               return entry.second.supported.has(row);
             });
    };
    if (all_of(diagnoses, compiles))
      outs() << " all";
    else
      for (const Diagnosis &each : make_filter_range(diagnoses, compiles))
        outs() << " " << each.target->name;
    outs() << "\n";
  }
}

/// Consecutive targets with the same devices share their lines.
static void listDevices(device::DevicePool &devices,
                        ArrayRef<const Target *> targets) {
  outs() << "\nDevices:\n";
  auto linesOf = [&](const Target *target) {
    return describeScan(devices.scan(*target));
  };
  while (!targets.empty()) {
    Strings lines = linesOf(targets.front());
    outs() << "  ";
    for (ListSeparator comma;
         !targets.empty() && linesOf(targets.front()) == lines;)
      outs() << comma << targets.consume_front()->name;
    outs() << "\n";
    for (const std::string &line : lines)
      outs() << "    " << line << "\n";
  }
}

static Expected<Diagnosis> diagnose(Toolchain &toolchain, const Target &target,
                                    const PartialConfig &flags,
                                    mlir::MLIRContext &context) {
  if (Error error = toolchain.checkTarget(target))
    return Diagnosis{&target, Diagnosis::Missing, toString(std::move(error))};
  auto programs = selfTestCases(context, target, flags);
  if (!programs)
    return programs.takeError();
  auto outcomes = Oracle(toolchain).judge(*programs);
  if (!outcomes)
    return outcomes.takeError();
  // An older toolchain lacks some of what the self-test uses.
  auto rank = [](const Outcome &each) {
    return std::pair(!wasChecked(each.verdict), each.verdict);
  };
  const Outcome &outcome = *std::ranges::min_element(*outcomes, {}, rank);
  Diagnosis diagnosis = {&target};
  if (outcome.verdict != Verdict::Agree)
    diagnosis = {
        &target, Diagnosis::Broken,
        formatv("{0}: {1}", verdictName(outcome.verdict), outcome.reason)};
  for (Selector selector : selectorsFor(flags, target))
    if (Error error = probe(toolchain, target, selector)
                          .moveInto(diagnosis.probes[selector]))
      return error;
  return diagnosis;
}

/// What a toolchain lacks, with or without the linked one lacking it too.
static Strings lackingForms(const Probe &result, const Target &target,
                            bool inLinkedToo) {
  const auto &linked = linkedOps(target).lacking;
  Strings forms;
  copy_if(result.supported.lacking, std::back_inserter(forms),
          [&](StringRef form) {
            return inLinkedToo ==
                   (linked.contains(std::string_view(form)) ||
                    linked.contains(std::string_view(form.split(" : ").first)));
          });
  return forms;
}

static void printDiagnosis(const Diagnosis &diagnosis, bool listForms) {
  constexpr StringLiteral states[] = {"works, on the emulator",
                                      "BROKEN: ", "missing: "};
  outs() << formatv("  {0,-12} {1,3} lanes  {2}{3}\n", diagnosis.target->name,
                    diagnosis.target->waveSize, states[diagnosis.state],
                    diagnosis.reason);
  auto [known, total] =
      descriptorOf(*diagnosis.target).countOpcodes(*diagnosis.target);
  outs() << formatv("    the emulator knows {0} of {1} opcodes ({2:P0})\n",
                    known, total, double(known) / double(total));
  for (const auto &[selector, result] : diagnosis.probes) {
    Strings lacking =
        lackingForms(result, *diagnosis.target, /*inLinkedToo=*/false);
    if (!lacking.empty())
      outs() << formatv("    lacks {0} forms{1}{2}\n", lacking.size(),
                        selector == Selector::Global ? " with GlobalISel" : "",
                        listForms ? ": " + join(lacking, ", ") : "");
    for (const auto &[form, reason] : result.crashes)
      outs() << formatv("    crashes on {0}: {1}\n", form, reason);
  }
}

static json::Object toJSON(const Probe &result, const Target &target) {
  json::Array supported;
  for (const OpRow &row : opTable())
    if (row.runsOn(target) && result.supported.has(row))
      supported.push_back(row.name());
  return json::Object{
      {"supported", std::move(supported)},
      {"lacking", lackingForms(result, target, /*inLinkedToo=*/false)},
      {"lacking_in_linked_too",
       lackingForms(result, target, /*inLinkedToo=*/true)},
      {"crashes", toObject(result.crashes)}};
}

static json::Object toJSON(const Diagnosis &diagnosis) {
  constexpr StringLiteral states[] = {"works", "broken", "missing"};
  const Target &target = *diagnosis.target;
  json::Object selectors;
  bool fuzzable = diagnosis.state != Diagnosis::Missing;
  for (const auto &[selector, result] : diagnosis.probes) {
    selectors[selectorName(selector)] = toJSON(result, target);
    fuzzable &= result.supported.suffices(target);
  }
  auto [known, total] = descriptorOf(target).countOpcodes(target);
  return json::Object{
      {"name", StringRef(target.name)},
      {"opcodes", json::Object{{"known", known}, {"total", total}}},
      {"wave_size", target.waveSize},
      {"state", states[diagnosis.state]},
      {"reason", json::fixUTF8(diagnosis.reason)},
      {"fuzzable", fuzzable},
      {"selectors", std::move(selectors)}};
}

static void printJson(const Toolchain &toolchain, ArrayRef<Diagnosis> diagnoses,
                      device::DevicePool *devices, const Strings &withoutRow) {
  json::Array targets;
  for (const Diagnosis &diagnosis : diagnoses) {
    json::Object target = toJSON(diagnosis);
    json::Array names;
    if (devices)
      for (const device::Device &each :
           devices->scan(*diagnosis.target).accepted)
        names.push_back(json::fixUTF8(each.info().name));
    target["devices"] = std::move(names);
    targets.push_back(std::move(target));
  }
  std::optional<std::string> identity = toolchain.identity();
  if (identity)
    identity = utohexstr(xxh3_64bits(*identity), /*LowerCase=*/true);
  json::Object build{{"version", toolchain.version()},
                     {"revision", toolchain.revision()},
                     {"description", json::fixUTF8(toolchain.describe())},
                     {"identity", identity}};
  json::Value all = json::Object{{"format", doctorFormat},
                                 {"signature_version", signatureVersion},
                                 {"toolchain", std::move(build)},
                                 {"intrinsics_without_row", withoutRow},
                                 {"targets", std::move(targets)}};
  outs() << all << "\n";
}

static void printHeading(const Toolchain &toolchain) {
  outs() << "Toolchain: " << toolchain.describe();
  if (std::optional<std::string> revision = toolchain.revision())
    outs() << ", revision " << *revision;
  outs() << "\nptxas: "
         << findPtxas().value_or(
                "not on the PATH, so nothing assembles the PTX")
         << "\n\nTargets:\n";
}

CommandResult runDoctor(const Options &options) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  auto toolchain = openToolchain(options, /*quiet=*/true);
  if (!toolchain)
    return toolchain.takeError();
  if (!options.json)
    printHeading(**toolchain);

  ExitStatus status = ExitNothingFound;
  std::vector<const Target *> targets = options.flags.targetsOrAll();
  std::vector<Diagnosis> diagnoses;
  for (const Target *target : targets) {
    outs().flush();
    Diagnosis &diagnosis = diagnoses.emplace_back();
    if (Error error = diagnose(**toolchain, *target, options.flags, *context)
                          .moveInto(diagnosis))
      return error;
    if (diagnosis.state == Diagnosis::Broken ||
        (diagnosis.state == Diagnosis::Missing &&
         !options.flags.targets.empty()))
      status = ExitCannotCheck;
    if (!options.json)
      printDiagnosis(diagnosis, options.listOperations);
  }

  Expected<Strings> withoutRow = crossLaneIntrinsicsWithoutRow(**toolchain);
  if (!withoutRow)
    return withoutRow.takeError();
  auto devices = openDevices(options, /*quiet=*/true);
  if (options.json) {
    printJson(**toolchain, diagnoses, devices.get(), *withoutRow);
    return status;
  }
  if (!withoutRow->empty())
    outs() << "\nCross-lane intrinsics that the toolchain has and lanefuzz "
              "does not generate:\n  "
           << join(*withoutRow, "\n  ") << "\n";
  if (devices)
    listDevices(*devices, targets);
  if (options.listOperations)
    listOperations(diagnoses);
  return status;
}

} // namespace lanefuzz
