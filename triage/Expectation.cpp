// Reads, writes and applies expectations.

#include "triage/Expectation.h"

#include "ir/AttributeJson.h"
#include "support/Error.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

std::vector<unsigned> numbersOf(StringRef version) {
  std::vector<unsigned> numbers;
  for (unsigned number = 0; !version.consumeInteger(10, number);) {
    numbers.push_back(number);
    if (!version.consume_front("."))
      break;
  }
  return numbers;
}

static bool covers(StringRef pattern, StringRef version) {
  std::vector<unsigned> wanted = numbersOf(pattern), given = numbersOf(version);
  given.resize(wanted.size());
  return pattern.ends_with("+") ? given >= wanted : given == wanted;
}

std::optional<Verdict> Expectation::recordedFor(StringRef version) const {
  for (const auto &[verdict, patterns] : verdicts)
    for (StringRef pattern : patterns)
      if (covers(pattern, version))
        return verdict;
  return std::nullopt;
}

static Error readVerdict(StringRef key, const json::Value &value,
                         Expectation &expectation) {
  std::optional<Verdict> verdict = parseVerdict(key);
  if (!verdict)
    return makeError("`{0}` is neither a known key nor a verdict", key);
  static const Regex form(R"(^[0-9]{1,4}(\.[0-9]{1,4})*\+?$)");
  Strings &patterns = expectation.verdicts[*verdict];
  json::Path::Root root;
  if (!fromJSON(value, patterns, root) ||
      !all_of(patterns, [](StringRef pattern) { return form.match(pattern); }))
    return makeError(
        R"(`{0}` must be a list of versions, such as ["19", "22.1+"])", key);
  return Error::success();
}

Expected<Expectation> parseExpectation(mlir::Attribute attribute) {
  return parseExpectation(attributeToJSON(attribute));
}

Expected<Expectation> parseExpectation(const json::Value &value) {
  if (Error error = checkDictionary(value, expectationFormat))
    return error;

  Expectation expectation;
  json::Path::Root root;
  json::ObjectMapper mapper(value, root);
  if (!mapper.mapOptional("signatures", expectation.signatures) ||
      !mapper.mapOptional("signature_version", expectation.signedIn) ||
      !mapper.mapOptional("in_mlir", expectation.inMlir) ||
      !mapTriggers(mapper, "triggers", expectation.triggers) ||
      !mapper.mapOptional("seen_on", expectation.seenOn) ||
      !mapper.map("title", expectation.title) ||
      !mapper.map("link", expectation.link) ||
      !mapTriggers(mapper, "needs", expectation.needs) ||
      !mapper.map("emits", expectation.emits) ||
      !mapper.map("passes_with", expectation.passesWith) ||
      !mapper.mapOptional("passes_without", expectation.passesWithout))
    return root.getError();
  if (std::string problem;
      expectation.emits && !Regex(*expectation.emits).isValid(problem))
    return makeError("`emits` is not a regular expression: {0}", problem);

  for (const auto *entry : json::sortedElements(*value.getAsObject()))
    if (!is_contained({"format", "in_mlir", "signatures", "signature_version",
                       "triggers", "seen_on", "title", "link", "needs", "emits",
                       "passes_with", "passes_without"},
                      StringRef(entry->first)))
      if (Error error = readVerdict(entry->first, entry->second, expectation))
        return error;
  return expectation;
}

mlir::Attribute toAttribute(const Expectation &expectation,
                            mlir::MLIRContext *context) {
  return jsonToAttribute(toJSON(expectation), context);
}

json::Value toJSON(const Expectation &expectation) {
  json::Object object{{"format", expectationFormat}};
  for (const auto &[verdict, patterns] : expectation.verdicts)
    object[verdictName(verdict)] = patterns;
  if (expectation.inMlir)
    object["in_mlir"] = true;
  if (!expectation.signatures.empty()) {
    object["signatures"] = expectation.signatures;
    object["signature_version"] = expectation.signedIn;
  }
  if (!expectation.triggers.empty())
    object["triggers"] = toJSON(expectation.triggers);
  if (!expectation.seenOn.empty())
    object["seen_on"] = expectation.seenOn;
  if (!expectation.needs.empty())
    object["needs"] = toJSON(expectation.needs);
  if (!expectation.passesWithout.empty())
    object["passes_without"] = expectation.passesWithout;
  auto put = [&](StringRef key, const auto &field) {
    if (field)
      object[key] = *field;
  };
  put("title", expectation.title);
  put("link", expectation.link);
  put("emits", expectation.emits);
  put("passes_with", expectation.passesWith);
  return object;
}

Status statusOf(Verdict verdict, std::optional<Verdict> recorded, bool strict) {
  bool expectsFailure = recorded.value_or(Verdict::Agree) < Verdict::Agree;
  // An undefined case has compiled, and has no result left to get wrong.
  if (verdict == Verdict::Undefined && expectsFailure)
    return Status::Fixed;
  if (!wasChecked(verdict))
    return recorded == Verdict::Agree ? Status::New : Status::Skipped;
  if (verdict == recorded && expectsFailure)
    return Status::Known;
  if (isFinding(verdict, strict))
    return Status::New;
  return expectsFailure ? Status::Fixed : Status::Pass;
}

StringRef statusName(Status status) {
  constexpr StringLiteral names[] = {"pass", "known", "fixed", "new",
                                     "skipped"};
  return names[int(status)];
}

} // namespace lanefuzz
