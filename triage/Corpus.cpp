// Finds, reads and prints the files of a corpus.

#include "triage/Corpus.h"

#include "support/Error.h"
#include "support/Files.h"
#include "triage/Finding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

static std::string inFolder(StringRef folder, StringRef name) {
  SmallString<128> path(folder);
  sys::path::append(path, name);
  return path.str().str();
}

/// Links can lead to a folder twice, or in a circle.
static Error search(StringRef folder, std::set<sys::fs::UniqueID> &visited,
                    Strings &files) {
  sys::fs::UniqueID identity;
  if (std::error_code code = sys::fs::getUniqueID(folder, identity))
    return createFileError(folder, code);
  if (!visited.insert(identity).second)
    return Error::success();
  if (sys::fs::exists(inFolder(folder, "finding.json"))) {
    files.push_back(inFolder(folder, "case.mlir"));
    return Error::success();
  }

  std::set<std::string> paths;
  std::error_code code;
  for (sys::fs::directory_iterator entry(folder, code), end;
       !code && entry != end; entry.increment(code))
    if (!sys::path::filename(entry->path()).starts_with("."))
      paths.insert(entry->path());
  if (code)
    return createFileError(folder, code);
  for (const std::string &path : paths)
    if (sys::fs::is_directory(path)) {
      if (Error error = search(path, visited, files))
        return error;
    } else if (is_contained({".mlir", ".mlirbc"}, sys::path::extension(path))) {
      files.push_back(path);
    }
  return Error::success();
}

Expected<Strings> listCorpus(StringRef path) {
  if (path == "-" || (sys::fs::exists(path) && !sys::fs::is_directory(path)))
    return Strings{path.str()};
  std::set<sys::fs::UniqueID> visited;
  Strings files;
  if (Error error = search(path, visited, files))
    return error;
  return files;
}

Expected<std::optional<Expectation>> expectationOfFinding(StringRef file) {
  std::string path = inFolder(sys::path::parent_path(file), "finding.json");
  if (sys::path::filename(file) != "case.mlir" || !sys::fs::exists(path))
    return std::nullopt;
  Expected<Finding> finding = readJson<Finding>(path, findingFormat);
  if (!finding)
    return finding.takeError();
  Expectation expectation = {{{finding->verdict, {"0+"}}},
                             /*inMlir=*/false,
                             {finding->signature},
                             finding->signedIn,
                             finding->triggers};
  append_range(expectation.seenOn, make_first_range(finding->hitsByTarget));
  return expectation;
}

Expected<CorpusFile> loadCorpusFile(StringRef file,
                                    mlir::MLIRContext &context) {
  CorpusFile result;
  std::optional<Expectation> ofFinding;
  if (Error error = expectationOfFinding(file).moveInto(ofFinding))
    return error;
  if (Error error = loadFile(file, {}, context).moveInto(result.cases))
    return error;
  for (const LoadedCase &source : result.cases) {
    Expectation &expectation =
        result.expectations.emplace_back(ofFinding.value_or(Expectation()));
    if (source.expectation)
      if (Error error =
              parseExpectation(source.expectation).moveInto(expectation))
        return makeError("{0}: error: {1} of @{2}: {3}", file, expectAttrName,
                         source.name(), toString(std::move(error)));
  }
  return result;
}

std::string printWith(const Case &program, const Expectation &expectation) {
  mlir::MLIRContext *context = program.function().getContext();
  std::string text;
  raw_string_ostream stream(text);
  stream << "module attributes {\n  " << configAttrName << " = ";
  mlir::Attribute(toAttribute(program.config, context)).print(stream);
  stream << ",\n  " << expectAttrName << " = {";
  ListSeparator separator(",");
  for (mlir::NamedAttribute entry :
       cast<mlir::DictionaryAttr>(toAttribute(expectation, context))) {
    StringRef key = entry.getName();
    stream << separator
           << formatv(key.contains('-') ? "\n    \"{0}\" = " : "\n    {0} = ",
                      key);
    entry.getValue().print(stream, /*elideType=*/true);
  }
  stream << "}\n} {\n";
  std::string function = printUnverified(program.function());
  for (StringRef line : split(StringRef(function).rtrim(), '\n'))
    stream << "  " << line << "\n";
  stream << "}\n";
  return text;
}

} // namespace lanefuzz
