// Values as text, for a trace and for a difference.

#include "exec/reference/kernel/Outputs.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz::kernelref {

StringRef nameOf(Cause cause) {
  static constexpr StringLiteral names[] = {
      "known", "inexact", "order-dependent", "address",
      "any",   "undef",   "poison"};
  return names[unsigned(cause)];
}

StringRef nameOf(Rule rule) {
  static constexpr StringLiteral names[] = {"",
                                            "maximal-reconvergence",
                                            "wave-lockstep",
                                            "gfx9-dpp-inactive-source",
                                            "row-bcast-low-rows",
                                            "permlane-swap-exec",
                                            "bpermute-inactive-source",
                                            "several-member-masks",
                                            "elected-lane",
                                            "nan-bits"};
  return names[unsigned(rule)];
}

std::string textOf(const Scalar &value, unsigned width, const Format *format) {
  std::string text;
  raw_string_ostream stream(text);
  if (value.isBounded())
    format = &formatOf(value.note);
  if (format && isSupported(*format) && widthOf(*format) == width &&
      (value.isKnown() || value.isBounded())) {
    APFloat real = Real(value, *format).value;
    stream << llvm::format("%.*g", width > 32 ? 17 : 9, real.convertToDouble());
    if (value.isKnown())
      stream << formatv(" ({0:x})", value.bits);
    else if (!real.isNaN())
      stream << llvm::format(" +- %.2g", errorOf(value));
  } else if (value.isKnown()) {
    stream << formatv("{0:x}", value.bits);
  } else if (value.unknown != maskOf(width) && !value.hasObject()) {
    stream << formatv("{0:x} in the bits {1:x}", value.bits & ~value.unknown,
                      ~value.unknown & maskOf(width));
  } else if (value.isPoisonOrUndef()) {
    stream << nameOf(value.uncertainty.cause);
  } else {
    stream << formatv("{0} ({1:x})", nameOf(value.uncertainty.cause),
                      value.bits);
  }
  return text;
}

void printLanes(raw_ostream &stream, Values values, const Type &type,
                const LaneSet &lanes) {
  const Format *format = type.isFPOrFPVectorTy()
                             ? &type.getScalarType()->getFltSemantics()
                             : nullptr;
  SmallVector<std::string> texts;
  for (unsigned lane : lanes) {
    std::string &text = texts.emplace_back();
    for (unsigned part = 0; part < values.parts(); ++part) {
      const Scalar &value = values[part][lane];
      text += (part ? ", " : "") + textOf(value, values.width(part), format) +
              (value.uncertainty.rule == Rule::None ? "" : "?");
    }
    if (values.parts() > 1)
      text = formatv("<{0}>", text);
  }
  if (all_equal(texts)) {
    stream << "    all: " << texts.front() << "\n";
    return;
  }
  constexpr unsigned lanesPerLine = 4;
  for (auto [index, lane, text] : enumerate(lanes, texts))
    stream << formatv(
        "{0}{1,2}: {2}{3}", index % lanesPerLine ? "  " : "    ",
        unsigned(lane), text,
        (index + 1) % lanesPerLine && index + 1 < texts.size() ? "" : "\n");
}

} // namespace lanefuzz::kernelref
