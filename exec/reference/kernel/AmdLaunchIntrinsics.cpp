// Reads AMD's intrinsics that tell of the launch, its barriers and its hints.

#include "exec/reference/kernel/Wave.h"

#include "llvm/IR/Constants.h"

using namespace llvm;

namespace lanefuzz::kernelref {

/// A function with the attribute "amdgpu-no-..." is not passed that input.
/// A kernel always gets the ids along x.
static void requireInput(Step &step) {
  if (step.name.ends_with(".id.x") &&
      cast<Instruction>(step.op).getFunction() == &step.execution.kernel)
    return;
  std::string attribute = "amdgpu-no-" + step.name.split('.').second.str();
  replace(attribute, '.', '-');
  if (cast<Instruction>(step.op).getFunction()->hasFnAttribute(attribute) ||
      step.execution.kernel.hasFnAttribute(attribute))
    step.undefined("runs under the attribute " + attribute);
}

static unsigned axisOf(const Step &step) { return step.name.back() - 'x'; }

static void workitemId(Step &step) {
  requireInput(step);
  for (unsigned lane : step.active)
    step.out[0][lane] = Scalar::exact(step.wave->threadOf(lane)[axisOf(step)]);
}

static void workgroupId(Step &step) {
  requireInput(step);
  const Execution &execution = step.execution;
  step.fill(Scalar::exact(
      execution.launch.grid.at(execution.group.number)[axisOf(step)]));
}

static void argumentPointer(Step &step) {
  if (cast<Instruction>(step.op).getFunction() != &step.execution.kernel)
    return step.fill(Scalar::poison(64));
  step.fill(Memory::pointerTo(step.execution.argumentSegment(), 0, 64));
}

static void implicitArgumentPointer(Step &step) {
  requireInput(step);
  Object &segment = step.execution.argumentSegment();
  step.fill(
      Memory::pointerTo(segment, step.execution.implicitArgumentsOffset, 64));
}

static void dispatchPointer(Step &step) {
  requireInput(step);
  step.fill(Memory::pointerTo(step.execution.dispatchPacket(), 0, 64));
}

/// The pass that lays out shared variables numbers the kernels.
static void kernelId(Step &step) {
  const MDNode *id =
      step.execution.kernel.getMetadata("llvm.amdgcn.lds.kernel.id");
  const auto *number =
      id && id->getNumOperands() == 1
          ? mdconst::dyn_extract_or_null<ConstantInt>(id->getOperand(0))
          : nullptr;
  number ? step.fill(Scalar::exact(uint32_t(number->getZExtValue())))
         : giveAnything(step);
}

void testSpace(Step &step, Object::Space space) {
  mapElements(step, [&](unsigned, unsigned lane) {
    const Scalar &pointer = step.in[0][0][lane];
    const Object *object = step.execution.memory.objectOf(pointer);
    Uncertainty uncertainty = pointer.uncertainty;
    if (object && pointer.note != Note::PointerToAnything)
      uncertainty.cause = Cause::None;
    else if (!object && (pointer.bits || !step.execution.isAmd))
      uncertainty.add({Cause::Address});
    return Scalar::exact(object && object->space == space)
        .weakened(uncertainty, 1);
  });
}

/// The barrier of the workgroup has the number -1.
static bool isWorkgroupBarrier(Step &step) {
  if (step.immediate(0) != maskOf(step.in[0].width()))
    step.unsupported("names a barrier other than the workgroup's");
  return !step.execution.isStopped();
}

void addAmdLaunchIntrinsics(IntrinsicTable &table) {
  addIntrinsics(
      table, "amdgcn.",
      {
          {"workitem.id.*", workitemId},
          {"workgroup.id.*", workgroupId},
          {"wave.id",
           [](Step &step) {
             step.fill(Scalar::exact(step.wave->numberInGroup));
           }},
          {"wavefrontsize",
           [](Step &step) {
             step.fill(Scalar::exact(step.execution.target.waveSize));
           }},
          {"kernarg.segment.ptr", argumentPointer},
          {"implicitarg.ptr", implicitArgumentPointer},
          {"dispatch.ptr", dispatchPointer},
          {"lds.kernel.id", kernelId},
          {"is.shared",
           [](Step &step) { testSpace(step, Object::Space::Shared); }},
          {"is.private",
           [](Step &step) { testSpace(step, Object::Space::Private); }},
          {"addrspacecast.nonnull", castAddressSpace},
          {"s.barrier", [](Step &step) { step.wave->passBarrier(step); }},
          {"s.barrier.signal",
           [](Step &step) {
             if (isWorkgroupBarrier(step))
               step.wave->arriveAtBarrier(step);
           }},
          {"s.barrier.wait",
           [](Step &step) {
             if (isWorkgroupBarrier(step))
               step.wave->waitAtBarrier();
           }},
          {"wave.barrier",
           [](Step &step) { step.wave->synchronize(step, step.active); }},
          {"unreachable",
           [](Step &step) {
             step.undefinedIn(step.active.lowest(), "is reached");
           }},
      });
  for (StringRef name :
       {"s.waitcnt", "s.wait.*", "s.sleep", "s.sleep.var", "s.nop", "s.setprio",
        "sched.barrier", "sched.group.barrier", "iglp.opt", "s.incperflevel",
        "s.decperflevel", "s.dcache.*", "buffer.wbinvl1", "buffer.wbinvl1.*",
        "s.prefetch.data"})
    table[("amdgcn." + name).str()] = doNothing;
  for (StringRef name : {"s.memtime", "s.memrealtime", "s.getpc", "s.getreg",
                         "dispatch.id", "queue.ptr", "groupstaticsize"})
    table[("amdgcn." + name).str()] = giveAnything;
}

} // namespace lanefuzz::kernelref
