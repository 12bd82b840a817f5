"""The audit against verdicts that were found separately, by exact enumeration of finite worlds."""

import json
import re
from fractions import Fraction

import pytest
from audited import audit, steps, verdict
from brute_force import Evaluator, labelled_world, selection_world

from derivlint.symbolic.model.derivation import Role
from derivlint.symbolic.terms.term import Op

Z_A, FLIPS, KEPT, PLUS = "z-independent-of-a", "constant-flip-rates", "negatives-kept", "equal-plus-rates"

TABLE = {
    "15.1": ("conditional", Z_A),
    "15.2": ("proved",),
    "15.3": ("proved",),
    "16.1": ("proved",),
    "16.2": ("conditional", Z_A, FLIPS),
    "17.1": ("proved",),
    "18.1": ("proved",),
    "18.2": ("proved",),
    "19.1": ("refuted",),
    "19.2": ("refuted",),
    "19.3": ("proved",),
    "20.1": ("given",),
    "20.2": ("proved",),
    "20.3": ("refuted",),
    "20.4": ("refuted",),
    "20.5": ("proved",),
    "21.1": ("given",),
    "22.1": ("given",),
    "23.1": ("given",),
    "23.2": ("conditional", KEPT),
    "24.1": ("proved",),
    "24.2": ("refuted",),
    "24.3": ("refuted",),
    "result-19": ("conditional", Z_A, FLIPS),
    "result-20": ("refuted",),
    "result-14": ("refuted",),
    "result-24": ("conditional", KEPT, PLUS),
}
BESIDE_THE_TABLE = {
    "15.2-averages": ("conditional", FLIPS),
    "16.2-averages": ("conditional", Z_A),
    "19.1-averages": ("refuted",),
    "20.3-own-label": ("refuted",),
    "20.3-unnormalised": ("refuted",),
    "result-20-marginal": ("refuted",),
    "result-20-pointwise": ("refuted",),
    "result-20-unnormalised-fresh": ("conditional", Z_A),
    "result-20-unnormalised-own": ("conditional", Z_A),
    "23.2-pdf": ("proved",),
    "corrected-19": ("conditional", FLIPS),
    "corrected-20-peer": ("proved",),
    "corrected-20-risk": ("proved",),
    "corrected-14": ("conditional", FLIPS),
    "corrected-24": ("conditional", KEPT),
    "corrected-24-inverse": ("proved",),
    "corrected-24-range": ("proved",),
    "C.g": ("refuted",),
    "C.intended": ("proved",),
}
EXPECTED = TABLE | BESIDE_THE_TABLE


def finding_at(step):
    return next(finding for finding in audit().findings if step in finding.steps)


def mended(finding):
    return {e.step.id: (e.verdict.status, *(fact.name for fact in e.verdict.needs)) for e in finding.repair.mended}


def test_the_command_prints_the_table(cli):
    outcome = cli("audit", "--format", "json")
    printed = json.loads(outcome.out)
    assert outcome.status == 0
    for field, table in {"steps": TABLE, "supplements": BESIDE_THE_TABLE}.items():
        assert [(step["id"], (step["verdict"], *step["needs"])) for step in printed[field]] == list(table.items())
    assert all(step["file"] is None for step in printed["steps"])
    grouped = [[step for step in finding["steps"] if step[0].isdigit()] for finding in printed["findings"]]
    assert grouped == [["19.1", "19.2"], ["20.3", "20.4"], ["24.2", "24.3"]]


def test_the_search_finds_the_doubled_delta():
    finding = finding_at("19.1")
    before, after = (
        sum(part.op is Op.INDEXED and part.data == r"\delta_{#}" for part in line.walk())
        for line in (finding.repair.before, finding.repair.after)
    )
    assert (before, after) == (2, 1)
    assert mended(finding) == {"19.1": ("conditional", FLIPS), "19.2": ("proved",)}
    assert finding.reaches == ()


def test_the_search_finds_the_wrong_superscript():
    finding = finding_at("24.2")
    assert (finding.repair.replacement.old, finding.repair.replacement.new) == (r"\theta_1^+", r"\theta_1^-")
    assert mended(finding) == {"24.2": ("conditional", KEPT, PLUS), "24.3": ("proved",)}
    assert finding.reaches == ()


def test_only_eq_20_reaches_the_main_result():
    finding = finding_at("20.3")
    assert set(finding.reaches) == {"result-20", "result-14"}
    assert finding.repair is None


@pytest.mark.parametrize("step", [step for step, (status, *_) in EXPECTED.items() if status == "refuted"])
def test_a_counterexample_is_small_enough_to_check_by_hand(step):
    example = verdict(step).counterexample
    assert example.exact and example.left != example.right
    assert len(example.values) <= 20
    numbers = [Fraction(text) for _, value in example.values for text in re.findall(r"\d+(?:/\d+)?", value)]
    assert max(max(number.numerator, number.denominator) for number in numbers) <= 64


def holds(step, assumptions, seeds=range(3)):
    make = selection_world if any(fact.name == KEPT for fact in step.assumptions) else labelled_world
    return all(Evaluator(make(seed, assumptions), step.facts)(step.claim) for seed in seeds)


@pytest.mark.parametrize("name", [name for name in EXPECTED if not re.match(r"2[1-4]|C\.|corrected-24-", name)])
def test_enumeration_agrees_with_the_expected_verdict(name):
    step, (status, *needs) = steps()[name], EXPECTED[name]
    if status == "refuted":
        assert not holds(step, [fact.name for fact in step.assumptions])
    else:
        assert holds(step, needs)
        assert not any(holds(step, set(needs) - {dropped}) for dropped in needs)


def test_every_printed_line_stands_beside_its_latex():
    lines = [line for step in steps().values() if step.role is Role.STEP for line in (step.before, step.after) if line]
    assert all(line.tex for line in [*lines, steps()["result-14"].before])
    for line in lines:
        assert [line.tex.count(opening) for opening in "([{"] == [line.tex.count(closing) for closing in ")]}"]
