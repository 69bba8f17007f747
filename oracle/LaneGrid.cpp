// Lays out grids of lanes. A disputed value carries a question mark, and an
// unspecified one is a dash.

#include "oracle/LaneGrid.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// One element of a port, for a range of threads.
class Grid {
public:
  Grid(raw_ostream &stream, const Port &port, unsigned element)
      : stream(stream), port(port), element(element),
        digits(divideCeil(port.bits(), 4)) {}

  /// Calls `printRow` for each row, after its heading.
  void print(size_t firstThread, size_t endThread,
             function_ref<void()> printRow) {
    stream << "  " << port.name();
    if (port.elements() > 1)
      stream << ", element " << element;
    stream << " (" << port.type << "), in hexadecimal:\n";
    for (first = firstThread; first < endThread; first = end) {
      end = std::min(first + 16, endThread);
      printLine("thread", [&](size_t index) {
        return std::to_string(index / port.elements()) + " ";
      });
      printRow();
    }
  }

  /// `cell` gets an index into the port's values.
  void printLine(StringRef label, function_ref<std::string(size_t)> cell) {
    std::string line;
    raw_string_ostream text(line);
    text << "    " << left_justify(label, 8);
    for (size_t thread = first; thread < end; ++thread)
      text << right_justify(cell(thread * port.elements() + element),
                            std::max(digits, 3U) + 2);
    if (!StringRef(line).trim().empty())
      stream << StringRef(line).rtrim() << "\n";
  }

  std::string show(Lane lane) const {
    if (lane.state == State::Unspecified)
      return "- ";
    std::string number = utohexstr(lane.bits, /*LowerCase=*/true);
    return std::string(digits - std::min<size_t>(digits, number.size()), '0') +
           number + (lane.isDefined() ? " " : "?");
  }

  std::string mark() const { return std::string(digits, '^') + " "; }

private:
  raw_ostream &stream;
  const Port &port;
  unsigned element, digits;
  size_t first = 0, end = 0;
};

} // namespace

void printMismatch(raw_ostream &stream, const Mismatch &mismatch,
                   unsigned waveSize) {
  size_t elements = mismatch.port.elements();
  size_t wrong = 0;
  while (!mismatch.isWrong(wrong))
    ++wrong;
  size_t first = alignDown(wrong / elements, waveSize);
  size_t end = std::min(first + waveSize, mismatch.actual.size() / elements);

  Grid grid(stream, mismatch.port, wrong % elements);
  grid.print(first, end, [&] {
    grid.printLine("expected", [&](size_t index) {
      return grid.show(mismatch.expected[index]);
    });
    grid.printLine("actual", [&](size_t index) {
      return grid.show(Lane::defined(mismatch.actual[index]));
    });
    grid.printLine("", [&](size_t index) {
      return mismatch.isWrong(index) ? grid.mark() : "";
    });
  });
}

void printOutput(raw_ostream &stream, const Evaluation::Output &output) {
  unsigned elements = output.port.elements();
  for (unsigned element : seq(elements)) {
    Grid grid(stream, output.port, element);
    grid.print(0, output.values.size() / elements, [&] {
      grid.printLine("value", [&](size_t index) {
        return grid.show(output.values[index]);
      });
    });
  }
}

} // namespace lanefuzz
