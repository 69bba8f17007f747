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
static MaybeError
readRecords(const std::string &path, RecordFileKind kind,
            const std::function<MaybeError(Record)> &onRecord) {
  return readRecordFile(path, kind, [&](std::string_view bytes) -> MaybeError {
    std::optional<Record> record = wire::decode<Record>(bytes);
    if (!record)
      return describeDamage(path, "a record is malformed");
    if (!findTarget(record->target))
      return "'" + path + "' is for the target " + record->target +
             ", which this program does not know";
    return onRecord(std::move(*record));
  });
}

MaybeError readBundle(const std::string &path,
                      const std::function<MaybeError(PackedModule)> &onModule) {
  return readRecords(path, bundleKind, onModule);
}

MaybeError
readResults(const std::string &path,
            const std::function<MaybeError(ModuleResults)> &onResults) {
  return readRecords(path, resultsKind, onResults);
}

} // namespace lanefuzz
