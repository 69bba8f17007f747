// Prints and inspects cases.

#include "ir/Case.h"

#include "ir/ArgsAndResults.h"
#include "ir/ControlFlow.h"
#include "ir/OpTable.h"
#include "ir/WholeWave.h"
#include "support/Error.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;

namespace lanefuzz {

std::string printUnverified(Operation *op, bool genericForm) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(
      stream,
      OpPrintingFlags().assumeVerified().useLocalScope().printGenericOpForm(
          genericForm));
  return text;
}

std::string locationPrefix(Location location) {
  auto inFile = location->findInstanceOf<FileLineColLoc>();
  if (!inFile)
    return "";
  return llvm::formatv("{0}:{1}:{2}: ", inFile.getFilename().getValue(),
                       inFile.getLine(), inFile.getColumn());
}

std::string Case::print() const {
  MLIRContext *context = function().getContext();
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(context));
  module.get()->setAttr(configAttrName, toAttribute(config, context));
  module->push_back(function().clone());
  return printUnverified(*module) + "\n";
}

unsigned Case::countOperations() const {
  unsigned count = 0;
  function().getBody().walk([&](Operation *op) {
    count += !op->hasTrait<OpTrait::ConstantLike>() &&
             !op->hasTrait<OpTrait::IsTerminator>();
  });
  return count;
}

llvm::Error Case::checkSupported() const {
  if (llvm::Error error = checkPorts(function()))
    return error;

  const Target &target = *config.pipeline.target;
  for (const Port &port : portsOf(function()))
    if (!targetHasType(target, port.type))
      return makeError("{0} has the type {1}, which {2} lacks", port.name(),
                       port.type, target.name);

  Operation *unknown = nullptr;
  function().getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    bool known = isStructuredTerminator(op) || findRow(op, target);
    if (known && op->getParentRegion()->hasOneBlock())
      return WalkResult::advance();
    unknown = op;
    return WalkResult::interrupt();
  });
  if (!unknown)
    return findWholeWaveOperations(*this).takeError();
  if (!unknown->getParentRegion()->hasOneBlock())
    return makeError("control flow other than `scf`");
  return llvm::createStringError(whyNoRow(unknown, target));
}

} // namespace lanefuzz
