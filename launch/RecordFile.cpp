// Writes and reads archives as streams, so that their size costs no memory.

#include "launch/RecordFile.h"

#include "launch/Wire.h"

#include <filesystem>

#include <unistd.h>
#include <zstd.h>

namespace lanefuzz {

/// Costs little beside compiling the programs.
static constexpr int compressionLevel = 9;

static std::string headingOf(RecordFileKind kind) {
  return "lanefuzz " + std::string(kind.name) + " ";
}

static std::string describeErrno(const std::string &path) {
  return "'" + path + "': " + std::strerror(errno);
}

std::string describeDamage(const std::string &path, std::string_view detail) {
  return "'" + path + "' is damaged: " + std::string(detail);
}

RecordFileWriter::RecordFileWriter(std::string path, RecordFileKind kind)
    : path(std::move(path)),
      partialPath(this->path + ".partial-" + std::to_string(getpid())),
      compressor(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  // A rename would replace a device such as /dev/null.
  std::error_code ignored;
  std::filesystem::file_status status =
      std::filesystem::status(this->path, ignored);
  if (exists(status) && !is_regular_file(status)) {
    failure = "'" + this->path + "' is not a plain file";
    return;
  }
  ZSTD_CCtx_setParameter(compressor.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setParameter(compressor.get(), ZSTD_c_compressionLevel,
                         compressionLevel);
  file.open(partialPath, std::ios::binary);
  file << headingOf(kind) << kind.format << "\n";
  checkFile();
}

RecordFileWriter::~RecordFileWriter() { std::remove(partialPath.c_str()); }

void RecordFileWriter::checkFile() {
  if (!file && !failure)
    failure = describeErrno(path);
}

void RecordFileWriter::compress(std::string_view bytes, bool last) {
  std::string chunk(ZSTD_CStreamOutSize(), '\0');
  ZSTD_inBuffer in = {bytes.data(), bytes.size(), 0};
  for (bool more = true; more && !failure;) {
    ZSTD_outBuffer out = {chunk.data(), chunk.size(), 0};
    size_t left = ZSTD_compressStream2(compressor.get(), &out, &in,
                                       last ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(left))
      failure = "'" + path + "': " + ZSTD_getErrorName(left);
    file.write(chunk.data(), std::streamsize(out.pos));
    checkFile();
    more = last ? left != 0 : in.pos < in.size;
  }
}

void RecordFileWriter::add(std::string_view record) {
  compress(wire::encode(uint32_t(record.size())), /*last=*/false);
  compress(record, /*last=*/false);
}

MaybeError RecordFileWriter::finish() {
  compress("", /*last=*/true);
  file.close();
  checkFile();
  if (!failure && std::rename(partialPath.c_str(), path.c_str()) != 0)
    failure = describeErrno(path);
  return failure;
}

static MaybeError readHeading(std::istream &file, const std::string &path,
                              RecordFileKind kind) {
  char line[40] = {};
  file.getline(line, sizeof line);
  std::string_view text = line;
  if (!file || !text.starts_with(headingOf(kind)))
    return "'" + path + "' is not a lanefuzz " + std::string(kind.name) +
           " file";
  text.remove_prefix(headingOf(kind).size());
  if (text != std::to_string(kind.format))
    return "'" + path + "' has format " + std::string(text) +
           ", but this program reads format " + std::to_string(kind.format);
  return std::nullopt;
}

/// Hands the contents to `onBytes`, piece by piece.
static MaybeError
decompress(const std::string &path, RecordFileKind kind,
           const std::function<MaybeError(std::string_view)> &onBytes) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    return describeErrno(path);
  if (MaybeError problem = readHeading(file, path, kind))
    return problem;

  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx *)> decompressor(
      ZSTD_createDCtx(), ZSTD_freeDCtx);
  std::string packed(ZSTD_DStreamInSize(), '\0');
  std::string plain(ZSTD_DStreamOutSize(), '\0');
  ZSTD_inBuffer in = {packed.data(), 0, 0};
  for (size_t missing = 1; missing != 0;) {
    if (in.pos == in.size) {
      file.read(packed.data(), std::streamsize(packed.size()));
      in = {packed.data(), size_t(file.gcount()), 0};
    }
    ZSTD_outBuffer out = {plain.data(), plain.size(), 0};
    missing = ZSTD_decompressStream(decompressor.get(), &out, &in);
    if (ZSTD_isError(missing))
      return describeDamage(path, ZSTD_getErrorName(missing));
    if (missing && in.size == 0 && out.pos == 0)
      return describeDamage(path, "it is cut short");
    if (MaybeError problem = onBytes({plain.data(), out.pos}))
      return problem;
  }
  if (in.pos < in.size || file.peek() != EOF)
    return describeDamage(path, "there are bytes after its end");
  return std::nullopt;
}

MaybeError
readRecordFile(const std::string &path, RecordFileKind kind,
               const std::function<MaybeError(std::string_view)> &onRecord) {
  if (MaybeError problem =
          decompress(path, kind, [](std::string_view) { return MaybeError(); }))
    return problem;

  std::string pending;
  MaybeError problem = decompress(path, kind, [&](std::string_view bytes) {
    std::string_view rest = pending.append(bytes);
    MaybeError refusal;
    while (!refusal) {
      std::string_view next = rest;
      uint32_t size = 0;
      if (!wire::take(next, size) || next.size() < size)
        break;
      refusal = onRecord(next.substr(0, size));
      rest = next.substr(size);
    }
    pending.erase(0, pending.size() - rest.size());
    return refusal;
  });
  if (!problem && !pending.empty())
    return describeDamage(path, "its last record is cut short");
  return problem;
}

} // namespace lanefuzz
