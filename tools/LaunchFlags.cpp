// Turns --kernel, --grid, --threads, --shared and --arg into a launch.

#include "tools/LaunchFlags.h"

#include "launch/LaunchCheck.h"
#include "support/Error.h"
#include "tools/ArgumentText.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace lanefuzz {

std::optional<Dim3> parseSize(StringRef text) {
  Index3 extents = {1, 1, 1};
  size_t axis = 0;
  for (StringRef part : split(text, ',')) {
    if (axis == extents.size() || part.trim().getAsInteger(10, extents[axis]) ||
        extents[axis] == 0)
      return std::nullopt;
    ++axis;
  }
  if (axis == 0)
    return std::nullopt;
  return Dim3(extents[0], extents[1], extents[2]);
}

static std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

static bool hasCppName(const std::string &symbol, const std::string &wanted) {
  ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction())
    return false;
  auto take = [](char *text) {
    std::string copy = text ? text : "";
    std::free(text);
    return copy;
  };
  std::string name = take(demangler.getFunctionName(nullptr, nullptr));
  std::string base = take(demangler.getFunctionBaseName(nullptr, nullptr));
  std::string scope =
      take(demangler.getFunctionDeclContextName(nullptr, nullptr)) + "::";
  std::string parameters =
      take(demangler.getFunctionParameters(nullptr, nullptr));
  StringRef unscoped = name;
  unscoped.consume_front(scope);
  return any_of(std::array{demangle(symbol), name + parameters, name,
                           unscoped.str() + parameters, unscoped.str(),
                           scope + base, base},
                [&](const std::string &spelling) {
                  return withoutSpaces(spelling) == withoutSpaces(wanted);
                });
}

static std::string listKernels(ArrayRef<std::string> names,
                               ArrayRef<size_t> indices) {
  std::string text;
  for (size_t index : indices) {
    text += "\n  " + names[index];
    if (std::string readable = demangle(names[index]); readable != names[index])
      text += "  " + readable;
  }
  return text;
}

Expected<size_t> chooseKernel(ArrayRef<std::string> names,
                              const std::optional<std::string> &wanted) {
  if (names.empty())
    return makeError("the file has no kernel");
  SmallVector<size_t> all = to_vector(seq(names.size()));
  if (!wanted && names.size() == 1)
    return 0;
  if (!wanted)
    return makeError("the file has {0} kernels; choose one with --kernel:{1}",
                     names.size(), listKernels(names, all));
  if (const auto *exact = find(names, *wanted); exact != names.end())
    return exact - names.begin();

  SmallVector<size_t> matches;
  copy_if(all, std::back_inserter(matches),
          [&](size_t index) { return hasCppName(names[index], *wanted); });
  if (matches.empty())
    return makeError("the file has no kernel named '{0}'; its kernels are:{1}",
                     *wanted, listKernels(names, all));
  if (matches.size() > 1)
    return makeError("{0} kernels are named '{1}'; give --kernel one of "
                     "these:{2}",
                     matches.size(), *wanted, listKernels(names, matches));
  return matches.front();
}

/// A pointer's size is of use too: the scalar is then refused by `checkLaunch`,
/// which says what the kernel takes.
static unsigned sizeOfParameter(const KernelSignature &kernel, size_t index) {
  return index < kernel.parameters.size() ? kernel.parameters[index].size
                                          : sizeof(uint64_t);
}

Expected<TypedLaunch> readArguments(const LaunchFlags &flags,
                                    const KernelSignature &kernel) {
  TypedLaunch typed;
  for (auto [index, text] : enumerate(flags.arguments)) {
    Expected<ParsedArgument> parsed =
        parseArgument(text, sizeOfParameter(kernel, index));
    if (!parsed) {
      std::string message = toString(parsed.takeError());
      if (!StringRef(message).starts_with("'" + text + "'"))
        message.insert(0, "'" + text + "': ");
      return makeError("argument {0}: {1}", index, message);
    }
    typed.launch.arguments.push_back(std::move(parsed->argument));
    typed.types.push_back(std::move(parsed->type));
    if (!parsed->file.empty())
      typed.files.push_back(std::move(parsed->file));
  }
  return typed;
}

Expected<TypedLaunch> readLaunch(const LaunchFlags &flags,
                                 const KernelSignature &kernel) {
  if (!flags.threads && !kernel.requiredThreads)
    return makeError("the kernel does not fix the size of its workgroups; give "
                     "it with --threads");
  Expected<TypedLaunch> typed = readArguments(flags, kernel);
  if (!typed)
    return typed;
  Launch &launch = typed->launch;
  launch.kernel = kernel.name;
  launch.threads = flags.threads ? *flags.threads : *kernel.requiredThreads;
  launch.grid = flags.grid.value_or(1);
  launch.dynamicSharedBytes = flags.sharedBytes.value_or(0);
  if (MaybeError error = checkLaunch(kernel, launch))
    return makeError("{0}", *error);
  return typed;
}

} // namespace lanefuzz
