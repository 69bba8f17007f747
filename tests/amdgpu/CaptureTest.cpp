// Replays the results of a real gfx1201, whose digests the project bjacob/goc
// publishes. The files lie in $LANEFUZZ_SHARED/vectors. A row of one has an
// instruction, EXEC, and v0 of each lane afterwards.

#include "tests/amdgpu/Harness.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <gtest/gtest.h>
#include <zlib.h>

#include <map>

using namespace llvm;

namespace lanefuzz::gcn {
namespace {

struct Row {
  StringRef instruction;
  /// Inputs of this row alone.
  StringRef comment;
  LaneMask exec;
  StringRef expected;
};

struct Capture {
  std::map<unsigned, Wave::Register> inputs;
  std::vector<Row> rows;
};

} // namespace

static std::string decompress(const std::string &path) {
  std::string text;
  gzFile file = gzopen(path.c_str(), "rb");
  std::array<char, 1 << 16> block;
  for (int size; (size = gzread(file, block.data(), block.size())) > 0;)
    text.append(block.data(), size);
  EXPECT_EQ(gzclose(file), Z_OK) << path;
  return text;
}

static uint64_t number(StringRef text, unsigned radix = 16) {
  return std::stoull(text.str(), nullptr, radix);
}

static Wave::Register parseLanes(StringRef text) {
  Wave::Register lanes{};
  unsigned lane = 0;
  for (StringRef word : split(text, ' '))
    lanes.at(lane++) = number(word);
  return lanes;
}

static Capture parseCapture(StringRef text) {
  Capture capture;
  for (StringRef line : split(text.rtrim(), '\n')) {
    if (line.consume_front("# in v")) {
      auto [index, values] = line.split(": ");
      capture.inputs[number(index, 10)] = parseLanes(values);
    } else if (!line.starts_with("#")) {
      auto [statement, results] = line.split('\t');
      auto [instruction, comment] = statement.split(" ; ");
      auto [exec, expected] = results.split('\t');
      capture.rows.push_back({instruction, comment, number(exec), expected});
    }
  }
  return capture;
}

/// Either "s0=1a3c5e70 s1=92b4d6f8" or "v2[lane]=(7*lane+9)&15".
static void setRowInputs(Wave &wave, StringRef comment) {
  if (comment.consume_front("v2[lane]=(7*lane+")) {
    for (unsigned lane = 0; lane < wave.size; ++lane)
      wave.vgpr(2)[lane] = (7 * lane + number(comment, 10)) & 15;
  } else if (!comment.empty()) {
    for (StringRef assignment : split(comment, ' ')) {
      auto [name, value] = assignment.split('=');
      wave.sgprs.at(number(name.drop_front(), 10)) = number(value);
    }
  }
}

/// Returns the number of rows that it reproduced before the first that differs.
static unsigned replay(const Target &target, const Capture &capture) {
  std::string program;
  for (const Row &row : capture.rows)
    program += (row.instruction + "\n").str();
  std::vector<uint8_t> code = assemble(target, program);

  Harness harness(target);
  Wave &wave = harness.wave;
  unsigned reproduced = 0;
  for (const Row &row : capture.rows) {
    for (const auto &[index, values] : capture.inputs)
      wave.vgpr(index) = values;
    setRowInputs(wave, row.comment);
    wave.setExec(row.exec);
    execute(wave, harness.decoder.decode(ArrayRef(code).drop_front(wave.pc)));
    if (wave.hasEnded ||
        !std::equal(wave.vgpr(0).begin(), wave.vgpr(0).begin() + wave.size,
                    parseLanes(row.expected).begin())) {
      ADD_FAILURE() << row.instruction.str() << " with EXEC "
                    << utohexstr(row.exec) << ": "
                    << (wave.workgroup.failure ? wave.workgroup.failure->reason
                                               : "v0 differs");
      break;
    }
    ++reproduced;
  }
  EXPECT_EQ(wave.pc, code.size());
  EXPECT_EQ(harness.assumptions.namesUsed(), UnverifiedRules());
  return reproduced;
}

TEST(Captures, EveryRowIsReproduced) {
  const char *shared = std::getenv("LANEFUZZ_SHARED");
  std::string folder = std::string(shared ? shared : "") + "/vectors";
  if (!shared || !sys::fs::is_directory(folder))
    GTEST_SKIP() << "no captures in $LANEFUZZ_SHARED/vectors";

  unsigned reproduced = 0;
  std::error_code error;
  for (sys::fs::directory_iterator file(folder, error), end;
       !error && file != end; file.increment(error)) {
    StringRef path = file->path();
    if (!path.ends_with(".tsv.gz"))
      continue;
    SCOPED_TRACE(file->path());
    std::string text = decompress(file->path());
    Capture capture = parseCapture(text);
    Target target =
        targetNamed(path.contains("gfx1201-w64") ? "gfx1201-w64" : "gfx1201");
    unsigned rows = replay(target, capture);
    EXPECT_EQ(rows, capture.rows.size());
    reproduced += rows;
  }
  EXPECT_GE(reproduced, 42768U);
}

} // namespace lanefuzz::gcn
