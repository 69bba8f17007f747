// Writes JUnit XML.

#include "tools/JUnit.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

/// XML has no way to spell most control characters.
static std::string escaped(StringRef text) {
  std::string plain = json::isUTF8(text) ? text.str() : json::fixUTF8(text),
              result;
  std::ranges::replace_if(
      plain, [](unsigned char letter) { return letter < ' '; }, ' ');
  raw_string_ostream stream(result);
  printHTMLEscaped(plain, stream);
  return result;
}

std::string toJUnit(ArrayRef<Replayed> results) {
  std::string cases;
  unsigned failures = 0, skipped = 0;
  for (const auto &[file, name, status, message] : results) {
    cases += formatv(R"(    <testcase classname="{0}" name="{1}">)",
                     escaped(file), escaped(name));
    if (status == Status::New) {
      ++failures;
      cases += formatv(R"(<failure message="{0}"/>)", escaped(message));
    } else if (status == Status::Fixed) {
      cases += formatv("<system-out>{0}</system-out>", escaped(message));
    } else if (status != Status::Pass) {
      ++skipped;
      cases += formatv(R"(<skipped message="{0}"/>)", escaped(message));
    }
    cases += "</testcase>\n";
  }
  return formatv(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="lanefuzz replay" tests="{0}" failures="{1}" errors="0" skipped="{2}">
{3}  </testsuite>
</testsuites>
)",
                 results.size(), failures, skipped, cases);
}

} // namespace lanefuzz
