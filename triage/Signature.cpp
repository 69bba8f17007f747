// Builds signatures: a few readable words, and a hash of the whole key.

#include "triage/Signature.h"

#include "ir/OpTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

/// Safe as the name of a folder.
static std::string slugOf(StringRef text) {
  std::string slug;
  for (char letter : text.take_front(48))
    if (isAlnum(letter) || letter == '_')
      slug += toLower(letter);
    else if (!slug.empty() && slug.back() != '-')
      slug += '-';
  return StringRef(slug).rtrim('-').str();
}

std::string signatureOf(const Failure &failure, bool reduced) {
  const auto &[program, outcome] = failure;
  Strings words = {verdictName(outcome.verdict).str()};
  // The kind of driver, which is the same on the next machine.
  if (outcome.device)
    words.push_back(StringRef(*outcome.device).split(':').first.str());
  std::string key;
  if (const std::optional<CompileFailure> &where = outcome.compileFailure) {
    words.push_back(where->pass.empty() ? where->tool : where->pass);
    key = outcome.reason;
  } else if (!reduced) {
    words.push_back(
        formatv("unreduced {0}", program.config.pipeline.target->name));
  } else {
    for (const OpRow *row : rowsUsedBy(program)) {
      // The reducer itself adds stores, to get at values in regions.
      if (row->category == Category::Constant ||
          row->category == Category::Memory)
        continue;
      words.push_back(row->opName.rsplit('.').second.str());
      key += row->name() + "\n";
    }
  }
  std::string readable = join(words, " ");
  return formatv("{0}-{1:x-6}", slugOf(readable),
                 xxh3_64bits(readable + "\n" + key) & 0xffffff);
}

} // namespace lanefuzz
