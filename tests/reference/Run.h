// Runs the reference on a few lines of MLIR, and spells out the lanes.

#ifndef LANEFUZZ_TESTS_REFERENCE_RUN_H
#define LANEFUZZ_TESTS_REFERENCE_RUN_H

#include "exec/reference/Reference.h"
#include "tests/support/Cases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz::test {

struct Where {
  const char *target = "gfx942";
  /// One wave if zero.
  unsigned threads = 0;
  /// The threads to show.
  unsigned first = 0, count = 8;
};

/// `body` defines `%r` of the given type. It can use `%id`, the lane's number,
/// `%odd`, and `%c0`, `%c1` and so on. The result is in decimal, with `?` after
/// a disputed lane and `-` for an unspecified one; or else it says why the run
/// is undefined.
inline std::string run(const std::string &body, const std::string &type = "i32",
                       Where where = {}) {
  std::string text = "func.func @f(%m: memref<2xi32>) -> " + type + " {\n";
  for (int number : {0, 1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64, 99})
    text += llvm::formatv("%c{0} = arith.constant {0} : i32\n", number);
  text += "%lane = gpu.lane_id\n"
          "%id = arith.index_cast %lane : index to i32\n"
          "%odd = arith.trunci %id : i32 to i1\n" +
          body + "\nreturn %r : " + type + "\n}";
  PartialConfig flags;
  if (where.threads)
    flags.threads = where.threads;
  Case program = parseCase(text, where.target, flags);
  if (llvm::Error error = program.checkSupported())
    return "unsupported: " + toString(std::move(error));

  Evaluation evaluation = evaluate(program, makeInputs(program, 0));
  if (evaluation.undefined)
    return "undefined: " +
           llvm::StringRef(*evaluation.undefined).split(": ").second.str();
  Strings lanes;
  for (Lane lane : llvm::ArrayRef(evaluation.outputs.back().values)
                       .drop_front(where.first)
                       .take_front(where.count))
    lanes.push_back(lane.state == State::Unspecified
                        ? "-"
                        : std::to_string(lane.bits) +
                              (lane.isDefined() ? "" : "?"));
  return llvm::join(lanes, " ");
}

/// Runs `body`, which defines `%v`, where `condition` holds. Others get 99.
inline std::string under(const std::string &condition,
                         const std::string &body) {
  return "%r = scf.if " + condition + " -> i32 {\n" + body +
         "\nscf.yield %v : i32 } else { scf.yield %c99 : i32 }";
}

} // namespace lanefuzz::test

#endif // LANEFUZZ_TESTS_REFERENCE_RUN_H
