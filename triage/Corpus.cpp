// Finds, reads and prints the files of a corpus.

#include "triage/Corpus.h"

#include "support/Error.h"
#include "support/Files.h"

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

bool isCaseFileName(StringRef path) {
  return isLlvmFileName(path) ||
         is_contained({".mlir", ".mlirbc"}, sys::path::extension(path).lower());
}

std::string caseFileIn(StringRef folder) {
  std::string llvmCase = inFolder(folder, "case.ll");
  return sys::fs::exists(llvmCase) ? llvmCase : inFolder(folder, "case.mlir");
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
    std::string batch = inFolder(folder, "batch.mlir");
    files.push_back(sys::fs::exists(batch) ? batch : caseFileIn(folder));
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
    } else if (isCaseFileName(path)) {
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

Expected<Strings> listCorpora(const Strings &paths) {
  Strings files;
  for (const std::string &path : paths) {
    Expected<Strings> found = listCorpus(path);
    if (!found)
      return found.takeError();
    append_range(files, *found);
  }
  return files;
}

static Expected<std::optional<Finding>> findingOf(StringRef file) {
  std::string path = inFolder(sys::path::parent_path(file), "finding.json");
  if (!is_contained({"case.mlir", "case.ll", "batch.mlir"},
                    sys::path::filename(file)) ||
      !sys::fs::exists(path))
    return std::nullopt;
  return readJson<Finding>(path, findingFormat);
}

static Expectation expectationOf(const Finding &finding) {
  Expectation expectation = {{{finding.verdict, {"0+"}}},
                             /*inMlir=*/false,
                             {finding.signature},
                             finding.signedIn,
                             finding.triggers};
  append_range(expectation.seenOn, make_first_range(finding.hitsByTarget));
  if (finding.known && finding.bug) {
    expectation.title = finding.bug->title;
    expectation.link = finding.bug->link;
  }
  return expectation;
}

/// Of the cases of a finding's batch, only the finding's own expects anything.
static Error markBatch(StringRef folder, CorpusFile &batch,
                       mlir::MLIRContext &context) {
  auto own = loadFile(inFolder(folder, "case.mlir"), {}, context);
  if (!own)
    return own.takeError();
  for (auto [source, expectation] : zip_equal(batch.cases, batch.expectations))
    expectation.fillsBatch = source.name() != own->front().name() ||
                             source.config != own->front().config;
  return Error::success();
}

std::string nameOfCorpusFile(StringRef file) {
  SmallString<128> whole(file);
  std::ignore = sys::fs::real_path(file, whole);
  if (is_contained({"case.mlir", "case.ll"}, sys::path::filename(whole)))
    return sys::path::filename(sys::path::parent_path(whole)).str();
  return sys::path::stem(file).str();
}

Expected<CorpusFile> loadCorpusFile(StringRef file, mlir::MLIRContext &context,
                                    const Toolchain *toolchain,
                                    const PartialConfig &flags) {
  CorpusFile result;
  if (Error error = findingOf(file).moveInto(result.finding))
    return error;
  Expected<CaseFile> loaded = loadCaseFile(
      file, {.config = {flags}, .prefersFile = true}, toolchain, context);
  if (!loaded)
    return loaded.takeError();
  result.cases = std::move(loaded->functions);
  result.kernels = std::move(loaded->kernels);

  auto add = [&](std::vector<Expectation> &list, StringRef name,
                 const auto *saved) -> Error {
    list.push_back(result.finding ? expectationOf(*result.finding)
                                  : Expectation());
    if (Error error = saved ? parseExpectation(*saved).moveInto(list.back())
                            : Error::success())
      return makeError("{0}: error: {1} of @{2}: {3}", file, expectAttrName,
                       name, toString(std::move(error)));
    return Error::success();
  };
  for (const LoadedCase &source : result.cases)
    if (Error error = add(result.expectations, source.name(),
                          source.expectation ? &source.expectation : nullptr))
      return error;
  for (const LoadedKernel &kernel : result.kernels)
    if (Error error = add(result.kernelExpectations, kernel.program.name,
                          kernel.expectation ? &*kernel.expectation : nullptr))
      return error;
  if (result.finding && sys::path::filename(file) == "batch.mlir")
    if (Error error = markBatch(sys::path::parent_path(file), result, context))
      return error;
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
