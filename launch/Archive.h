// A compressed file of records. It opens with a line such as "lanefuzz bundle
// 1", which gives its kind and format. One Zstandard frame with a checksum
// follows, in which each record comes after its length.

#ifndef LANEFUZZ_LAUNCH_ARCHIVE_H
#define LANEFUZZ_LAUNCH_ARCHIVE_H

#include "launch/Problem.h"

#include <fstream>
#include <functional>
#include <memory>

struct ZSTD_CCtx_s;

namespace lanefuzz {

struct ArchiveKind {
  std::string_view name;
  unsigned format;
};

/// The file appears by rename when it is finished, or not at all.
class ArchiveWriter {
public:
  ArchiveWriter(std::string path, ArchiveKind kind);
  ~ArchiveWriter();

  void add(std::string_view record);
  /// What has gone wrong so far.
  const Problem &problem() const { return failure; }
  [[nodiscard]] Problem finish();

private:
  void compress(std::string_view bytes, bool last);
  void checkFile();

  std::string path, partialPath;
  std::ofstream file;
  std::unique_ptr<ZSTD_CCtx_s, size_t (*)(ZSTD_CCtx_s *)> compressor;
  Problem failure;
};

/// Calls `onRecord` for each record, up to the first problem. It gets none
/// before the whole file is known to be intact.
[[nodiscard]] Problem
readArchive(const std::string &path, ArchiveKind kind,
            const std::function<Problem(std::string_view)> &onRecord);

/// The message for an archive whose contents make no sense.
std::string describeDamage(const std::string &path, std::string_view detail);

} // namespace lanefuzz

#endif // LANEFUZZ_LAUNCH_ARCHIVE_H
