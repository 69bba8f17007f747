// Runs the reference again, and prints what it computes on the way.

#include "tools/Trace.h"

#include "oracle/LaneGrid.h"

#include "mlir/IR/AsmState.h"

using namespace llvm;

namespace lanefuzz {

raw_ostream *traceStream(const Options &options) {
  if (!options.traces)
    return nullptr;
  return options.json ? &errs() : &outs();
}

void printTrace(raw_ostream &stream, const Case &program, unsigned set) {
  if (errorToBool(program.checkSupported()))
    return;
  Observations observations;
  evaluate(program, makeInputs(program, set), referenceStepBudget,
           &observations);
  mlir::func::FuncOp function = program.function();
  mlir::AsmState names(function,
                       mlir::OpPrintingFlags().assumeVerified().skipRegions());
  auto show = [&](mlir::Value value, Port::Kind kind, unsigned position) {
    auto found = observations.find(value);
    if (found != observations.end() && isValueType(value.getType()))
      printOutput(stream, {{kind, position, value.getType()}, found->second});
  };
  stream << formatv("Trace of @{0} on {1}, with input set {2}:\n",
                    function.getName(), program.config.pipeline.target->name,
                    set);
  for (mlir::BlockArgument argument : function.getArguments())
    show(argument, Port::Kind::Lane, argument.getArgNumber());
  function.walk([&](mlir::Operation *op) {
    if (op->getNumResults() == 0)
      return;
    std::string text;
    raw_string_ostream line(text);
    op->print(line, names);
    stream << StringRef(text).trim() << "\n";
    for (mlir::OpResult result : op->getResults())
      show(result, Port::Kind::Result, result.getResultNumber());
  });
}

void printTrace(raw_ostream &stream, const KernelCase &program,
                KernelOracle &oracle, unsigned set) {
  stream << formatv("Trace of @{0} on {1}, with input set {2}:\n", program.name,
                    program.target().name, set);
  KernelOptions options = oracle.referenceOptions();
  options.trace = &stream;
  evaluateKernel(oracle.kernel(), program.target(),
                 program.makeLaunch(oracle.kernel(), set), options);
}

unsigned firstDefinedSet(const KernelCase &program, KernelOracle &oracle) {
  for (unsigned set : seq(program.countInputSets()))
    if (oracle.referenceRun(set).evaluation.status ==
        KernelEvaluation::Status::Defined)
      return set;
  return 0;
}

} // namespace lanefuzz
