import io
import subprocess
import sys
from dataclasses import replace

import pytest
from report_samples import audit_of, document, hostile, paper
from rich.cells import cell_len
from rich.console import Console

from derivlint.report import terminal
from derivlint.symbolic.model import verdict
from derivlint.symbolic.model.audit import CheckedStep
from derivlint.symbolic.model.derivation import Place, Problem, Step
from derivlint.symbolic.model.verdict import Reason


def diagnostics(audit, verbose=False, width=100):
    return terminal.as_text(terminal.diagnostics(audit, verbose), width)


def words(text):
    return " ".join(text.split())


def unread(number, excerpt="x = ?", column=5):
    place = Place("a.tex", number, column, 1, excerpt)
    return CheckedStep(Step(f"s{number}", place=place, caret=place), verdict.undecided(Reason.UNREAD, "odd token"))


def test_a_finding_comes_first_with_its_place_caret_and_evidence():
    text = diagnostics(document())
    header, source, caret = text.splitlines()[:3]
    assert header == "paper.tex:2:12: refuted: steps 1.1 and 1.2 are false"
    assert source[caret.index("^")] == "="
    for part in (
        "sign of 2ab",
        "Replace `-` with `+`",
        "2 + (a+b)^2 &= a^2 + 2ab",
        "θ₁⁺ = 1/2",
        "residual 4a b",
        "recovers",
    ):
        assert part in words(text)


def test_rivals_are_named():
    audit = document()
    finding = replace(audit.findings[0], rivals=(audit.findings[0].repair,))
    assert "fits as well Replace `-` with `+`" in words(diagnostics(replace(audit, findings=(finding,))))


def test_a_refuted_step_outside_every_finding_is_still_shown():
    assert "paper.tex:3:12: refuted: step 1.2 is false" in diagnostics(replace(document(), findings=()))


def test_other_notices_and_the_totals_follow():
    text = words(diagnostics(document()))
    parts = ("cannot find macros.sty", "4:15: conditional", "5:7: unread", "define $w := b$", "Decided 4 of 5 claims")
    positions = [text.index(part) for part in parts]
    assert positions == sorted(positions)


def test_many_unread_steps_are_cut_short_unless_verbose():
    audit = audit_of([unread(number) for number in range(1, 31)])
    assert diagnostics(audit).count("odd token") < 10
    assert "30 not understood" in diagnostics(audit)
    assert "--verbose" in diagnostics(audit)
    assert diagnostics(audit, verbose=True).count("odd token") == 30


def test_verbose_shows_how_a_proved_step_was_read_and_what_it_used():
    text = words(diagnostics(document(), verbose=True))
    for part in (
        "6:8: proved",
        "read as a/a = a⁰",
        "uses a-positive: a > 0",
        "provided a ≠ 0",
        "1.1, which is refuted",
    ):
        assert part in text


def test_nothing_to_check_is_said_plainly():
    assert "no displayed formulas" in diagnostics(audit_of([], files=("a.tex",)))
    unreadable = diagnostics(audit_of([], problems=(Problem("binary file", "a.tex", fatal=True),)))
    assert "a.tex: unreadable: binary file" in unreadable
    assert "no displayed formulas" not in unreadable


@pytest.mark.parametrize("before", ["x" * 500, "\t\ty = ", "漢字 = ", "\x1b = "])
def test_the_caret_stays_under_its_character(before):
    entry = unread(1, before + "?" + "z" * 500, len(before) + 1)
    source, caret = diagnostics(audit_of([entry]), width=60).splitlines()[1:3]
    assert cell_len(source[: source.index("?")]) == caret.index("^")
    assert len(source) <= 60


def test_the_summary_puts_findings_before_results():
    text = words(terminal.as_text(terminal.summary(paper())))
    assert text.index("Finding 1") < text.index("result-1 proved") < text.index("corrected-2 proved")


def test_a_step_is_explained_with_its_readings_and_its_finding():
    text = words(terminal.as_text(terminal.explain(paper(), "1.1")))
    for part in ("step 1.1: refuted", "a is a real number", "With b imaginary", "Finding 1", "A slip of the pen"):
        assert part in text


def test_an_unknown_step_is_answered_with_near_ids():
    with pytest.raises(terminal.UnknownStepError, match=r"no step has the id result-3; try result-"):
        terminal.explain(paper(), "result-3")


def test_escape_codes_and_markup_are_inert():
    payload = "\x1b]0;title\x07\x9b2J\u202e[blink]x[/nothing]:smile:"
    audit = hostile(payload)
    for screen in (terminal.diagnostics(audit, True), terminal.summary(audit), terminal.explain(audit, payload)):
        output = io.StringIO()
        Console(file=output, force_terminal=True, width=200).print(screen)
        text = output.getvalue()
        assert r"\x1b]0;title\x07\x9b2J\u202e[blink]x[/nothing]:smile:" in text
        assert not any(active in text for active in ("\x1b]", "\x07", "\x9b", "\u202e"))


def test_an_ascii_terminal_gets_escapes_and_no_error():
    output = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    terminal.show(terminal.diagnostics(document()), output)
    output.seek(0)
    assert r"\u03b8" in output.read()


def test_the_light_formats_load_no_heavy_library():
    code = "import sys; from derivlint.report import files, github, json, sarif, terminal; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"jinja2", "matplotlib", "numpy", "sympy", "math_core"}.intersection(loaded)
