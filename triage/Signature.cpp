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
  for (char letter : text.take_front(64))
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
    // Backends share no code generator, and selectors little of one. What is
    // left of the pipeline is needed for the failure.
    const Pipeline &pipeline = program.config.pipeline;
    constexpr StringLiteral backends[] = {"amd", "nvidia", "spirv"};
    words.push_back(backends[int(pipeline.target->backend)].str());
    if (pipeline.selector == Selector::Global)
      words.push_back("global");
    append_range(words, pipeline.passes);
    for (const OpRow *row : rowsUsedBy(program)) {
      // The reducer itself adds stores, to get at values in regions. A pass of
      // MLIR's goes wrong on an operation, whatever its form or surroundings.
      if (row->category == Category::Constant ||
          row->category == Category::Memory ||
          (!pipeline.passes.empty() && row->category != Category::CrossLane))
        continue;
      StringRef word = row->opName.split('.').second;
      word.consume_front("amdgcn.");
      if (words.back() != word)
        words.push_back(word.str());
      if (pipeline.passes.empty())
        key += row->name() + "\n";
    }
  }
  std::string readable = join(words, " ");
  return formatv("{0}-{1:x-6}", slugOf(readable),
                 xxh3_64bits(readable + "\n" + key) & 0xffffff);
}

} // namespace lanefuzz
