// The instructions in what a tool has printed, classified by their effect on
// lanes. The tool may be of any version, so this matches lines with regular
// expressions instead of parsing them.

#ifndef LANEFUZZ_REPORT_LISTING_H
#define LANEFUZZ_REPORT_LISTING_H

#include "lowering/CompileStep.h"

namespace lanefuzz {

enum class Role {
  Other,
  /// It only waits, or names a constant.
  Filler,
  CrossLane,
  /// Points where lanes may diverge, reconverge, or start a loop iteration.
  Diverge,
  Reconverge,
  Loop,
};

struct ListingLine {
  /// Without indentation and comment.
  std::string text;
  /// For a call of an intrinsic, the intrinsic's name.
  std::string mnemonic;
  Role role;
  /// A FileCheck pattern for the line with any registers of the same kinds. In
  /// an IR it is for the mnemonic alone.
  std::string shape;
};

struct Listing {
  Listing(llvm::StringRef text, Language language);

  std::vector<ListingLine> withRole(Role role) const;
  /// Whether the line seems to spill or reload an SGPR: the listing has both a
  /// `v_writelane` and a `v_readlane` of its constant lane and its VGPR.
  bool looksLikeSgprSpill(const ListingLine &line) const;
  /// A FileCheck pattern for any line with the role, or else the mnemonic, of
  /// this one.
  std::string patternOf(const ListingLine &line) const;
  /// A FileCheck pattern for the line at which a kernel starts.
  std::string labelOf(llvm::StringRef kernel) const;

  Language language;
  std::vector<ListingLine> lines;
};

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_LISTING_H
