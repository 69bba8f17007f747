// Reads the expected buffers of a run, and writes the actual ones.

#include "tools/run/BufferFiles.h"

#include "support/Error.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

static std::string pathOf(StringRef folder, size_t index) {
  SmallString<128> path = folder;
  sys::path::append(path, "arg" + utostr(index) + ".npy");
  return std::string(path);
}

std::optional<std::string>
ExpectedBuffers::compare(ArrayRef<Argument> arguments) const {
  SmallVector<std::string> differences;
  for (const auto &[index, array] : arrays)
    if (std::optional<std::string> difference = findDifference(
            array.type, arguments[index].bytes, array.bytes, tolerance))
      differences.push_back(formatv("argument {0} {1}", index, *difference));
  if (differences.empty())
    return std::nullopt;
  return join(differences, "; and ");
}

static Error addExpected(ExpectedBuffers &expected, const std::string &path,
                         size_t index, const TypedLaunch &typed) {
  if (index >= typed.types.size() || !typed.types[index])
    return makeError("--expect has '{0}', but argument {1} {2}; arguments "
                     "count from 0, scalars too",
                     path, index,
                     index < typed.types.size() ? "is not a buffer"
                                                : "does not exist");
  Expected<Array> array = readNpy(path);
  if (!array)
    return makeError("--expect for argument {0}: {1}", index,
                     toString(array.takeError()));
  const ArrayType &type = *typed.types[index];
  if (!type.hasElementsOf(array->type) || type.shape != array->type.shape)
    return makeError("argument {0} is {1}, but '{2}' of --expect is {3}; save "
                     "it with the argument's type and shape",
                     index, type.describe(), path, array->type.describe());
  if (!expected.arrays.emplace(index, std::move(*array)).second)
    return makeError("--expect has two files for argument {0}", index);
  expected.files.push_back(path);
  return Error::success();
}

Expected<ExpectedBuffers> readExpected(const std::string &folder,
                                       const TypedLaunch &typed) {
  std::set<std::string> paths;
  std::error_code code;
  for (sys::fs::directory_iterator entry(folder, code), end;
       !code && entry != end; entry.increment(code))
    paths.insert(entry->path());
  if (code)
    return makeError("--expect: '{0}': {1}", folder, code.message());

  ExpectedBuffers expected;
  for (const std::string &path : paths) {
    StringRef name = sys::path::filename(path);
    if (size_t index = 0; name.consume_front_insensitive("arg") &&
                          name.consume_back_insensitive(".npy") &&
                          !name.getAsInteger(10, index))
      if (Error error = addExpected(expected, path, index, typed))
        return error;
  }
  if (expected.arrays.empty())
    return makeError("--expect: '{0}' has nothing to compare with; it needs a "
                     "file argN.npy for argument N, counted from 0",
                     folder);
  return expected;
}

Error prepareOutput(const std::string &folder, const TypedLaunch &typed,
                    ArrayRef<std::string> inputs) {
  for (auto [index, type] : enumerate(typed.types))
    for (const std::string &input : inputs)
      if (type && sys::fs::equivalent(input, pathOf(folder, index)))
        return makeError("--out would write argument {0} over '{1}', which "
                         "this run reads; give it another folder",
                         index, input);
  if (sys::fs::exists(folder) && !sys::fs::is_directory(folder))
    return makeError("--out: '{0}' is not a folder", folder);
  return createFolder(folder);
}

Error writeBuffers(const std::string &folder, const TypedLaunch &typed,
                   ArrayRef<Argument> arguments) {
  for (auto [index, type] : enumerate(typed.types))
    if (type)
      if (Error error =
              writeNpy(pathOf(folder, index), *type, arguments[index].bytes))
        return error;
  return Error::success();
}

} // namespace lanefuzz
