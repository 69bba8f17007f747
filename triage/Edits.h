// The steps that the reducer can take. Each is found on one case and applied to
// a copy of it. An edit keeps the case valid; whether it keeps it defined and
// failing is for the oracle to say.

#ifndef LANEFUZZ_TRIAGE_EDITS_H
#define LANEFUZZ_TRIAGE_EDITS_H

#include "exec/reference/Reference.h"

#include "mlir/IR/IRMapping.h"

namespace lanefuzz {

/// The mapping leads from the case on which the edit was found to its copy.
using Edit = std::function<void(Case &copy, const mlir::IRMapping &)>;
using Edits = std::vector<Edit>;

struct EditSite {
  const Case &program;
  /// What the reference saw on the failing inputs. It is empty if the failure
  /// needs no run.
  const Observations &observed;
  /// What the user has fixed of the configuration.
  const PartialConfig &fixed;
};

/// Makes one value the only output.
Edits findSingleOutputs(const EditSite &site);
/// Deletes a result or a store.
Edits findDroppedOutputs(const EditSite &site);
/// Puts a region in the place of its branch or loop.
Edits findFlattenings(const EditSite &site);
/// Replaces a value by a new argument that holds what it held, or a constant.
Edits findReplacements(const EditSite &site);
/// Replaces a constant or a uniform argument by an argument for each lane.
/// Lanes that differ can show a fault that otherwise needs a branch to show.
Edits findFreedConstants(const EditSite &site);
/// Replaces a result by an operand.
Edits findBypasses(const EditSite &site);
/// Replaces an operation by a simpler row, or an immediate by a simpler value.
Edits findSimplerOperations(const EditSite &site);
/// Replaces a cross-lane operation by the simplest one, which moves nothing but
/// cannot be moved either. That is all that keeps some branches in place.
Edits findStandIns(const EditSite &site);
Edits findSimplerConfigs(const EditSite &site);

/// Gives each argument the values that it has in one set of inputs.
void pinAllInputs(Case &program, unsigned set);
/// With `keepOffsets`, an argument that leads to a source lane stays pinned.
void unpinInputs(Case &program, bool keepOffsets);
/// Replaces each result of these families of operations by an argument, which
/// holds what the reference saw on that set of inputs.
Case withoutFamilies(const Case &program, const Strings &families,
                     unsigned set);
/// Drops every output but this one.
void keepOutput(Case &program, const Port &output);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_EDITS_H
