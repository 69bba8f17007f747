"""Writes all reports of a night."""

from lanefuzz_nightly.folders import File
from lanefuzz_nightly.output import Output
from lanefuzz_nightly.report.data import render_json
from lanefuzz_nightly.report.digest import Digest
from lanefuzz_nightly.report.html import render_html
from lanefuzz_nightly.report.junit import render_junit
from lanefuzz_nightly.report.summary import render_markdown, render_text
from lanefuzz_nightly.text import printable

_REPORTS = {
    "index.html": render_html,
    "junit.xml": render_junit,
    "summary.md": render_markdown,
    "night.json": render_json,
}


def publish(digest: Digest, output: Output) -> None:
    # The terminal comes first, since it works on a full disk too.
    print(render_text(digest), flush=True)
    for item in digest.items:
        output.export(item.toolchain, item.folder, item.entry.hits)
    for name, render in _REPORTS.items():
        output.write(name, File(render(digest).encode()))
    print(printable(f"Report: {output.root / 'index.html'}"), flush=True)
