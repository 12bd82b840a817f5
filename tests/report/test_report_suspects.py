"""Suspects in every format."""

import json
import re
from dataclasses import replace

from report_samples import at, audit_of, document, suspected

from derivlint import Outcome
from derivlint.report import github, html, latex, sarif, terminal
from derivlint.report import json as json_report
from derivlint.symbolic.model.audit import CheckedStep
from derivlint.symbolic.model.derivation import Step
from derivlint.symbolic.model.verdict import Reason, undecided

AUDIT = suspected(document())


def shown(audit, verbose=False):
    return terminal.as_text(terminal.diagnostics(audit, verbose))


def kinds(text):
    return re.findall(r"^paper\.tex:\d+:\d+: ([\w-]+):", text, re.MULTILINE)


def test_the_terminal_shows_the_line_the_caret_the_repair_and_the_condition():
    assert (
        "paper.tex:5:7: suspect: b may be a slip for c [one-edit]\n"
        "    5 | a + \\weird{b} &= c \\\\\n"
        "      |     ^^^^^^^^^\n"
        "  repair          Replace `\\weird{b}` with `c` at paper.tex:5:7.\n"
        "    5 - a + \\weird{b} &= c \\\\\n"
        "    5 + a + c &= c \\\\\n"
        "  condition       Step 3 holds only if a = 0.\n"
    ) in shown(AUDIT)


def test_suspects_come_right_after_the_findings_and_are_counted():
    assert kinds(shown(AUDIT)) == ["refuted", "suspect", "suspect", "problem", "conditional", "unread"]
    assert "; 1 finding, 2 suspects.\n" in shown(AUDIT)
    assert "suspect" not in shown(document())


def test_no_number_of_notes_hides_a_suspect():
    notes = [CheckedStep(Step(f"n{n}", place=at(5, "=")), undecided(Reason.UNREAD, "what?")) for n in range(30)]
    audit = replace(AUDIT, steps=(*notes, *AUDIT.steps), suspects=AUDIT.suspects * 10)
    assert kinds(shown(audit)).count("suspect") == 20


def test_a_suspected_step_keeps_its_own_notice_when_all_are_shown():
    assert kinds(shown(AUDIT, verbose=True)).count("unread") == 1


def test_a_step_is_explained_with_its_own_suspects_only():
    assert "Suspect 1: b may be a slip for c [one-edit]" in Outcome(**vars(AUDIT)).explain("3")
    assert "Suspect" not in Outcome(**vars(AUDIT)).explain("4")


def test_the_summary_lists_them():
    assert re.findall(r"Suspect \d", terminal.as_text(terminal.summary(AUDIT))) == ["Suspect 1", "Suspect 2"]


def test_a_suspect_is_shown_where_there_is_no_step_at_all():
    audit = replace(audit_of([], files=("paper.tex",)), suspects=AUDIT.suspects[1:])
    assert "1 suspect.\n" in shown(audit)
    assert 'id="suspect-1"' in html.render(audit)


def test_json_has_the_fields_of_the_contract():
    data = json.loads(json_report.render(AUDIT))
    place = {"file": "paper.tex", "line": 5, "column": 7}
    assert data["suspects"][0] == {
        "rule": "one-edit",
        "steps": ["3"],
        **place,
        "message": "$b$ may be a slip for $c$",
        "unless": "a = 0",
        "repair": {**place, "old": r"\weird{b}", "new": "c"},
        "weight": 80,
    }
    assert {"steps": [], "unless": None, "repair": None}.items() <= data["suspects"][1].items()
    assert data["summary"]["suspects"] == 2
    assert json_report.as_dict(document())["suspects"] == []


def test_sarif_names_the_rule_and_offers_the_repair():
    result = json.loads(sarif.render(AUDIT))["runs"][0]["results"][1]
    assert (result["ruleId"], result["level"], result["rank"]) == ("one-edit", "warning", 80)
    assert result["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {"text": "c"}


def test_github_gets_a_warning():
    command = github.render(AUDIT).splitlines()[1]
    assert command.startswith("::warning file=paper.tex,line=5,col=7,endColumn=15,title=derivlint%3A one-edit::b may")
    assert command.endswith("holds only if a = 0.")


def test_written_reports_link_the_opening_and_the_step_to_the_suspect():
    page, tex = html.render(AUDIT), latex.render(AUDIT)
    assert page.index("<h2>Findings") < page.index('id="suspect-1"') < page.index("<h2>Assumptions")
    assert tex.index("{Findings}") < tex.index(r"\hypertarget{suspect-1}") < tex.index("{Assumptions")
    assert page.count('href="#suspect-1"') == tex.count(r"\hyperlink{suspect-1}") == 2
    assert all("2 suspects" in report and "only if" in report for report in (page, tex))


def test_two_symbols_that_differ_only_in_their_font_stay_apart_in_plain_text():
    suspect = replace(AUDIT.suspects[0], message=r"$y$ stands for $\mathbf{y}$, beside $\theta$")
    assert r"y stands for \mathbf{y}, beside θ" in shown(replace(AUDIT, suspects=(suspect,)))
