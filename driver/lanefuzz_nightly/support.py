"""What a toolchain compiles, and what it no longer does."""

from collections.abc import Iterator

from lanefuzz_nightly.formats import SupportedOps, TargetSupport
from lanefuzz_nightly.records import Regression


def _operation_of(form: str) -> str:
    """A form is an operation, or one of its types, as in `arith.addi : i8`."""
    return form.partition(" : ")[0]


def operations_of(target: TargetSupport) -> dict[str, bool]:
    """Whether some selector compiles each operation that the target has."""
    selectors = target.selectors.values()
    lacking = {_operation_of(form): False for each in selectors for form in each.lacking}
    return lacking | {name: True for each in selectors for name in each.supported}


def _lost_forms(before: SupportedOps, now: SupportedOps) -> Iterator[tuple[str, str]]:
    """If a whole operation is lost, its types are not listed one by one."""
    for form in now.lacking:
        operation = _operation_of(form)
        if form in before.lacking or operation not in before.supported:
            continue
        if form == operation:
            crashes = (why for each, why in now.crashes.items() if _operation_of(each) == form)
            yield form, next(crashes, "")
        elif operation in now.supported:
            yield form, now.crashes.get(form, "")


def find_regressions(
    before: dict[str, TargetSupport], targets: list[TargetSupport]
) -> list[Regression]:
    """Only what was tried on both nights is compared."""
    lost: dict[str, Regression] = {}

    def note(what: str, where: str, reason: str) -> None:
        lost.setdefault(what, Regression(what=what, where=[], reason=reason)).where.append(where)

    for target in targets:
        old = before.get(target.name)
        if not old or not old.fuzzable:
            continue
        if not target.fuzzable:
            note(f"the target {target.name}", target.name, target.reason)
            continue
        for selector, operations in target.selectors.items():
            where = target.name + (" with GlobalISel" if selector == "global" else "")
            for form, reason in _lost_forms(old.selectors.get(selector, operations), operations):
                note(form, where, reason)
    return list(lost.values())
