// Keeps cases as files, and draws parents from them.

#include "guidance/KeptCases.h"

#include "support/Error.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

static constexpr unsigned parentsPerBatch = 16;
/// How often a parent is a seed, in percent.
static constexpr unsigned seedParents = 30;

static std::string header() {
  return formatv("// lanefuzz features, format {0}:", featureFormat);
}

/// A worker parses a parent without the checks that a user's file gets. So a
/// file's name ends in a digest, which shows that lanefuzz wrote it and that it
/// is unchanged.
static std::string suffixFor(StringRef contents) {
  return formatv("-{0:x-8}.mlir", uint32_t(xxh3_64bits(contents)));
}

std::vector<Feature> FeatureSet::add(ArrayRef<Feature> features) {
  std::vector<Feature> added;
  for (Feature feature : features)
    if (known.insert(feature).second)
      added.push_back(feature);
  return added;
}

Expected<Candidate> KeptCases::read(const std::string &file) const {
  std::string path = folder + "/" + file;
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return createFileError(path, buffer.getError());
  StringRef contents = (*buffer)->getBuffer();
  if (!file.ends_with(suffixFor(contents)))
    return makeError("'{0}' was edited or added by hand; move it out of this "
                     "folder, and pass it to --seeds to mutate it",
                     path);
  auto [line, text] = contents.split('\n');
  if (!line.consume_front(header()))
    return makeError("the coverage data in '{0}' is not in format {1}; remove "
                     "'{2}' to continue without the saved cases",
                     path, featureFormat, folder);
  Candidate kept = {text.str()};
  for (StringRef number : split(line.trim(), ' '))
    if (!to_integer(number, kept.features.emplace_back(), 10))
      return makeError("'{0}': '{1}' is not a feature", path, number);
  return kept;
}

Expected<KeptCases> KeptCases::open(std::string folder, Strings seeds) {
  KeptCases cases;
  cases.folder = std::move(folder);
  cases.seeds = std::move(seeds);
  std::error_code code;
  for (sys::fs::directory_iterator entry(cases.folder, code), end;
       !code && entry != end; entry.increment(code))
    if (entry->path().ends_with(".mlir"))
      cases.files.push_back(sys::path::filename(entry->path()).str());
  if (code && code != std::errc::no_such_file_or_directory)
    return createFileError(cases.folder, code);
  sort(cases.files);
  for (const std::string &file : cases.files) {
    Expected<Candidate> kept = cases.read(file);
    if (!kept)
      return kept.takeError();
    cases.features.add(kept->features);
  }
  return cases;
}

Error KeptCases::offer(const Candidate &candidate) {
  std::vector<Feature> added = features.add(candidate.features);
  if (added.empty())
    return Error::success();
  if (files.empty())
    if (Error error = createFolder(folder))
      return error;
  std::string contents =
      formatv("{0} {1:$[ ]}\n{2}", header(),
              llvm::make_range(added.begin(), added.end()), candidate.text);
  files.push_back(formatv("{0,0+7}{1}", files.size(), suffixFor(contents)));
  return writeFile(folder + "/" + files.back(), contents);
}

Expected<Strings> KeptCases::chooseParents(Random random) const {
  Strings parents;
  while (parents.size() < parentsPerBatch &&
         !(files.empty() && seeds.empty())) {
    if (!seeds.empty() && (files.empty() || random.percent(seedParents))) {
      parents.push_back(random.pick(seeds));
      continue;
    }
    // Cases that were kept later have rarer features, so take the later of two.
    uint64_t one = random.below(files.size());
    uint64_t other = random.below(files.size());
    Expected<Candidate> kept = read(files[std::max(one, other)]);
    if (!kept)
      return kept.takeError();
    parents.push_back(std::move(kept->text));
  }
  return parents;
}

} // namespace lanefuzz
