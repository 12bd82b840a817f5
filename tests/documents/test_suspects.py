"""Which suspects are reported, and how an author switches a rule off."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from checked_text import audit, derivation, display

from derivlint.symbolic.checker.auditing import check
from derivlint.symbolic.model.suspect import Suspect

OPEN = "\\[ y = (a + b \\]\n"


def lines(checked):
    return [suspect.place.line for suspect in checked.suspects]


def problems(checked):
    return [(problem.place.line, problem.message) for problem in checked.derivation.problems]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".git").mkdir()
    Path("paper.tex").write_text(OPEN)


def test_a_proof_or_a_refutation_makes_a_suspect_moot_and_the_rest_are_ranked():
    read = derivation(display("(a+b)^2 &= a^2 + 2ab + b^2", "&= a^2 + b^2") + r"\[ z = 1 \]")
    proved, refuted, given = (step.id for step in read.steps)
    beside = [(proved,), (refuted,), (given,), (), (given, proved)]
    suspects = tuple(Suspect("odd-symbol", steps, None, "", weight) for weight, steps in enumerate(beside, 1))
    assert [suspect.weight for suspect in check(replace(read, suspects=suspects)).suspects] == [4, 3]


@pytest.mark.parametrize("directive", ["skip", "skip step L2.1", "allow malformed", "allow malformed: on purpose"])
def test_a_directive_silences_the_next_display_only(directive):
    checked = audit(f"% derivlint: {directive}\n{OPEN}Then\n{OPEN}")
    assert (lines(checked), problems(checked)) == ([4], [])


@pytest.mark.parametrize("directive", ["skip", "allow malformed"])
def test_a_display_without_a_step_can_be_silenced(directive):
    assert lines(audit("\\[ (a + b \\]")) == [1]
    checked = audit(f"% derivlint: {directive}\n\\[ (a + b \\]")
    assert (lines(checked), problems(checked)) == ([], [])


def test_allow_inside_a_display_and_in_markdown():
    assert lines(audit(display("y &= (a + b % derivlint: allow malformed") + "Then\n" + OPEN)) == [5]
    assert lines(audit("<!-- derivlint: allow malformed -->\n\n$$ y = (a + b $$\n", "notes.md")) == []


def test_an_allowance_that_silences_nothing_is_reported():
    checked = audit(f"% derivlint: allow odd-symbol, malformed\n{OPEN}% derivlint: allow malformed\n")
    assert problems(checked) == [
        (1, "this `allow odd-symbol` silences nothing"),
        (3, "this `allow malformed` silences nothing"),
    ]


def test_disable_lasts_to_the_end_of_the_document():
    checked = audit(f"{OPEN}% derivlint: disable malformed, one-edit\n{OPEN}\\section{{More}}\n{OPEN}")
    assert (lines(checked), problems(checked)) == ([1], [])


@pytest.mark.parametrize(
    ("directive", "complaint"),
    [("allow brackets", "unknown rule `brackets`; use one of: one-edit, "), ("disable", "needs a rule after it")],
)
def test_a_directive_needs_a_known_rule(directive, complaint):
    checked = audit(f"% derivlint: {directive}\n{OPEN}")
    assert lines(checked) == [2]
    assert complaint in problems(checked)[0][1]


def test_the_exit_status_is_0_unless_strict(cli, folder):
    assert cli("check", "paper.tex")[0] == 0
    assert cli("check", "paper.tex", "--strict")[0] == 1
    status, out, _ = cli("check", "paper.tex", "--strict", "--disable", "one-edit,malformed")
    assert status == 0 and "suspect" not in out


def test_settings_switch_a_rule_off(cli, folder):
    Path("derivlint.toml").write_text("version = 1\ndisable = ['malformed']\n")
    assert cli("check", "paper.tex", "--strict")[0] == 0


def test_an_unknown_rule_is_an_error(cli, folder):
    status, _, err = cli("check", "paper.tex", "--disable", "typo")
    assert status == 2 and "--disable: unknown rule `typo`; use one of: " in err
    Path("derivlint.toml").write_text("version = 1\ndisable = ['typo']\n")
    status, _, err = cli("check", "paper.tex")
    assert status == 2 and "derivlint.toml:2:1: unknown rule `typo`" in err


def test_one_document_does_not_silence_another(cli, folder):
    Path("other.tex").write_text(f"% derivlint: disable malformed\n{OPEN}")
    report = json.loads(cli("check", "other.tex", "paper.tex", "--format", "json")[1])
    assert [(suspect["file"], suspect["steps"]) for suspect in report["suspects"]] == [("paper.tex", ["paper:L1.1"])]


def test_one_step_in_json_has_only_its_own_suspects(cli, folder):
    Path("paper.tex").write_text(f"{OPEN}Then\n{OPEN}")
    report = json.loads(cli("check", "paper.tex", "--format", "json", "--step", "L3.1")[1])
    assert [suspect["line"] for suspect in report["suspects"]] == [3]
