import json
import tracemalloc

import pytest
from source_views import displays, formulas, markdown, outline, problems

from derivlint.derivations.documents.sources import load_text


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("$$a = b + c$$", ""),
        ("So\n$$\na\n=\nb\n+ c\n$$\nholds", ""),
        ("$$\na = b\n\n    + c\n$$", ""),
        ("\\[ a = b + c \\]", ""),
        ("\\\\[ a = b + c \\\\]", ""),
        ("```math\na = b + c\n```", ""),
        ("1. Item\n\n    ```math\n    a = b + c\n    ```", ""),
        ("- Item\n\n    $$a = b + c$$", ""),
        ("> $$\n> a = b\n> + c\n> $$", ""),
        ("> ```math\n> a = b\n> + c\n> ```", ""),
        ('!!! note "Title"\n\n    $$a = b + c$$', ""),
        ("\\begin{alignat*}{2}\na = b + c\n\\end{alignat*}", ""),
        ("$$ a = b + c $$ (eq:sum)", "eq:sum"),
        ("$$\na = b + c\n$$ {#eq-sum}", "eq-sum"),
        ("```{math}\n:label: sum\n\na = b + c\n```", "sum"),
        ("```{math}\n---\nlabel: sum\n---\na = b + c\n```", "sum"),
        (":::{math}\n:label: sum\na = b + c\n:::", "sum"),
        ("````{note}\n```{math}\na = b + c\n```\n````", ""),
    ],
)
def test_displays(text, label):
    document = markdown(text)
    (formula,) = formulas(document)
    assert (displays(document), formula.label, problems(document)) == (["a=b+c"], label, [])
    assert formula.retokenize(formula.source.text[formula.start : formula.end]) == formula.tokens


def test_a_sign_at_the_start_of_a_line_is_no_quote():
    assert displays(markdown("$$\na\n> 0\n$$\n\n> $$\n> b\n> > 0\n> $$")) == ["a>0", "b>0"]


@pytest.mark.parametrize(
    "hidden",
    [
        "```python\n$$ a=b $$\n```",
        "~~~\n$$\n~~~",
        "```{python}\n$$ a=b $$\n```",
        "```{code-cell} ipython3\n$$ a=b $$\n```",
        ":::{code-block} tex\n$$ a=b $$\n:::",
        "Code:\n\n    $$ a=b $$",
        "Type `$$` or `` ` $$ ``.",
        "<!-- $$ a=b $$\n\n$$ -->",
        "<pre>$$ a=b $$</pre>",
        "---\ntitle: $$ a=b $$\n---",
        r"As in \[1\] and \$\$.",
    ],
)
def test_code_and_comments_are_skipped(hidden):
    document = markdown(hidden + "\n\n$$ c=d $$")
    assert (displays(document), problems(document)) == (["c=d"], [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A [normal $X$](/D/norm(1)) is *very*\n**bold**, _yes_.", "A normal ‹X› is very bold, yes."),
        (r"Let $x\_1$, $ y $, \(z\), $`w`$ and {math}`v`.", "Let ‹x_1›, ‹y›, ‹z›, ‹w› and ‹v›."),
        (r"It costs $5, or $6 with \$1 and $x$.", "It costs $5, or $6 with $1 and ‹x›."),
        (r"By \eqref{a}, {eq}`b`, @eq-c and [](#d).", "By →a, →b, →eq-c and →d."),
        ("See [this](page.md) and [that](#part).", "See this and that."),
        ("Here a * b &lt; snake_case<br>![plot](a.png)", "Here a * b < snake_case"),
        ("Let $$x$$ be such that $$x > 0$$ holds.", "Let ‹x› be such that ‹x>0› holds."),
    ],
)
def test_prose_is_plain_words(text, expected):
    assert outline(markdown(text)) == [expected]


def test_headings_and_lists():
    assert outline(markdown("One\n===\n\n## Two {#sec-2}\n- a\n- b\n\n---\n> c\n> d")) == [
        "# One",
        "## Two",
        "a",
        "b",
        "c d",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "**Theorem:** A\n\n**Proof:** B\n# C",
        "**Lemma 2 (Euler).** A\n\n*Proof.* B ∎\n# C",
        "> **Corollary**: A\n\nProof. B\n# C",
        "**Theorem 1**. A\n\n## Proof\nB\n# C",
        "```{prf:theorem} Euler\n:label: euler\nA\n```\n:::{prf:proof}\nB\n:::\n# C",
        "::: {#thm-euler}\nA\n:::\n\n::: {.proof}\nB\n:::\n# C",
        "::: {#thm-euler}\n## Euler\nA\n:::\n\n::: proof\nB\n:::\n# C",
        "\\begin{lemma}A\\end{lemma}\\begin{proof}B\\end{proof}\n# C",
    ],
)
def test_theorems_and_proofs(text):
    assert " ".join(outline(markdown(text))) == "<theorem> A </theorem> <proof> B </proof> # C"


def test_a_sentence_about_a_theorem_opens_nothing():
    assert outline(markdown("Theorem 2.1 shows it, by\nLemma 3.\nSo")) == ["Theorem 2.1 shows it, by Lemma 3. So"]


def test_directives():
    text = "<!-- derivlint: x > 0 -->\n\n$$ a <!-- derivlint: skip -->\n$$\n\n$$ b % derivlint: skip\n$$"
    assert outline(markdown(text)) == ["!x>0", "!!skip", "«a»", "!!skip", "«b»"]


@pytest.mark.parametrize("opener", ["$$", r"\[", r"\begin{align}"])
@pytest.mark.parametrize("gap", ["\n\n", "\n\nThen\n\n", "\nand so we have\n"])
@pytest.mark.parametrize("later", ["$$ x=y $$", "$$\nx=y\n$$", r"\[ x=y \]", r"\begin{align} x=y \end{align}"])
def test_an_unclosed_display_loses_no_later_one(opener, gap, later):
    document = markdown(f"{opener}\na = b{gap}{later}\n\n$$ u=v $$")
    assert [place for place, _ in problems(document)] == [(1, 1)]
    assert displays(document)[1:] == ["x=y", "u=v"]


def notebook(*cells):
    return json.dumps({"cells": [{"source": source, "cell_type": kind} for kind, source in cells]}, indent=1)


def test_a_notebook_is_its_markdown_cells_each_on_its_own():
    text = notebook(("markdown", ["```\n"]), ("code", ["$$a$$"]), ("markdown", []), ("markdown", ["$$b\r\n", "=𝑐$$"]))
    assert displays(load_text(text, "a.ipynb")) == ["b=c"]


def test_the_outputs_of_a_notebook_cost_little_memory():
    code = {"cell_type": "code", "outputs": [{"text": ["1\n"] * 50_000}]}
    text = json.dumps({"cells": [code, {"cell_type": "markdown", "source": "$$a$$"}]}, indent=1)
    load_text(notebook(("markdown", ["$$a$$"])), "a.ipynb")
    tracemalloc.start()
    (formula,) = formulas(load_text(text, "a.ipynb"))
    place = formula.source.place(formula.start, formula.end)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * len(text) and place.excerpt.strip() == '"source": "$$a$$"'


def test_places_and_replacements_count_in_the_notebook_file():
    text = notebook(("markdown", ['"θ"\n', "$$ θ = \\alpha $$"]))
    (formula,) = formulas(load_text(text, "a.ipynb"))
    alpha = next(token for token in formula.tokens if token.text == r"\alpha")
    edit = formula.source.replacement(alpha.start, alpha.end, r"\beta")
    assert (edit.old, edit.new) == (r"\\alpha", r"\\beta")
    assert text.splitlines()[edit.place.line - 1][edit.place.column - 1 :].startswith(r"\\alpha")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"cells": [\n,', "not valid JSON (line 2, column 1)"),
        ('{"cells": [{"outputs": [["]"]],\n "source": "a" "b"}]}', "not valid JSON (line 2, column 16)"),
        ('{"cells": [{"outputs": [["]"]\n', "not valid JSON (line 2, column 1)"),
        ('{"cells": ["\\x"]}', "not valid JSON (line 1, column 13)"),
        ("[]", "no list of cells"),
        ('{"cells": [{"cell_type": "markdown", "source": [1]}]}', "cell 1 is not text"),
        pytest.param("[" * 200_000, "nested too deeply", id="nested"),
    ],
)
def test_a_damaged_notebook_is_refused(text, cause):
    (problem,) = load_text(text, "a.ipynb").problems
    assert problem.fatal and cause in problem.message
