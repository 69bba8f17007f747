"""JUnit XML. A test fails exactly where the night's exit status is not 0."""

from xml.etree import ElementTree

from lanefuzz_nightly.records import Run
from lanefuzz_nightly.report.digest import Digest, Item, corpus_notice
from lanefuzz_nightly.text import one_line, printable

_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


class _Suite:
    def __init__(self, parent: ElementTree.Element, name: str) -> None:
        self.name = name
        self.element = ElementTree.SubElement(parent, "testsuite", name=name)

    def add(self, group: str, name: str, outcome: str | None = None, text: str = "") -> None:
        case = ElementTree.SubElement(
            self.element, "testcase", classname=f"{self.name}.{group}", name=one_line(name)
        )
        if outcome:
            message = one_line(text.partition("\n")[0])
            ElementTree.SubElement(case, outcome, message=message).text = printable(text)


def _add_finding(suite: _Suite, item: Item) -> None:
    finding = item.finding
    outcome = "failure" if item.is_news else "skipped" if item.entry.is_open else None
    parts = [f"{item.entry.status}: {item.title}: {finding.reason}", *map(str, item.remarks)]
    parts += [
        finding.explanation or "",
        item.entry.note,
        item.case,
        "\n".join(item.commands),
        item.path,
    ]
    suite.add("findings", item.entry.signature, outcome, "\n\n".join(filter(None, parts)))


def _add_run(suite: _Suite, run: Run, digest: Digest) -> None:
    for item in digest.findings + digest.spec_gaps:
        if item.toolchain == run.toolchain:
            _add_finding(suite, item)
    for each in run.regressions:
        suite.add("support", each.what, "failure", each.detail)
    for line in run.corpus:
        passed = line.status in ("pass", "fixed")
        outcome = "failure" if run.is_regression(line) else None if passed else "skipped"
        explained = line.status == "new" or line.lost_coverage
        text = corpus_notice(run, line).detail if explained else line.status
        suite.add("corpus", line.name, outcome, text)
    for target, tally in run.tallies.items():
        suite.add("campaign", target, None if tally.checked else "skipped", "nothing was checked")
    for number, problem in enumerate(run.problems, 1):
        suite.add("problems", f"problem {number}", "error", problem.message)
    if digest.unfinished:
        suite.add("problems", "the night finishes", "error", digest.unfinished)


def render_junit(digest: Digest) -> str:
    root = ElementTree.Element("testsuites", name=f"lanefuzz night {digest.night.number}")
    for run in digest.runs:
        _add_run(_Suite(root, run.toolchain), run, digest)
    for element in [root, *root]:
        for key, tag in {"tests": "testcase", **_COUNTS}.items():
            element.set(key, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
