"""The documents in cases/, as written and with their slips mended."""

import json
from pathlib import Path

import pytest
from documents.checked_text import audit, replaced, word

CASES = Path(__file__).with_name("cases")
LABELS = json.loads((CASES / "labels.json").read_text())
SLIPS = [name for name, case in LABELS.items() if case["wrong"]]
# A symbol stands on one side only, and the text may have tied it to its twin.
ONLY_SUSPECTED = ("algebra-06.tex", "explog-13.md")


def lines(name, *truths):
    return {step["line"] for step in LABELS[name]["steps"] if step["truth"] in truths}


def by_line(checked, wanted):
    found = {line: set() for line in wanted}
    for entry in checked.steps:
        found.get(entry.step.place.line, set()).add(word(entry))
    return found


def refuted_lines(checked):
    return {entry.step.place.line for entry in checked.steps if word(entry) == "refuted"}


@pytest.mark.parametrize("name", LABELS)
def test_true_steps_are_proved_and_the_slip_is_caught(name):
    text = (CASES / name).read_text(encoding="utf-8")
    checked, true, false = audit(text, name), lines(name, "true"), lines(name, "false")
    assert not any("proved" in found for found in by_line(checked, false).values())
    assert refuted_lines(checked) <= false
    assert bool(refuted_lines(checked)) == (bool(false) and name not in ONLY_SUSPECTED)
    assert [suspect.place.line for suspect in checked.suspects] == sorted(false) * (name in ONLY_SUSPECTED)
    assert by_line(checked, true) == {line: {"proved"} for line in true}
    for repair in filter(None, (finding.repair for finding in checked.findings)):
        assert not refuted_lines(audit(replaced(text, repair.replacement, *repair.follow_ups), name))


@pytest.mark.parametrize("name", SLIPS)
def test_a_mended_case_has_no_finding(name):
    case = LABELS[name]
    checked = audit((CASES / name).read_text(encoding="utf-8").replace(case["wrong"], case["right"]), name)
    claims = lines(name, "true", "false")
    assert not checked.findings and not checked.suspects
    assert by_line(checked, claims) == {line: {"proved"} for line in claims}
