"""Derivation files, as `derivlint check FILE.py` reads them."""

import json
import sys
from pathlib import Path

import pytest

from derivlint import DerivationError
from derivlint.symbolic.worksheet import load

EXAMPLE = Path(__file__).parents[2] / "examples" / "bias_variance.py"
HEAD = "from sympy import symbols\nfrom derivlint import Worksheet\nx, y = symbols('x y')\nsheet = Worksheet()\n"


def written(folder, text, name="proof.py"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_the_example_has_one_slip_and_one_assumption(cli):
    outcome = cli("check", EXAMPLE, "--format", "json")
    printed = json.loads(outcome.out)
    assert outcome.status == 1
    assert [step["verdict"] for step in printed["steps"]] == ["refuted", "refuted", "proved", "conditional"]
    assert [finding["steps"] for finding in printed["findings"]] == [["1.1", "1.2"]]
    assert "2 * theta * E(T)" in EXAMPLE.read_text().splitlines()[printed["steps"][0]["line"] - 1]


@pytest.mark.parametrize(
    "text, message",
    [
        (HEAD + "sheet.chain(x, (y)\n", r"proof\.py:5: SyntaxError"),
        (HEAD + "sheet.chain(x, z)\n", r"proof\.py:5: NameError: name 'z'"),
        (HEAD + "def state():\n    sheet.chain(x, 'y')\nstate()\n", r"proof\.py:6: 'y' is not one of the signs"),
        (HEAD + "raise SystemExit(0)\n", r"proof\.py:5: the file exits"),
        (HEAD, r"proof\.py: no derivation found"),
        ("\0", r"proof\.py.*null bytes"),
    ],
)
def test_errors_name_the_file_and_line(tmp_path, text, message):
    with pytest.raises(DerivationError, match=message):
        load(written(tmp_path, text))


def test_a_missing_file(tmp_path):
    with pytest.raises(DerivationError, match=r"absent\.py: No such file"):
        load(tmp_path / "absent.py")


def test_printing_and_the_main_guard_leave_stdout_alone(tmp_path, capsys):
    text = HEAD + "sheet.chain(x, y)\nprint('hello')\nif __name__ == '__main__':\n    raise SystemExit\n"
    assert load(written(tmp_path, text)).title == "proof.py"
    assert capsys.readouterr() == ("", "hello\n")


def test_several_worksheets_keep_their_ids_apart(tmp_path):
    text = HEAD + "sheet.chain(x, y)\nalias = sheet\nother = Worksheet()\nother.result(other.chain(x, y))\n"
    steps = load(written(tmp_path, text)).steps
    assert [step.id for step in steps] == ["sheet:1.1", "other:1.1", "other:result-1"]
    assert steps[2].rests_on == ("other:1.1",)
    assert steps[0].after.id != steps[1].after.id


def test_an_edit_of_the_file_or_its_neighbour_is_seen(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    path_before = list(sys.path)
    for factor in (2, 3):
        written(tmp_path, f"FACTOR = {factor}\n", "my_constants.py")
        text = HEAD + f"from my_constants import FACTOR\nsheet.chain(x, FACTOR)  # {factor}\n"
        (step,) = load(written(tmp_path, text)).steps
        assert step.after.term.data == factor
        assert step.place.excerpt.endswith(f"# {factor}")
    assert sys.path == path_before
