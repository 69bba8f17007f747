// Checks the result of a test launch, and reads bundles and results files.

#include "launch/Bundle.h"

#include "launch/Target.h"
#include "support/Random.h"

namespace lanefuzz {

uint64_t TestLaunch::digestOf(const std::vector<Argument> &arguments) const {
  uint64_t sum = 0;
  size_t position = 0;
  for (const Argument &argument : arguments)
    for (uint8_t byte : argument.bytes) {
      if (position < defined.size() && defined[position])
        sum = Random{sum, byte}.next();
      ++position;
    }
  return sum;
}

bool TestLaunch::accepts(const LaunchResult &result) const {
  return result.status == LaunchResult::Status::Finished &&
         digestOf(result.arguments) == digest;
}

template <typename Record>
static Problem readRecords(const std::string &path, ArchiveKind kind,
                           const std::function<Problem(Record)> &onRecord) {
  return readArchive(path, kind, [&](std::string_view bytes) -> Problem {
    std::optional<Record> record = wire::decode<Record>(bytes);
    if (!record)
      return describeDamage(path, "a record is malformed");
    if (!findTarget(record->target))
      return "'" + path + "' is for the target " + record->target +
             ", which this program does not know";
    return onRecord(std::move(*record));
  });
}

Problem readBundle(const std::string &path,
                   const std::function<Problem(PackedModule)> &onModule) {
  return readRecords(path, bundleKind, onModule);
}

Problem readResults(const std::string &path,
                    const std::function<Problem(ModuleResults)> &onResults) {
  return readRecords(path, resultsKind, onResults);
}

} // namespace lanefuzz
