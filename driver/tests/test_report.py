"""The reports, with the HTML one in headless Chromium."""

import json
import shutil
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

from fake_nights import AGREES, STILL_FAILS, finding, run_fake_night
from lanefuzz_nightly.formats import Build, Finding, Replayed, Steering, Tally
from lanefuzz_nightly.output import open_output
from lanefuzz_nightly.records import CaseReplay, Regression
from lanefuzz_nightly.report.publish import publish

MARKUP = "</pre></title>\"'><script>document.title='run'</script><img src=x onerror=alert(1)>"
UNPRINTABLE = f"{MARKUP} ]]> ``` [link](x) {{{{ 7*7 }}}}\x1b[31m\x00"


def lane(number):
    """Lanes 1 and 2 should swap, and read themselves."""
    wrong = number in (1, 2)
    reads = {"should_read": 3 - number, "did_read": number} if wrong else {}
    return {"expected": MARKUP, "actual": MARKUP, "state": "defined", "wrong": wrong} | reads


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """After three nights, with users' and compilers' text wherever it can be."""
    wave = {"output": MARKUP, "first_thread": 0, "lanes": [lane(number) for number in range(64)]}
    texts = {key: MARKUP for key in ("blame", "blame_kind", "explanation", "target", "device")}
    with_markup = finding(
        "fresh", MARKUP, reason=UNPRINTABLE, commands=[MARKUP], lanes=wave, **texts
    )
    case = {key: MARKUP for key in ("file", "function", "target", "reason")}
    types = {"dpp": {"i32": 1200, "vector<2xi8>": 0}}
    with open_output(tmp_path_factory.mktemp("report")) as output:
        history = output.history
        run_fake_night(history, [finding("back"), finding("fixed"), finding("old")])
        run_fake_night(history, replayed={"back": AGREES, "fixed": STILL_FAILS, "old": STILL_FAILS})
        digest = run_fake_night(
            history,
            [with_markup],
            {"back": STILL_FAILS, "fixed": AGREES, "old": STILL_FAILS},
            build=Build(version="23", description=MARKUP, revision=MARKUP),
            regressions=[Regression(what="gpu.rotate", where=["sm_90"], reason=UNPRINTABLE)],
            corpus=[Replayed(**case, verdict="crash", expected="agree", status="new")],
            operations={"gfx942": {"dpp": True, "add": True}, "sm_90": {"add": False}},
            tallies={"gfx942": Tally(programs=1500, rows={"dpp": 1200}, coverage=types)},
        )
        publish(digest, output)
        return output.root


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


def visit(browser, out):
    """Without the page's own policy, which would hide a lack of escaping."""
    page = browser.new_page(offline=True, bypass_csp=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((out / "index.html").as_uri())
    assert requests == [page.url]
    return page


def test_text_stays_text(browser, out):
    page = visit(browser, out)
    assert page.locator("script, img").count() == 0
    assert page.title().startswith("lanefuzz night 3")
    card = page.locator(".finding.new")
    for part in (".case", ".commands", ".explanation"):
        assert card.locator(part).inner_text() == MARKUP
    assert MARKUP in page.locator("header").inner_text()
    assert "{{ 7*7 }}\\x1b[31m\\x00" in card.locator(".reason").inner_text()


def test_new_findings_come_first_and_are_expanded(browser, out):
    page = visit(browser, out)
    assert page.locator("h2").evaluate_all("all => all.map(each => each.parentNode.id)") == [
        "findings",
        "coverage",
        "trends",
    ]
    badges = page.locator(".finding .badge").all_inner_texts()
    assert badges == ["new", "back", "still there", "fixed"]
    assert [case.is_visible() for case in page.locator(".case").all()] == [True, True, False, False]
    page.locator(".finding.fixed > summary").click()
    assert page.locator(".finding.fixed .case").is_visible()
    page.locator(".finding.fixed").get_by_role("link", name="original.mlir").wait_for()
    for link in page.locator(".files a").all():
        assert (out / link.get_attribute("href")).is_file()


def test_the_wave_shows_where_wrong_lanes_read(browser, out):
    page = visit(browser, out)
    assert page.locator(".wave .lane").count() == 64
    assert page.locator(".wave .lane.wrong text").all_text_contents() == ["1", "2"]
    ends = "all => all.map(each => [+each.dataset.from, +each.dataset.to])"
    assert page.locator("path.should").evaluate_all(ends) == [[2, 1], [1, 2]]
    assert page.locator("path.did").evaluate_all(ends) == [[1, 1], [2, 2]]


def test_coverage_and_trends(browser, out):
    page = visit(browser, out)
    rows = [row.locator("th, td").all_inner_texts() for row in page.locator(".heat tr").all()]
    assert rows == [
        ["", "gfx942", "sm_90"],
        ["all programs", "1,500", "0"],
        ["cross-lane forms checked, by type", "1/2", "0/0"],
        ["dpp", "1,200", ""],
        ["add", "0", "lacks"],
    ]
    assert page.locator("td.partial").get_attribute("title") == "not checked: vector<2xi8>"
    nights = page.locator(".chart").first.locator("g title").all_text_contents()
    assert len(nights) == 3
    assert nights[0].endswith("0 still there, 0 back, 3 new, 0 fixed")
    assert nights[2].endswith("1 still there, 1 back, 1 new, 1 fixed")


def test_the_report_of_a_real_night(browser, first_night):
    page = visit(browser, first_night.out)
    for each in first_night.result()["findings"].values():
        case = page.locator(f'[id="{each["folder"]}"] .case').text_content()
        assert case == first_night.read(each["folder"], "case.mlir").strip()
    assert page.locator(".wave .lane.wrong").count()
    assert page.locator(".heat td.heat5").count()


def test_junit_fails_only_for_what_is_new_or_back(out):
    root = ElementTree.parse(out / "junit.xml").getroot()
    outcomes = {case.get("name"): [each.tag for each in case] for case in root.iter("testcase")}
    assert [outcomes[name] for name in ("fresh", "back", "gpu.rotate", "old", "fixed")] == [
        ["failure"],
        ["failure"],
        ["failure"],
        ["skipped"],
        [],
    ]
    assert root.get("failures") == "4"
    assert MARKUP in root.find(".//testcase[@name='fresh']/failure").text


def test_markdown_keeps_text_in_code_spans(out):
    tokens = MarkdownIt().parse((out / "summary.md").read_text())
    parts = [part for token in tokens for part in token.children or [token]]
    assert {part.type for part in parts if "script" in part.content} == {"code_inline"}
    assert not [part for part in parts if part.type.startswith(("html", "link"))]
    assert any("1 new, 1 back, 1 still there, 1 fixed, 2 regressions" in p.content for p in parts)


LINK = "https://example.org/issues/1?a=b&c='d'"


@pytest.fixture(scope="module")
def known_bugs(tmp_path_factory):
    """After a night with known bugs, findings that do not fail alone, and lost coverage."""
    similar = {
        "name": "old",
        "title": "Old bug",
        "link": "javascript:alert(1)",
        "difference": MARKUP,
    }
    found = [
        finding("known", known=True, known_as="bug", known_title=MARKUP, known_link=LINK),
        finding("similar", resembles=similar, blame="cse", blame_confirmed=False),
        finding("batch", reproduces="in-batch"),
        finding("flaky", reproduces="sometimes"),
    ]
    case = {"function": "f", "target": "sm_90", "verdict": "unsupported", "reason": ""}
    corpus = [
        Replayed(
            **case, file=status, expected="agree", status=status, lost_coverage=f"why {status}"
        )
        for status in ("new", "skipped")
    ]
    lost = CaseReplay(verdict="unsupported", status="skipped", lost_coverage="why old")
    with open_output(tmp_path_factory.mktemp("known_bugs")) as output:
        run_fake_night(output.history, [finding("old")])
        digest = run_fake_night(
            output.history,
            found,
            {"old": lost},
            corpus=corpus,
            operations={"gfx942": {}},
            tallies={"gfx942": Tally(programs=9, steering=Steering(removed=1234))},
        )
        publish(digest, output)
        return output.root


@pytest.mark.parametrize("name", ["index.html", "summary.md", "junit.xml"])
def test_each_report_has_known_bugs_and_lost_coverage(known_bugs, name):
    text = (known_bugs / name).read_text()
    for part in (
        "Known bug: ",
        "https://example.org/issues/1",
        "Resembles a known bug, but is not shown to be it: Old bug",
        "miscompile on gfx942, only in a batch",
        "miscompile on gfx942, only sometimes",
        "no longer checked: why new",
        "no longer checked: why skipped",
    ):
        assert part in text
    assert "javascript" not in text and "in cse" not in text
    if name != "junit.xml":
        assert "no longer checked: why old" in text
        assert "1,234 skipped to avoid known bugs" in text


def test_a_known_bugs_title_stays_text_in_html(browser, known_bugs):
    page = visit(browser, known_bugs)
    assert page.locator("script, img").count() == 0
    assert page.locator(".known").inner_text() == MARKUP
    assert [link.get_attribute("href") for link in page.locator(".remark a").all()] == [LINK]


def test_a_known_bugs_title_stays_text_in_markdown(known_bugs):
    tokens = MarkdownIt().parse((known_bugs / "summary.md").read_text())
    parts = [part for token in tokens for part in token.children or [token]]
    assert {part.type for part in parts if "script" in part.content} == {"code_inline"}
    assert [part.attrs["href"] for part in parts if part.type == "link_open"] == [LINK]


def test_night_json_names_the_known_bug(known_bugs):
    result = json.loads((known_bugs / "night.json").read_text())["toolchains"]["trunk"]
    known = result["findings"]["known"]
    assert (known["known_as"], known["known_title"], known["known_link"]) == ("bug", MARKUP, LINK)
    assert result["findings"]["batch"]["reproduces"] == "in-batch"
    assert result["steering"]["removed"] == 1234


@pytest.mark.parametrize(
    "link", ["javascript:x", "//x", "file:///x", " https://x", "https://x> <b", "https://x\n", ""]
)
def test_only_web_links_are_kept(link):
    text = finding("a", known_link=link)["finding.json"].data
    assert Finding.model_validate_json(text).known_link is None
