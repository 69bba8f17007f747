"""The short summary, as Markdown for a CI page and as plain text for the terminal."""

import re
from collections.abc import Iterator

from lanefuzz_nightly.records import Status
from lanefuzz_nightly.report.digest import Digest, Item, Notice
from lanefuzz_nightly.text import one_line

# CI pages limit the size of a summary.
_MAX_LINES = 25


def _detail(item: Item) -> str:
    changed = item.entry.other_verdict and item.entry.note
    return f"{item.title}: {changed or item.finding.reason}"


def _notices(items: list[Item]) -> list[Notice]:
    return [
        Notice(item.toolchain, item.entry.signature, _detail(item), tuple(item.remarks))
        for item in items
    ]


def _sections(digest: Digest) -> Iterator[tuple[str, list[Notice], int]]:
    """Each title with its first lines, and the number of the others."""

    def findings(status: Status) -> list[Notice]:
        return _notices([item for item in digest.findings if item.entry.status == status])

    sections = {
        "Problems": digest.problems,
        "New": findings(Status.NEW),
        "Back": findings(Status.BACK),
        "Regressions": digest.regressions,
        "Lost coverage": digest.lost_coverage,
        "Fixed": findings(Status.FIXED),
        "Still there": findings(Status.STILL_THERE),
        "Corpus expectations that are out of date": digest.corpus_changes,
        "Spec gaps": _notices([item for item in digest.spec_gaps if item.entry.is_open]),
    }
    for title, notices in sections.items():
        if notices:
            yield title, notices[:_MAX_LINES], len(notices[_MAX_LINES:])


def _code(text: str) -> str:
    """In a code span there is no markup, no link and no mention."""
    line = one_line(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def render_markdown(digest: Digest) -> str:
    lines = [f"## lanefuzz, night {digest.night.number}", "", f"**{digest.headline}.**", ""]
    lines += [f"- {_code(run.toolchain)}: {_code(run.describe())}" for run in digest.runs]
    for title, notices, more in _sections(digest):
        lines += ["", f"### {title}", ""]
        for each in notices:
            where = (
                f" in {_code(each.toolchain)}" if len(digest.runs) > 1 and each.toolchain else ""
            )
            lines.append(f"- {_code(each.subject)}{where}: {_code(each.detail)}")
            for remark in each.remarks:
                link = f" <{remark.link}>" if remark.link else ""
                lines.append(f"  - {_code(remark.text)}{link}")
        lines += [f"- and {more} more"] if more else []
    return "\n".join(lines) + "\n"


def render_text(digest: Digest) -> str:
    lines = [f"{run.toolchain}: {one_line(run.describe())}" for run in digest.runs]
    for title, notices, more in _sections(digest):
        lines += ["", f"{title}:"]
        for each in notices:
            where = f" in {each.toolchain}" if len(digest.runs) > 1 and each.toolchain else ""
            lines += [f"  {one_line(each.subject)}{where}", f"    {one_line(each.detail, 600)}"]
            lines += [f"    {one_line(str(remark), 600)}" for remark in each.remarks]
        lines += [f"  and {more} more"] if more else []
    return "\n".join([*lines, "", f"Night {digest.night.number}: {digest.headline}."])
