"""No display is passed over in silence, and a fault in one costs that one only."""

import json

import pytest
from documents.checked_text import audit, words

from derivlint.derivations.documents.steps import signs
from derivlint.derivations.documents.symbols import survey

TEXT = r"""\[ a + a = 2a \]
\[ z + z = 2z \]
\[ b + b = 2b \]"""


@pytest.mark.parametrize(("module", "name"), [(survey, "elaborate"), (signs, "Links")])
def test_a_fault_in_one_display_costs_that_display_only(monkeypatch, module, name):
    real = getattr(module, name)

    def fragile(*arguments):
        if any("z" in getattr(argument, "names", ()) for argument in arguments):
            raise ValueError("oops")
        return real(*arguments)

    monkeypatch.setattr(module, name, fragile)
    checked = audit(TEXT)
    assert words(checked) == "proved proved"
    [problem] = checked.derivation.problems
    assert (problem.place.line, problem.skips) == (2, True)


def test_an_earlier_fact_with_one_argument_does_not_stop_the_reading():
    checked = audit(r"Let $A$ be a matrix. Hence \[ A \succ 0 \] and so \[ A + A = 2A \]")
    assert words(checked).endswith("proved") and not checked.derivation.problems


def test_a_display_without_a_relation_is_reported(cli, tmp_path):
    paper = tmp_path / "paper.tex"
    paper.write_text("\\[ a + a = 2a \\]\n\\[ \\min_x f(x) \\]\n")
    text = cli("check", paper).out
    assert "paper.tex:2:3: no-step" in text and "1 display gave no step." in text
    assert [place["line"] for place in json.loads(cli("check", paper, "--format", "json").out)["stepless"]] == [2]
