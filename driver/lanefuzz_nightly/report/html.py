"""The HTML report: one file, with no script and nothing to fetch."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lanefuzz_nightly.report import charts, wave
from lanefuzz_nightly.report.digest import Digest
from lanefuzz_nightly.text import counted, printable


def _finalize(value: object) -> object:
    return value if isinstance(value, Markup) else printable(str(value))


def render_html(digest: Digest) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(charts=charts, wave=wave, counted=counted)
    environment.filters["thousands"] = "{:,}".format
    return environment.get_template("report.html").render(digest=digest)
