// Remembers which forms have compiled.

#include "oracle/BatchFailurePredictor.h"

#include "ir/ArgsAndResults.h"
#include "ir/OpTable.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace lanefuzz {

/// As hashes, which outlive the program's context.
static SmallVector<size_t, 64> formsOf(const Case &program) {
  const Pipeline &pipeline = program.config.pipeline;
  SmallVector<size_t, 64> forms;
  program.function().walk([&](Operation *op) {
    if (op->getNumRegions() || !op->getNumResults() ||
        !isValueType(op->getResult(0).getType()))
      return;
    Type type = op->getResult(0).getType();
    forms.push_back(llvm::hash_combine(
        pipeline.target, pipeline.selector, tableNameOf(op), elementBits(type),
        elementCount(type), isa<FloatType>(getElementTypeOrSelf(type))));
  });
  return forms;
}

void BatchFailurePredictor::note(const Case &program, bool compiled) {
  for (size_t form : formsOf(program))
    hasCompiled[form] |= compiled;
}

bool BatchFailurePredictor::isUnproven(const Case &program) const {
  return llvm::any_of(formsOf(program), [&](size_t form) {
    auto known = hasCompiled.find(form);
    return known == hasCompiled.end() || !known->second;
  });
}

bool BatchFailurePredictor::isLikelyToFail(const Case &program) const {
  return llvm::any_of(formsOf(program), [&](size_t form) {
    auto known = hasCompiled.find(form);
    return known != hasCompiled.end() && !known->second;
  });
}

bool namesKernel(StringRef log, StringRef kernel) {
  for (StringRef rest : llvm::drop_begin(llvm::split(log, kernel)))
    if (rest.empty() || !(llvm::isAlnum(rest.front()) || rest.front() == '_'))
      return true;
  return false;
}

} // namespace lanefuzz
