// A compressed file of records. It opens with a line such as "lanefuzz bundle
// 1", which gives its kind and format. One Zstandard frame with a checksum
// follows, in which each record comes after its length.

#ifndef LANEFUZZ_LAUNCH_RECORDFILE_H
#define LANEFUZZ_LAUNCH_RECORDFILE_H

#include "launch/MaybeError.h"

#include <fstream>
#include <functional>
#include <memory>

struct ZSTD_CCtx_s;

namespace lanefuzz {

struct RecordFileKind {
  std::string_view name;
  unsigned format;
};

/// The file appears by rename when it is finished, or not at all.
class RecordFileWriter {
public:
  RecordFileWriter(std::string path, RecordFileKind kind);
  ~RecordFileWriter();

  void add(std::string_view record);
  /// What has gone wrong so far.
  const MaybeError &problem() const { return failure; }
  [[nodiscard]] MaybeError finish();

private:
  void compress(std::string_view bytes, bool last);
  void checkFile();

  std::string path, partialPath;
  std::ofstream file;
  std::unique_ptr<ZSTD_CCtx_s, size_t (*)(ZSTD_CCtx_s *)> compressor;
  MaybeError failure;
};

/// Calls `onRecord` for each record, up to the first problem. It gets none
/// before the whole file is known to be intact.
[[nodiscard]] MaybeError
readRecordFile(const std::string &path, RecordFileKind kind,
               const std::function<MaybeError(std::string_view)> &onRecord);

/// The message for an archive whose contents make no sense.
std::string describeDamage(const std::string &path, std::string_view detail);

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_RECORDFILE_H
