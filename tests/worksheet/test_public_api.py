"""The names at the top of the package."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from sympy import Eq, Function, Sum, oo, symbols

import derivlint
from derivlint import DerivationError, Worksheet, assert_proved, check, check_files

a, b = symbols("a b")
k = symbols("k", integer=True)


def test_the_docs_list_exactly_the_public_names():
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \| ", page[page.index("## Reference") :], re.MULTILINE)
    listed = {name for row in rows for name in re.findall(r"`([\w.]+)", row)}
    members = {f"sheet.{name}" for name in vars(Worksheet) if not name.startswith("_")}
    members |= {f"outcome.{name}" for name in vars(derivlint.Outcome) if not name.startswith("_")}
    members |= {f"equation.{name}" for name in vars(derivlint.Equation) if not name.startswith("_")}
    assert listed == {*derivlint.__all__, *members}
    assert all(getattr(derivlint, name).__doc__ for name in derivlint.__all__)


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'Worksheets'"):
        _ = derivlint.Worksheets


def test_checking_a_document_loads_no_sympy(tmp_path):
    (tmp_path / "note.md").write_text("$$ (a + b)^2 = a^2 + 2ab + b^2 $$\n")
    code = "import sys, derivlint; print(derivlint.check_files(sys.argv[1]).verdicts, 'sympy' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True, check=True)
    assert run.stdout.endswith("'proved'} False\n")


def test_an_outcome_prints_and_displays(tmp_path):
    sheet = Worksheet("<b>Squares</b>")
    sheet.chain((a + b) ** 2, a**2 + b**2)
    outcome = check(sheet)
    assert outcome.verdicts == {"1.1": "refuted"}
    assert "refuted" in repr(outcome) and "refuted" in outcome.explain("1.1")
    assert "<math" in outcome._repr_html_() and "<b>Squares" not in outcome._repr_html_()
    assert {path.suffix for path in outcome.write_reports(tmp_path)} == {".html", ".tex"}


def test_wrong_inputs(tmp_path):
    with pytest.raises(TypeError, match="use check_files"):
        check("paper.tex")
    with pytest.raises(DerivationError, match=r"absent\.tex"):
        check_files(tmp_path / "absent.tex")


def test_the_assertion_passes_on_a_statement_and_on_a_chain():
    assert_proved(Eq((a + b) ** 2, a**2 + 2 * a * b + b**2))
    assert_proved(2 * a * b, "<=", a**2 + b**2, timeout=None)


def test_the_assertion_fails_with_the_counterexample():
    with pytest.raises(AssertionError, match=r"(?s)refuted: 1\.1.*test_public_api\.py.*a = 1.*b = 1"):
        assert_proved((a + b) ** 2, a**2 + b**2, timeout=None)


def test_the_assertion_does_not_pass_what_is_not_proved():
    f = Function("f")
    with pytest.raises(AssertionError, match="undecided"):
        assert_proved(Sum(f(k) ** k / k**k, (k, 1, oo)), Sum(f(k) ** k / (k**k + 1), (k, 1, oo)), timeout=None)
    with pytest.raises(AssertionError, match="no step"):
        assert_proved(Worksheet())
