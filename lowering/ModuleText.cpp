// Cuts and patches printed modules.

#include "lowering/ModuleText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {

std::string innerModule(StringRef text, StringRef opName) {
  StringRef rest = text.substr(text.find(("\n  " + opName + " ").str()));
  constexpr StringLiteral end = "\n  }\n";
  size_t length = rest.find(end);
  return length == StringRef::npos ? ""
                                   : rest.take_front(length + end.size()).str();
}

std::string completeRequirements(StringRef text) {
  static const Regex triple(
      R"(#spirv\.vce<v[0-9.]+, \[([^]]*)\], \[([^]]*)\]>)");
  SmallVector<StringRef> groups;
  if (!triple.match(text, &groups))
    return text.str();
  auto with = [](StringRef list, StringRef entry) {
    if (is_contained(split(list, ", "), entry))
      return list.str();
    return (list + (list.empty() ? "" : ", ") + entry).str();
  };
  std::string extensions = groups[2].str();
  if (groups[1].contains("GroupNonUniformRotateKHR"))
    extensions = with(extensions, "SPV_KHR_subgroup_rotate");
  // From SPIR-V 1.4 on an entry point must list its buffers, and before it must
  // not. MLIR 19 does not list them.
  static const Regex listsBuffers("spirv\\.EntryPoint .*, @[^,]*_arg_",
                                  Regex::Newline);
  bool isOld = text.contains("spirv.EntryPoint") && !listsBuffers.match(text);
  // The built-in behind `gpu.lane_id` needs this capability.
  return triple.sub(formatv("#spirv.vce<v{0}, [{1}], [{2}]>",
                            isOld ? "1.3" : "1.5",
                            with(groups[1], "GroupNonUniform"), extensions)
                        .str(),
                    text);
}

std::string withoutDerivedParts(StringRef ir) {
  std::string kept;
  SmallVector<std::string> groups;
  for (StringRef line : split(ir, '\n')) {
    if (line.starts_with("declare ") && line.contains("@llvm.")) {
      auto [declaration, group] = line.rsplit(" #");
      groups.push_back(("attributes #" + group + " ").str());
      line = declaration;
    }
    if (!line.starts_with("target datalayout") &&
        none_of(groups,
                [&](StringRef group) { return line.starts_with(group); }))
      kept.append(line).append("\n");
  }
  return kept;
}

} // namespace lanefuzz
