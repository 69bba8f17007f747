// The syntax of `gpu.ballot`.

#include "ir/GpuBallot.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace lanefuzz {
namespace {

class BallotOp : public Op<BallotOp, OpTrait::ZeroRegions, OpTrait::OneResult,
                           OpTrait::ZeroSuccessors, OpTrait::OneOperand> {
public:
  using Op::Op;
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BallotOp)

  static StringRef getOperationName() { return gpuBallotName; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  // These three hide the base class's methods, as MLIR expects.
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    OpAsmParser::UnresolvedOperand predicate;
    return failure(parser.parseOperand(predicate) ||
                   parser.parseOptionalAttrDict(state.attributes) ||
                   parser.parseColonType(state.types.emplace_back()) ||
                   parser.resolveOperand(predicate,
                                         parser.getBuilder().getI1Type(),
                                         state.operands));
  }

  void print(OpAsmPrinter &printer) {
    printer << " " << getOperand();
    printer.printOptionalAttrDict((*this)->getAttrs());
    printer << " : " << (*this)->getResultTypes();
  }

  LogicalResult verify() {
    if (!getOperand().getType().isSignlessInteger(1) ||
        !(*this)->getResult(0).getType().isSignlessInteger())
      return emitOpError("takes an i1 and gives a signless integer");
    return success();
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)
};

} // namespace

void registerGpuBallot(MLIRContext &context) {
  auto *dialect = context.getOrLoadDialect<gpu::GPUDialect>();
  if (!context.isOperationRegistered(gpuBallotName))
    RegisteredOperationName::insert<BallotOp>(*dialect);
}

} // namespace lanefuzz
