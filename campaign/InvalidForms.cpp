// Compiles forms that the table does not claim.

#include "campaign/InvalidForms.h"

#include "ir/Context.h"
#include "ir/Load.h"
#include "lowering/backends/Descriptor.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static Strings formsFor(const Target &target, bool hasGpuBallot) {
  Strings forms;
  if (hasGpuBallot)
    for (unsigned bits : oddBallotWidths)
      forms.push_back(formatv("gpu.ballot %p : i{0}", bits));
  append_range(forms, descriptorOf(target).formsToRefuse());
  return forms;
}

static std::string caseAround(StringRef form) {
  return formatv("func.func @refusal(%x: i32, %p: i1) -> i4 {{\n"
                 "  %all = {0}\n"
                 "  %low = arith.trunci %all : {1} to i4\n"
                 "  return %low : i4\n}\n",
                 form, form.rsplit(' ').second);
}

Expected<std::vector<InvalidForm>> tryInvalidForms(Toolchain &toolchain,
                                                   const Config &config) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::vector<InvalidForm> invalidForms;
  for (const std::string &form : formsFor(
           *config.pipeline.target, toolchain.mlirSpelling().hasGpuBallot)) {
    InvalidForm &tried = invalidForms.emplace_back(
        InvalidForm{form, InvalidForm::Kind::Declined});
    std::string text = caseAround(form);
    auto cases = expectedToOptional(loadCases({text, "refusal"}, {}, *context));
    if (!cases)
      continue;
    Case program = cases->front().in(config);
    Expected<Compilation> compilation =
        toolchain.compile({toolchain.wrap(&program).text, config.pipeline});
    if (!compilation)
      return compilation.takeError();
    if (!compilation->failure)
      tried.kind = InvalidForm::Kind::Accepted;
    else if (!compilation->failure->isRefusal())
      tried = {form, InvalidForm::Kind::Crash,
               compilation->failure->tool + ": " +
                   compilation->failure->reason};
  }
  return invalidForms;
}

} // namespace lanefuzz
