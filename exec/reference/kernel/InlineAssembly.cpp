// Reads inline assembly that does nothing but keep the compiler from moving
// code.

#include "exec/reference/kernel/Step.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace lanefuzz::kernelref {

static bool hasOnlyComments(StringRef text, bool isAmd) {
  return all_of(split(text, '\n'), [&](StringRef line) {
    line = line.trim();
    return line.empty() || line.starts_with("//") ||
           (isAmd && line.starts_with(";"));
  });
}

/// An output is anything, unless it is the only one and is tied to an input.
void evaluateInlineAssembly(Step &step) {
  const auto &assembly =
      *cast<InlineAsm>(cast<CallBase>(step.op).getCalledOperand());
  InlineAsm::ConstraintInfoVector constraints = assembly.ParseConstraints();
  // A named register can be one that the rest of the code relies on.
  if (!hasOnlyComments(assembly.getAsmString(), step.execution.isAmd) ||
      any_of(constraints,
             std::mem_fn(&InlineAsm::ConstraintInfo::isIndirect)) ||
      assembly.getConstraintString().contains_insensitive("{exec"))
    return step.execution.stop(KernelEvaluation::Status::Unsupported, nullptr,
                               "inline assembly");
  giveAnything(step);
  if (step.op.getType()->isVoidTy() || step.op.getType()->isStructTy() ||
      constraints.front().MatchingInput != 1 ||
      step.op.getOperand(0)->getType() != step.op.getType() ||
      step.op.getType()->isIntOrIntVectorTy(1))
    return;
  // A scalar register holds one value for all lanes.
  StringRef kind = constraints.front().Codes.front();
  if (kind == "s" || kind.starts_with("{s"))
    for (unsigned part = 0; part < step.out.parts(); ++part)
      for (unsigned lane : step.active)
        if (step.in[0][part][lane].bits !=
            step.in[0][part][step.active.lowest()].bits)
          return;
  passOn(step);
}

} // namespace lanefuzz::kernelref
