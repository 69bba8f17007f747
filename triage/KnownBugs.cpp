// Reads known bugs.

#include "triage/KnownBugs.h"

#include "ir/Context.h"

using namespace llvm;

namespace lanefuzz {

Error KnownBugs::addFile(StringRef file, const Toolchain &toolchain) {
  Expected<CorpusFile> loaded = loadCorpusFile(file, *context, &toolchain);
  if (!loaded)
    return loaded.takeError();
  const std::optional<Finding> &finding = loaded->finding;
  // Its case passes when it is alone, and so is no evidence.
  if (finding && finding->reproduces != Reproduces::Always)
    return Error::success();

  KnownBug bug = {{json::fixUTF8(nameOfCorpusFile(file))}};
  if (finding && finding->known && finding->bug)
    bug.reference = *finding->bug;
  auto isExpected = [&](Expectation &expectation, const Expectation &first) {
    if (expectation.needs.empty() && !first.needs.empty()) {
      expectation.needs = first.needs;
      expectation.emits = first.emits;
      expectation.passesWith = first.passesWith;
      expectation.passesWithout = first.passesWithout;
    }
    if (expectation.title)
      bug.reference.title = expectation.title;
    if (expectation.link)
      bug.reference.link = expectation.link;
    if (!bug.signature && !expectation.signatures.empty() &&
        expectation.signedIn == signatureVersion)
      bug.signature = expectation.signatures.front();
    return expectation.failsOn(toolchain);
  };
  for (auto [source, expectation] :
       zip_equal(loaded->cases, loaded->expectations))
    if (isExpected(expectation, loaded->expectations.front()))
      bug.cases.push_back({std::move(source), expectation});
  for (auto [kernel, expectation] :
       zip_equal(loaded->kernels, loaded->kernelExpectations))
    if (isExpected(expectation, loaded->kernelExpectations.front()) &&
        kernel.unsupported.empty())
      bug.kernels.push_back({std::move(kernel.program), expectation});
  // A signature becomes the name of a folder.
  if (bug.signature && !isValidSignature(*bug.signature))
    bug.signature.reset();
  if (!bug.cases.empty() || !bug.kernels.empty())
    bugs.push_back(std::move(bug));
  return Error::success();
}

Expected<KnownBugs> KnownBugs::load(const Strings &paths,
                                    const Toolchain &toolchain) {
  KnownBugs known;
  known.context = createContext();
  for (const std::string &path : paths) {
    Expected<Strings> files = listCorpus(path);
    if (!files)
      return files.takeError();
    for (const std::string &file : *files)
      if (Error error = known.addFile(file, toolchain))
        return error;
  }
  return known;
}

} // namespace lanefuzz
