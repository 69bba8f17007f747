// Counts outcomes.

#include "campaign/Tally.h"

#include "ir/OpTable.h"
#include "support/Files.h"

using namespace llvm;

namespace lanefuzz {

static constexpr std::pair<const char *, uint64_t GuidanceCounts::*>
    guidanceKeys[] = {{"mutants", &GuidanceCounts::mutants},
                      {"mutants_vetted", &GuidanceCounts::vetted},
                      {"mutants_undefined", &GuidanceCounts::undefined},
                      {"features", &GuidanceCounts::features},
                      {"kept_cases", &GuidanceCounts::keptCases}};

void Tally::add(const Pipeline &pipeline, const Outcome &outcome) {
  ++programs;
  ++verdicts[verdictName(outcome.verdict).str()];
  if (outcome.verdict == Verdict::Unsupported)
    ++unsupported[json::fixUTF8(outcome.reason)];
  declinedByGlobalISel += outcome.verdict == Verdict::Unsupported &&
                          outcome.compileFailure &&
                          outcome.compileFailure->tool == "llc" &&
                          pipeline.selector == Selector::Global;
  for (const std::string &executor : outcome.ranOn)
    ++ranOn[executor];
  for (const auto &[device, reason] : outcome.declinedBy)
    ++declinedBy[device][json::fixUTF8(reason)];
}

void Tally::add(const Case &program, const Outcome &outcome) {
  add(program.config.pipeline, outcome);
  for (const OpRow *row : rowsUsedBy(program))
    ++rows[row->name()];
  if (wasChecked(outcome.verdict))
    countOpCoverage(program, cells);
  lanes += outcome.lanes;
  withLanesOff += outcome.ranWithLanesOff;
}

Tally &Tally::operator+=(const Tally &other) {
  auto addAll = [](auto &sums, const auto &more) {
    for (const auto &[key, amount] : more)
      sums[key] += amount;
  };
  programs += other.programs;
  kernels += other.kernels;
  changed += other.changed;
  unchanged += other.unchanged;
  addAll(fixed, other.fixed);
  addAll(lost, other.lost);
  addAll(verdicts, other.verdicts);
  addAll(unsupported, other.unsupported);
  declinedByGlobalISel += other.declinedByGlobalISel;
  addAll(ranOn, other.ranOn);
  for (const auto &[device, reasons] : other.declinedBy)
    addAll(declinedBy[device], reasons);
  addAll(rows, other.rows);
  for (const auto &[row, types] : other.cells)
    addAll(cells[row], types);
  for (auto [key, count] : guidanceKeys)
    guidance.*count += other.guidance.*count;
  removed.programs += other.removed.programs;
  addAll(removed.byRow, other.removed.byRow);
  lanes += other.lanes;
  withLanesOff += other.withLanesOff;
  addAll(cpuSeconds, other.cpuSeconds);
  return *this;
}

uint64_t Tally::count(Verdict verdict) const {
  auto found = verdicts.find(verdictName(verdict).str());
  return found == verdicts.end() ? 0 : found->second;
}

json::Object toJSON(const Tally &tally) {
  json::Object verdicts;
  for (Verdict verdict : allVerdicts())
    verdicts[verdictName(verdict)] = tally.count(verdict);
  auto nested = [](const std::map<std::string, Counts> &outer) {
    json::Object object;
    for (const auto &[key, counts] : outer)
      object[key] = toObject(counts);
    return object;
  };
  json::Object guidance;
  for (auto [key, count] : guidanceKeys)
    guidance[key] = tally.guidance.*count;
  return json::Object{
      {"programs", tally.programs},
      {"llvm_ir_programs", tally.kernels},
      {"changed", tally.changed},
      {"unchanged", tally.unchanged},
      {"fixed", toObject(tally.fixed)},
      {"lost_coverage", toObject(tally.lost)},
      {"verdicts", std::move(verdicts)},
      {"unsupported", toObject(tally.unsupported)},
      {"declined_by_globalisel", tally.declinedByGlobalISel},
      {"ran_on", toObject(tally.ranOn)},
      {"unsupported_on", nested(tally.declinedBy)},
      {"rows", toObject(tally.rows)},
      {"coverage", nested(tally.cells)},
      {"guidance", std::move(guidance)},
      {"steering", json::Object{{"removed", tally.removed.programs},
                                {"rows", toObject(tally.removed.byRow)}}},
      {"lanes", json::Object{{"defined", tally.lanes.defined},
                             {"disputed", tally.lanes.disputed},
                             {"unspecified", tally.lanes.unspecified}}},
      {"programs_with_lanes_off", tally.withLanesOff},
      {"cpu_seconds", toObject(tally.cpuSeconds)}};
}

// Found by argument-dependent lookup, so it cannot be static.
bool fromJSON(const json::Value &value, RemovedPrograms &removed,
              json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("removed", removed.programs) &&
         object.map("rows", removed.byRow);
}

bool fromJSON(const json::Value &value, Tally &tally, json::Path path) {
  json::ObjectMapper object(value, path);
  Counts lanes, guidance;
  if (!object || !object.map("lanes", lanes) ||
      !object.mapOptional("guidance", guidance))
    return false;
  for (auto [key, count] : guidanceKeys)
    tally.guidance.*count = guidance[key];
  tally.lanes = {lanes["defined"], lanes["disputed"], lanes["unspecified"]};
  return object.map("programs", tally.programs) &&
         object.mapOptional("llvm_ir_programs", tally.kernels) &&
         object.mapOptional("changed", tally.changed) &&
         object.mapOptional("unchanged", tally.unchanged) &&
         object.mapOptional("fixed", tally.fixed) &&
         object.mapOptional("lost_coverage", tally.lost) &&
         object.map("verdicts", tally.verdicts) &&
         object.map("unsupported", tally.unsupported) &&
         object.mapOptional("declined_by_globalisel",
                            tally.declinedByGlobalISel) &&
         object.mapOptional("ran_on", tally.ranOn) &&
         object.mapOptional("unsupported_on", tally.declinedBy) &&
         object.map("rows", tally.rows) &&
         object.mapOptional("steering", tally.removed) &&
         object.mapOptional("coverage", tally.cells) &&
         object.map("programs_with_lanes_off", tally.withLanesOff) &&
         object.map("cpu_seconds", tally.cpuSeconds);
}

} // namespace lanefuzz
