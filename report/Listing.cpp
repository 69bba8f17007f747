// A table of regular expressions for each language.

#include "report/Listing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// An empty expression matches nothing.
struct Syntax {
  /// Its last group is the mnemonic.
  StringRef instruction;
  StringRef comment;
  const char *label;
  /// For a word of a line. An IR has none.
  StringRef isRegister;
  /// For the mnemonic.
  StringRef filler, crossLane;
  /// For the whole line.
  StringRef split, join, loop;
};

} // namespace

static constexpr StringLiteral crossLaneInIr =
    "dpp|permlane|read(first)?lane|writelane|swizzle|permute|ballot|wwm|"
    "set.inactive|wave\\.(reduce|shuffle)|shfl|vote|match|redux|activemask|"
    "GroupNonUniform|SubgroupBallot";

static const Syntax &syntaxOf(Language language) {
  static const Syntax syntaxes[] = {
      {.instruction = "^ +(%[^=]* = )?(llvm\\.call_intrinsic \")?"
                      "([a-z]+\\.[A-Za-z0-9_.]+)",
       .comment = "//",
       .label = "@{0}(",
       .filler = "[cC]onstant$",
       .crossLane = crossLaneInIr,
       .split = "llvm.cond_br|spirv.BranchConditional",
       .join = "llvm.br |spirv.Branch "},
      {.instruction = "^  (%[^ ]+ = )?([a-z]* ?call [^@]*@)?([a-z][a-z0-9_.]*)",
       .comment = ";",
       .label = "@{0}(",
       .crossLane = crossLaneInIr,
       .split = "br i1 ",
       .join = "br label "},
      {.instruction = "^[ \t]+([a-z][a-z0-9]*_[a-z0-9_]+)",
       .comment = ";",
       .label = "{0}:",
       .isRegister = "^[-|]*[vsa][0-9[]",
       .filler = "^(s_nop|v_nop|s_wait|s_delay_alu|s_clause)",
       .crossLane = "_dpp$|^v_permlane|^v_read(first)?lane|^v_writelane|"
                    "^ds_(swizzle|b?permute)",
       .split = "saveexec|v_cmpx_|s_(mov|xor|and[a-z0-9_]*)_b(32|64) exec",
       .join = "s_or_b(32|64) exec",
       .loop = "Loop Header"},
      {.instruction = "^\t(@!?%p[0-9]+[ \t]+)?([a-z][a-z0-9_.]*)",
       .comment = "//",
       .label = ".entry {0}(",
       .isRegister = "%[a-z]+[0-9]",
       .crossLane = "^(shfl|vote|match|redux|activemask)",
       .split = "@!?%p[0-9]+ bra",
       .loop = "Loop Header"},
      {.instruction = "^[ \t]*(%[^ ]+ = )?(Op[A-Za-z0-9]+)",
       .comment = ";",
       .label = "%{0} = OpFunction",
       .isRegister = "^%[0-9]",
       .filler = "^Op(Constant|Type)",
       .crossLane = "^Op(GroupNonUniform|Subgroup)",
       .split = "OpBranchConditional",
       .loop = "OpLoopMerge"}};
  // The only binary that a step of its own makes is SPIR-V.
  return syntaxes[int(language == Language::Binary ? Language::Spirv
                                                   : language)];
}

/// A register keeps its kind, such as the `v` of `v[0:1]`.
static std::string shapeOf(StringRef text, const Regex &isRegister) {
  Strings words;
  for (StringRef word : split(text, ' ')) {
    StringRef kind = word.substr(0, word.find_first_of("0123456789[{")),
              end = word.substr(word.rtrim(",;").size());
    words.push_back(isRegister.match(word) ? (kind + "{{[^ ,]+}}" + end).str()
                                           : word.str());
  }
  return join(words, " ");
}

Listing::Listing(StringRef text, Language language) : language(language) {
  const Syntax &syntax = syntaxOf(language);
  Regex instruction(syntax.instruction), isRegister(syntax.isRegister);
  const std::tuple<Role, Regex, bool> roles[] = {
      {Role::Diverge, Regex(syntax.split), true},
      {Role::Reconverge, Regex(syntax.join), true},
      {Role::Loop, Regex(syntax.loop), true},
      {Role::Filler, Regex(syntax.filler), false},
      {Role::CrossLane, Regex(syntax.crossLane), false}};

  for (StringRef raw : split(text.split("\t.amdgpu_metadata").first, '\n')) {
    SmallVector<StringRef> groups, words;
    SplitString(raw.split(syntax.comment).first, words);
    ListingLine line = {join(words, " "), "", Role::Other};
    if (instruction.match(raw, &groups))
      line.mnemonic = groups.back();
    for (const auto &[role, pattern, ofLine] : roles) {
      if (pattern.match(ofLine ? raw : StringRef(line.mnemonic))) {
        line.role = role;
        break;
      }
    }
    if (line.mnemonic.empty() && line.role == Role::Other)
      continue;
    line.shape = syntax.isRegister.empty() ? patternOf(line)
                                           : shapeOf(line.text, isRegister);
    lines.push_back(std::move(line));
  }
}

std::vector<ListingLine> Listing::withRole(Role role) const {
  std::vector<ListingLine> found;
  copy_if(lines, std::back_inserter(found),
          [&](const ListingLine &line) { return line.role == role; });
  return found;
}

/// The VGPR and the constant lane that a line accesses, if it has this
/// mnemonic.
static std::optional<std::string> laneAccessedBy(const ListingLine &line,
                                                 StringRef mnemonic) {
  static const Regex operands("(v[0-9]+),( [^ ]+,)? ([0-9]+)$");
  SmallVector<StringRef> groups;
  if (line.mnemonic != mnemonic || !operands.match(line.text, &groups))
    return std::nullopt;
  return (groups[1] + " " + groups[3]).str();
}

bool Listing::looksLikeSgprSpill(const ListingLine &line) const {
  StringRef own = "v_writelane_b32", opposite = "v_readlane_b32";
  if (line.mnemonic == opposite)
    std::swap(own, opposite);
  std::optional<std::string> lane = laneAccessedBy(line, own);
  return lane && any_of(lines, [&](const ListingLine &other) {
           return laneAccessedBy(other, opposite) == lane;
         });
}

std::string Listing::patternOf(const ListingLine &line) const {
  const Syntax &syntax = syntaxOf(language);
  if (line.role >= Role::Diverge && language != Language::Mlir) {
    StringRef expressions[] = {syntax.split, syntax.join, syntax.loop};
    StringRef expression = expressions[int(line.role) - int(Role::Diverge)];
    return Regex::isLiteralERE(expression) ? expression.rtrim().str()
                                           : ("{{" + expression + "}}").str();
  }
  // A declaration names the intrinsic too.
  if (language == Language::LlvmIr &&
      StringRef(line.mnemonic).starts_with("llvm."))
    return "call {{.*}}@" + line.mnemonic;
  return line.mnemonic;
}

std::string Listing::labelOf(StringRef kernel) const {
  return formatv(syntaxOf(language).label, kernel);
}

} // namespace lanefuzz
