"""The reports that a referee reads: the HTML of a whole document, and the Markdown list."""

import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from report_samples import audit_of, document, hostile, paper, suspected
from test_report_html import PAYLOADS, Page

from derivlint.derivations.documents import read, sources
from derivlint.report import html, latex, markdown
from derivlint.symbolic.checker.auditing import check
from derivlint.symbolic.model import verdict
from derivlint.symbolic.model.audit import Audit, CheckedStep

PAPER = r"""\documentclass{article}
\numberwithin{equation}{section}
\begin{document}
\section{Introduction}
No formula stands here.
\section{Method}
\subsection{Squares}
Expanding both squares gives
\begin{align}
  (a + b)^2 - (a - b)^2 &= a^2 + 2ab + b^2 - (a^2 + 2ab + b^2) \\
                        &= 4ab
\end{align}
which is all that we need.
\[ u = (v + w \]
\subsection{Squares}
\begin{theorem} We have
\begin{equation} (c + 1)^2 = c^2 + 2c + 1 \end{equation}
\end{theorem}
\[ c + d \]
\end{document}
"""


def checked(text, name="paper.tex"):
    return check(read([sources.load_text(text, name)]))


@pytest.fixture(scope="module")
def audit():
    return checked(PAPER)


def test_the_page_opens_with_findings_and_suspects_and_then_follows_the_sections(audit):
    page = html.render(audit)
    assert re.findall("<h2.*?>(.*?)</h2>", page)[:3] == ["Findings", "Suspects", "The paper, display by display"]
    assert re.findall("<h([345])>(.*?)</h", page.partition('class="paper"')[2])[:3] == [
        ("3", "Method"),
        ("4", "Squares"),
        ("4", "Squares"),
    ]


def test_a_finding_has_its_printed_number_its_section_and_the_lines_around_it(audit):
    finding = Page(html.render(audit).partition('<section class="finding"')[2].partition("</section>")[0]).text
    assert "Eq. (2.1)" in finding and "Method / Squares" in finding
    assert "8Expanding both squares gives" in finding and "13which is all that we need." in finding
    assert "No formula" not in finding
    assert all(text in latex.render(audit) for text in ("Eq. (2.1)", "Expanding both squares"))


def test_an_unnumbered_display_is_found_by_the_number_before_it(audit):
    assert "After Eq. (2.2)" in html.render(audit).partition('<section class="suspect"')[2]


def test_each_sign_has_one_mark_with_its_evidence_behind_it(audit):
    page = html.render(audit)
    signs = re.findall(r'<details class="(\w+)" id="step-\d+">(.*?)</summary>(.*?)</details>', page, re.DOTALL)
    assert [status for status, _, _ in signs] == [entry.verdict.status for entry in audit.steps]
    assert [re.findall(r'"number">\((.*?)\)', row) for _, row, _ in signs] == [["2.1"], ["2.2"], [], ["2.3"]]
    assert "Counterexample" in signs[0][2] and "Finding" in signs[0][2] and "Method" in signs[3][2]
    assert 'aria-label="suspect"' in signs[2][1] and "<code>(v + w</code>" in signs[2][1]
    assert page.count('<div class="display') == 4
    ids = Page(page).values("id")
    assert len(ids) == len(set(ids))
    assert {link.removeprefix("#") for link in Page(page).values("href")} <= set(ids)


def test_the_filter_keeps_the_headings_above_a_flagged_display_and_a_suspect_beside_no_step(audit):
    def kept(audit):
        return re.findall(r'class="(division|display) flagged"', html.render(audit))

    assert kept(audit) == ["division", "division", "display", "display"]
    stepless = replace(audit.suspects[0], steps=(), place=audit.derivation.stepless[0])
    assert kept(replace(audit, suspects=(stepless,))) == ["division", "division", "display", "division", "display"]


def test_a_step_that_is_judged_against_an_earlier_line_says_so():
    page = html.render(checked("Let\n\n$$ L = (x+1)^2 $$\n\nHence\n\n$$ L = x^2 + 2x + 1 $$", "note.md"))
    assert page.count("Checked as") == 1


def test_steps_from_a_worksheet_are_kept_beside_a_document(audit):
    both = replace(audit, steps=(*audit.steps, replace(e := document().steps[2], step=replace(e.step, id="sheet"))))
    assert "<b>sheet</b>" in html.render(both).partition("Step by step")[2]


def test_a_thousand_steps_make_a_page_of_moderate_size():
    rows = r" &= x \\" * 20
    sections = (rf"\section{{S{n}}} \begin{{align}} x {rows} \end{{align}}" for n in range(50))
    derivation = read([sources.load_text("\n".join(sections), "long.tex")])
    entries = tuple(CheckedStep(step, verdict.given("premise")) for step in derivation.steps)
    page = html.render(Audit(derivation, entries, ()))
    assert page.count('<details class="given"') == 1000
    assert len(page) < 2_000_000 and "<script" not in page


@pytest.mark.parametrize("payload", PAYLOADS[:3])
def test_a_document_stays_text(payload):
    text = f"# {payload}\n\n{payload}\n$$ a = ({payload} \\tag{{<img src=x>}} $$\n"
    page = Page(html.render(checked(text, f"{payload}.md")))
    assert not {"script", "img"}.intersection(page.tags)
    assert payload in page.text


def test_named_assumptions_are_explained_before_they_are_used():
    audit = replace(paper(), derivation=replace(paper().derivation, sections=()))
    for text in (Page(html.render(audit)).text, latex.render(audit)):
        assert text.index("It expands") < text.index("The scale") < text.index("What stands")


def test_the_review_asks_about_each_point_by_its_printed_number(audit):
    items = re.findall(r"^\d+\. (.*)", review := markdown.render(audit), re.MULTILINE)
    assert len(items) == 2
    assert items[0].startswith("**Eq. (2.1)** (in “Method / Squares”; `paper.tex`, line 10). Should `")
    assert "`a = 1`" in items[0] and "last line of the derivation is not affected" in items[0]
    assert items[1].startswith("**After Eq. (2.2)**")
    assert "Decided 3 of" in review


def test_the_review_stays_short():
    audit = suspected(document())
    review = markdown.render(replace(audit, suspects=audit.suspects * 20))
    assert review.count("is never closed") == 5 and "30 more" in review
    assert "This step holds if `a > 0`" in review


def test_a_review_without_points_does_not_claim_more_than_was_checked():
    assert "raised no point" in markdown.render(checked("$$ (a+b)^2 = a^2 + 2ab + b^2 $$", "note.md"))
    assert "could decide nothing" in markdown.render(audit_of([], files=("a.tex",)))


@pytest.mark.parametrize("payload", [*PAYLOADS, "`x` ``y`` [a](b) ![c](d) *e*\n# f", "`", "$`$`<b>`"])
def test_the_review_stays_text(payload):
    page = Page(MarkdownIt().render(markdown.render(hostile(payload))))
    assert set(page.tags) == {"p", "strong", "ol", "li", "code", "em"}
    assert page.tags.count("em") == 1 and "\x1b" not in page.text
