import re
import subprocess
from dataclasses import replace
from html import escape
from html.parser import HTMLParser

import pytest
from report_samples import audit_of, document, hostile, long_formulas, paper, proved
from test_printing import EXAMPLES

from derivlint.report import html, mathml, picture
from derivlint.report.outline import Outline
from derivlint.symbolic.model.audit import CheckedStep, Finding, Repair
from derivlint.symbolic.model.derivation import Replacement
from derivlint.symbolic.terms.term import Op

PAYLOADS = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "</title></style></svg></math>--><script>alert(1)</script>",
    r"\text{<script>alert(1)</script>}\operatorname{<script>}\href{javascript:alert(1)}{x}",
    "\x1b[2J\udcff{{ 7 * 7 }}",
]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


@pytest.fixture(scope="module")
def report():
    return html.render(paper())


def test_the_page_opens_with_the_verdict_and_ends_with_the_correction(report):
    headings = re.findall("<h2>(.*?)</h2>", report)
    assert headings[:6] == [
        "What stands",
        "What falls",
        "What to change",
        "What is open",
        "How the steps lead to the results",
        "Findings",
    ]
    assert headings[-2:] == ["Numbers", "The corrected derivation"]


def test_the_page_is_self_contained_and_its_links_lead_somewhere(report):
    page = Page(report)
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert {link.removeprefix("#") for link in page.values("href")} <= set(ids)
    assert [source[:18] for source in page.values("src")] == ["data:image/svg+xml"]


def test_the_same_audit_gives_the_same_page(report):
    assert html.render(paper()) == report


def test_the_fault_is_highlighted_against_its_repair(report):
    assert re.search(r'class="wrong">.*?−.*?class="right">', report, re.DOTALL)


def test_the_corrected_derivation_has_the_mended_line(report):
    corrected = Page(report.partition("The corrected derivation")[2]).text
    assert "a^{2} + 2ab + b^{2}" in corrected
    assert "- 2ab" not in corrected


@pytest.mark.parametrize("payload", PAYLOADS)
def test_text_stays_text(payload):
    page = Page(html.render(hostile(payload)))
    assert "script" not in page.tags
    assert page.tags.count("img") == page.tags.count("svg") == 1
    assert not any(name.startswith("on") for name, _ in page.attributes)
    assert all(link.startswith("#") for link in page.values("href"))
    assert payload in page.text or not payload.isprintable()
    assert b"\x1b" not in page.text.encode()


def test_a_fragment_keeps_its_styles_and_links_to_itself():
    one, other = html.fragment(document()), html.fragment(replace(document(), steps=document().steps[:3], findings=()))
    assert not {"html", "body", "head"}.intersection(Page(one).tags)
    assert set(Page(one).values("id")).isdisjoint(Page(other).values("id"))
    selectors = re.findall(r"([^{}]+)\{", one.partition("<style>")[2].partition("</style>")[0])
    assert all(selector.strip().startswith((".derivlint", "@media")) for selector in selectors)


def test_a_document_without_formulas_says_so():
    assert "no displayed formulas" in html.render(audit_of([], files=("a.tex",)))


def test_every_kind_of_term_is_typeset():
    assert [tex for _, tex, _ in EXAMPLES if "<code>" in mathml.formula(tex, True)] == []


def test_a_malformed_formula_is_shown_as_text():
    assert mathml.formula(r"\frac{a<b") == r"<code>\frac{a&lt;b</code>"


def test_rails_join_a_result_to_the_rows_that_it_rests_on():
    drawn = picture.draw(Outline(paper()))
    rows = {chip.entry.step.id: chip.y // picture.ROW for chip in drawn.chips}
    rails = [([y // picture.ROW for _, y in rail.starts], rail.tip[1] // picture.ROW) for rail in drawn.rails]
    assert rails == [([rows["1.1"]], rows["result-1"]), ([rows["2"], rows["result-1"]], rows["result-2"])]


def test_the_picture_of_a_long_document_keeps_the_refuted_steps():
    refuted, *_, sound = document().steps
    entries = [replace(sound, step=replace(sound.step, id=str(n), group=str(n))) for n in range(1000)]
    drawn = picture.draw(Outline(audit_of([*entries, refuted])))
    assert drawn.chips[-1].entry is refuted
    assert len(drawn.chips) + drawn.omitted == 1001
    assert len(drawn.chips) < 50


def test_in_a_browser_nothing_runs_off_a_phone(program, tmp_path):
    # The report may run no script, so a host page frames it at a phone's width and measures it.
    report = html.render(long_formulas()).replace("content-visibility: auto", "")
    measure = """
        const page = this.contentDocument;
        const maths = [...page.querySelectorAll('math')].filter(math => !math.closest('.wide'));
        const right = Math.max(page.documentElement.scrollWidth, ...maths.map(m => m.getBoundingClientRect().right));
        document.body.textContent = `formulas ${maths.length} right ${Math.ceil(right)}`"""
    host = tmp_path / "host.html"
    frame = f'<iframe width="360" height="9000" srcdoc="{escape(report)}" onload="{escape(measure)}"></iframe>'
    host.write_text(f'<meta charset="utf-8"><body>{frame}', encoding="utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--dump-dom"]
    command = [program("chromium"), *flags, f"--user-data-dir={tmp_path / 'profile'}", host.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    formulas, right = map(int, re.search(r"formulas (\d+) right (\d+)", dom).groups())
    assert formulas > 50
    assert right <= 360


def test_a_repaired_relation_sign_is_highlighted_and_carried_into_the_correction():
    audit = document()
    entry = replace(audit.steps[0], step=replace(audit.steps[0].step, relation=Op.GE))
    mended = CheckedStep(replace(entry.step, relation=Op.LE), proved())
    line = entry.step.after
    repair = Repair("relation", line, Replacement(r"\geq", r"\leq"), line.term, line.term, (mended,), Op.LE)
    page = html.render(audit_of([entry], [Finding(("1.1",), "The sign is wrong.", repair)]))
    assert re.search(r'class="wrong">.{0,40}≥.*class="right">.{0,40}≤', page, re.DOTALL)
    assert r"\leq" in page.partition("The corrected derivation")[2]
