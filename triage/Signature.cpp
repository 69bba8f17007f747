// Builds signatures: a few readable words, and a hash of the whole key.

#include "triage/Signature.h"

#include "ir/ControlFlow.h"
#include "ir/OpTable.h"
#include "triage/CaseTraits.h"
#include "triage/SignatureParts.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

/// Safe as the name of a folder.
static std::string slugOf(StringRef text) {
  std::string slug;
  for (char letter : text.take_front(80))
    if (isAlnum(letter) || letter == '_')
      slug += toLower(letter);
    else if (!slug.empty() && slug.back() != '-')
      slug += '-';
  return StringRef(slug).rtrim('-').str();
}

static std::string withHash(StringRef readable, const Twine &key) {
  return formatv("{0}-{1:x-6}", slugOf(readable),
                 xxh3_64bits((readable + "\n" + key).str()) & 0xffffff);
}

std::string sign(const Outcome &outcome, Strings words, StringRef key) {
  // The kind of driver, which is the same on the next machine.
  if (outcome.device)
    words.insert(words.begin(),
                 StringRef(*outcome.device).split(':').first.str());
  if (outcome.intermittent)
    words.insert(words.begin(), "intermittent");
  words.insert(words.begin(), verdictName(symptomOf(outcome)).str());
  return withHash(join(words, " "), key);
}

std::string plainMessage(const CompileFailure &failure) {
  static const Regex mnemonic("^[a-z0-9_]+ (does not assemble)");
  std::string message = mnemonic.sub("\\1", failure.reason);
  static const Regex type("'(vector<[^']*>|(i|f|bf)[0-9]+)'");
  while (type.match(message))
    message = type.sub("type", message);
  std::erase_if(message, isDigit);
  return message;
}

std::string unreducedSignatureOf(const Failure &failure) {
  const auto &[program, outcome] = failure;
  if (const std::optional<CompileFailure> &where = outcome.compileFailure)
    return sign(outcome, {where->pass.empty() ? where->tool : where->pass},
                plainMessage(*where));
  return sign(outcome,
              {"unreduced", std::string(program.config.pipeline.target->name)});
}

/// The operation that the case is about, and how it is used.
static Strings describeShape(const Case &program) {
  const Target &target = *program.config.pipeline.target;
  mlir::Operation *subject = subjectOf(program);
  const OpRow *row = subject ? findRow(subject, target) : nullptr;
  if (hasControlFlow(program)) {
    bool loops = false;
    program.function().walk([&](mlir::Operation *op) { loops |= isLoop(op); });
    // Arithmetic is mostly there to steer the control flow.
    return {row && row->category != Category::Scalar ? familyOf(*row) : "",
            loops ? "loop" : "branch"};
  }
  if (!row)
    return {};
  Strings words = {familyOf(*row)};
  if (row->category == Category::Scalar)
    return words;
  if (traitsOf(program).uniformSource)
    words.push_back("uniform");
  std::set<std::string> users;
  for (mlir::Operation *user : subject->getUsers())
    if (const OpRow *other = findRow(user, target); other && other->hasTypes)
      users.insert(familyOf(*other));
  append_range(words, users);
  return words;
}

std::string signatureOf(const Failure &reduced,
                        const std::optional<Blame> &given) {
  const auto &[program, outcome] = reduced;
  Blame blame = given.value_or(Blame{Blame::Kind::Tool, "driver"});
  if (const std::optional<CompileFailure> &where = outcome.compileFailure)
    // A verifier has one message for the faults of many passes.
    return outcome.verdict == Verdict::InvalidOutput
               ? sign(outcome, {blame.name}, plainMessage(*where))
               : unreducedSignatureOf(reduced);
  Strings words = describeShape(program);
  words.insert(words.begin(), blame.name);
  // Backends share MLIR's passes, but little of LLVM that knows about lanes.
  const Backend &backend = program.config.pipeline.target->backend();
  return sign(outcome, std::move(words),
              blame.tool == "mlir-opt" ? "" : std::to_string(backend.number));
}

bool isValidSignature(StringRef text) {
  static const Regex form("^[a-z0-9_-]{1,100}$");
  return form.match(text);
}

std::string signatureOfKnown(const Outcome &outcome, StringRef bug) {
  return sign(outcome, {bug.str()}, "known");
}

std::string signatureUnlike(StringRef signature, StringRef bug) {
  return withHash(signature.rsplit('-').first, signature + bug);
}

} // namespace lanefuzz
