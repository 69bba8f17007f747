// Counts outcomes.

#include "campaign/Tally.h"

#include "ir/OpTable.h"
#include "support/Files.h"

using namespace llvm;

namespace lanefuzz {

void Tally::add(const Case &program, const Outcome &outcome) {
  ++programs;
  ++verdicts[verdictName(outcome.verdict).str()];
  if (outcome.verdict == Verdict::Unsupported)
    ++unsupported[json::fixUTF8(outcome.reason)];
  for (const std::string &executor : outcome.ranOn)
    ++ranOn[executor];
  for (const auto &[device, reason] : outcome.declinedBy)
    ++declinedBy[device][json::fixUTF8(reason)];
  for (const OpRow *row : rowsUsedBy(program))
    ++rows[row->name()];
  lanes += outcome.lanes;
  withLanesOff += outcome.ranWithLanesOff;
}

Tally &Tally::operator+=(const Tally &other) {
  auto addAll = [](auto &sums, const auto &more) {
    for (const auto &[key, amount] : more)
      sums[key] += amount;
  };
  programs += other.programs;
  addAll(verdicts, other.verdicts);
  addAll(unsupported, other.unsupported);
  addAll(ranOn, other.ranOn);
  for (const auto &[device, reasons] : other.declinedBy)
    addAll(declinedBy[device], reasons);
  addAll(rows, other.rows);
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
  json::Object declinedBy;
  for (const auto &[device, reasons] : tally.declinedBy)
    declinedBy[device] = toObject(reasons);
  return json::Object{
      {"programs", tally.programs},
      {"verdicts", std::move(verdicts)},
      {"unsupported", toObject(tally.unsupported)},
      {"ran_on", toObject(tally.ranOn)},
      {"unsupported_on", std::move(declinedBy)},
      {"rows", toObject(tally.rows)},
      {"lanes", json::Object{{"defined", tally.lanes.defined},
                             {"disputed", tally.lanes.disputed},
                             {"unspecified", tally.lanes.unspecified}}},
      {"programs_with_lanes_off", tally.withLanesOff},
      {"cpu_seconds", toObject(tally.cpuSeconds)}};
}

bool fromJSON(const json::Value &value, Tally &tally, json::Path path) {
  json::ObjectMapper object(value, path);
  Counts lanes;
  if (!object || !object.map("lanes", lanes))
    return false;
  tally.lanes = {lanes["defined"], lanes["disputed"], lanes["unspecified"]};
  return object.map("programs", tally.programs) &&
         object.map("verdicts", tally.verdicts) &&
         object.map("unsupported", tally.unsupported) &&
         object.mapOptional("ran_on", tally.ranOn) &&
         object.mapOptional("unsupported_on", tally.declinedBy) &&
         object.map("rows", tally.rows) &&
         object.map("programs_with_lanes_off", tally.withLanesOff) &&
         object.map("cpu_seconds", tally.cpuSeconds);
}

} // namespace lanefuzz
