"""Each directive that the server offers is understood, at the place where it is put."""

import pytest

from derivlint.commands.lsp import directives
from derivlint.derivations.documents import read, sources
from derivlint.report.notices import notices
from derivlint.report.outline import Outline
from derivlint.symbolic.checker.auditing import check

NEEDY = "|x| + x = 2x"


def audit_of(text, name):
    return check(read([sources.load_text(text, name)]))


def settled(text, name="a.tex"):
    audit = audit_of(text, name)
    notice = next(notices(Outline(audit)))
    wanted = directives.assumptions(notice)
    assert wanted, notice.text()
    edit = directives.insertion(wanted, audit.derivation.displays[-1].place, text, name.endswith(".md"))
    lines = text.split("\n")
    row, cut = edit.place.line - 1, edit.place.column - 1
    lines[row] = lines[row][:cut] + edit.new + lines[row][cut:]
    after = audit_of("\n".join(lines), name)
    assert (after.steps[-1].verdict.status, after.derivation.problems) == ("proved", ()), lines
    return "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        r"Hence \[ \sqrt{x^2} \sqrt{y^2} = xy \]",
        r"Hence \[ \sum_{i=1}^n |x_i| = \sum_{i=1}^n x_i \]",
        r"Hence \[ \lfloor x + k \rfloor = \lfloor x \rfloor + k \]",
        r"Let $A$ be a square matrix and $x$ a vector. Then \[ (A + A^\top) x = 2 A x \]",
        r"Let $X$ and $Y$ be random variables. Then \[ E[XY] = E[X] E[Y] \]",
        r"Let $X_i$ be random variables. Then \[ \mathrm{Var}(\sum_i X_i) = \sum_i \mathrm{Var}(X_i) \]",
    ],
)
def test_each_kind_of_missing_assumption(text):
    settled(text)


@pytest.mark.parametrize(
    ("name", "before", "display"),
    [
        ("a.tex", "Hence\n", f"\\begin{{alignat}}{{2}}\n{NEEDY}\n\\end{{alignat}}"),
        ("a.tex", "\\section{One} Hence ", f"$${NEEDY}$$"),
        ("a.tex", "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}Hence\n", f"\\be {NEEDY} \\ee"),
        ("a.md", "Hence\n\n", f"```{{math}}\n:label: one\n\n{NEEDY}\n```"),
        ("a.md", "Hence\n\n", f"```math\n{NEEDY}\n```"),
        ("a.md", "> Hence\n> ", f"$$\n> {NEEDY}\n> $$"),
        ("a.md", "Hence\n\n", f"\\begin{{aligned}}{NEEDY}\\end{{aligned}}"),
    ],
)
def test_the_comment_stands_just_before_the_display(name, before, display):
    text = settled(before + display, name)
    assert text.startswith(before) and text.endswith(display)
