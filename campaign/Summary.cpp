// Keeps, reads and writes a campaign's summary.

#include "campaign/Summary.h"

using namespace llvm;

namespace lanefuzz {

void ProgramSequence::markDone(uint64_t first, uint64_t end) {
  if (auto following = done.extract(end))
    end = following.mapped();
  auto after = done.lower_bound(first);
  if (after != done.begin() && std::prev(after)->second == first)
    std::prev(after)->second = end;
  else
    done[first] = end;
}

std::pair<uint64_t, uint64_t> ProgramSequence::nextGap(uint64_t from) const {
  for (auto [first, end] : done) {
    if (from < first)
      return {from, first};
    from = std::max(from, end);
  }
  return {from, UINT64_MAX};
}

Tally Summary::total() const {
  Tally sum;
  for (const auto &[name, tally] : targets)
    sum += tally;
  return sum;
}

size_t Summary::findStream(const std::string &source,
                           const PartialConfig &flags) {
  for (auto [position, stream] : enumerate(streams))
    if (stream.source == source && stream.flags == flags)
      return position;
  streams.push_back({source, flags});
  return streams.size() - 1;
}

json::Object toJSON(const Summary &summary) {
  json::Object targets;
  for (const auto &[name, tally] : summary.targets)
    targets[name] = toJSON(tally);
  json::Array streams;
  for (const ProgramSequence &stream : summary.streams) {
    json::Array done;
    for (auto [first, end] : stream.done)
      done.push_back(json::Object{{"first", first}, {"end", end}});
    streams.push_back(json::Object{{"source", stream.source},
                                   {"flags", stream.flags},
                                   {"done", std::move(done)}});
  }

  json::Object object = toJSON(summary.total());
  object["format"] = summaryFormat;
  object["toolchain"] = json::Object{{"version", summary.toolchainVersion},
                                     {"revision", summary.toolchainRevision},
                                     {"binaries", summary.toolchainBinaries}};
  object["baseline_binaries"] = summary.baselineBinaries;
  object["batches"] = summary.batches;
  object["targets"] = std::move(targets);
  object["streams"] = std::move(streams);
  return object;
}

// Found by argument-dependent lookup, so it cannot be static.
bool fromJSON(const json::Value &value, ProgramSequence &stream,
              json::Path path) {
  json::ObjectMapper object(value, path);
  std::vector<Counts> done;
  if (!object || !object.map("source", stream.source) ||
      !object.map("flags", stream.flags) || !object.map("done", done))
    return false;
  for (Counts &run : done)
    stream.markDone(run["first"], run["end"]);
  return true;
}

bool fromJSON(const json::Value &value, Summary &summary, json::Path path) {
  json::ObjectMapper object(value, path);
  std::map<std::string, std::optional<std::string>> toolchain;
  if (!object || !object.map("toolchain", toolchain))
    return false;
  summary.toolchainVersion = toolchain["version"].value_or("");
  summary.toolchainRevision = toolchain["revision"];
  summary.toolchainBinaries = toolchain["binaries"];
  return object.mapOptional("batches", summary.batches) &&
         object.map("baseline_binaries", summary.baselineBinaries) &&
         object.map("targets", summary.targets) &&
         object.map("streams", summary.streams);
}

} // namespace lanefuzz
